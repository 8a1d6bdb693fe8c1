import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { entries } from '../entries.js';

const TSC = resolve('node_modules/typescript/bin/tsc');
const STRICT = {
  strict: true,
  skipLibCheck: false,
  skipDefaultLibCheck: true,
  declaration: true,
  target: 'es2022',
  types: [],
};
const RESOLUTIONS = {
  nodenext: { options: { module: 'nodenext' }, extensions: ['mts', 'cts'] },
  bundler: { options: { module: 'esnext', moduleResolution: 'bundler' }, extensions: ['ts'] },
};

/** Source that compiles only if an entry declares the values that it really exports, and no others. */
function agreement(project, { name, specifier }, extension) {
  const load = extension === 'cts' ? `require('${specifier}')` : `await import('${specifier}')`;
  const kind = extension === 'cts' ? 'commonjs' : 'module';
  const real = project.node([`--input-type=${kind}`, '--eval', `console.log(Object.keys(${load}).join())`]).split(',');
  return `import * as ${name} from '${specifier}';
export const ${name}Values: Record<keyof typeof ${name}, true> = { ${real.map((key) => `${key}: true`).join(', ')} };\n`;
}

/** Compiles a sample, with the agreement of the entries that it covers, under each module resolution. */
function compile(project, sample, covered, lib) {
  const source = readFileSync(project.at(`${sample}.ts`), 'utf8');
  for (const [outDir, { options, extensions }] of Object.entries(RESOLUTIONS)) {
    const files = extensions.flatMap((extension) => {
      project.write(`${sample}.${extension}`, source);
      project.write(`exports.${extension}`, covered.map((entry) => agreement(project, entry, extension)).join(''));
      return [`${sample}.${extension}`, `exports.${extension}`];
    });
    project.write(
      `tsconfig.${outDir}.json`,
      JSON.stringify({ compilerOptions: { ...STRICT, ...options, lib, outDir }, files }),
    );
    project.node([TSC, '--project', `tsconfig.${outDir}.json`]);
  }
}

export function checkTypes(project) {
  const needsDom = (entry) => entry.name === 'inspector';
  compile(
    project,
    'typed',
    entries.filter((entry) => !needsDom(entry)),
    ['es2022'],
  );
  compile(project, 'typed-dom', entries.filter(needsDom), ['es2022', 'dom']);
  for (const file of ['nodenext/typed.mjs', 'nodenext/typed.cjs', 'bundler/typed.js']) {
    project.expectOutput(
      ['--eval', `import('./${file}').then(({ result }) => console.log(result))`],
      'success treeNotRunning 5',
    );
  }
}

/** Compiles every entry with the oldest supported compiler, under the resolution that does not read `exports`. */
export function checkOldestTypes(project, tsc) {
  project.write('exports.ts', entries.map((entry) => agreement(project, entry, 'cts')).join(''));
  const compilerOptions = { ...STRICT, module: 'commonjs', moduleResolution: 'node10', outDir: 'node10' };
  project.write(
    'tsconfig.node10.json',
    JSON.stringify({ compilerOptions, files: ['typed.ts', 'typed-dom.ts', 'exports.ts'] }),
  );
  project.node([tsc, '--project', 'tsconfig.node10.json']);
}

/** Compiles a game against the declarations that the Vite plugin has written beside its tree file. */
export function checkTreeTypes(project) {
  const options = { ...RESOLUTIONS.bundler.options, allowArbitraryExtensions: true, allowJs: true, noEmit: true };
  project.write('tsconfig.json', JSON.stringify({ compilerOptions: { ...STRICT, ...options }, files: ['typed.ts'] }));
  project.node([TSC]);
}
