import { cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const PROGRAMS = { ts: 'ts', typescript: 'ts', js: 'js', javascript: 'js', json: 'js' };
const UNCHECKED = ['sh', 'text', 'mermaid', 'html'];
const NAME = /^\/\/ ([\w.-]+\.[jt]s)\n/;
const TREE_FILE = /`([\w-]+)\.tree\.json`/;
const CANNOT_RUN = /^declare |\b(document|window)\.\w/m;

/** A strict project of a user's, except that the package is its source. */
const compilerOptions = {
  target: 'es2022',
  lib: ['es2022', 'dom', 'dom.iterable'],
  module: 'esnext',
  moduleResolution: 'bundler',
  moduleDetection: 'force',
  types: ['node'],
  strict: true,
  noImplicitOverride: true,
  verbatimModuleSyntax: true,
  checkJs: true,
  allowJs: true,
  allowArbitraryExtensions: true,
  skipLibCheck: true,
  noEmit: true,
  jsx: 'react-jsx',
  jsxImportSource: 'preact',
  paths: {
    ticktree: [resolve('src/index.ts')],
    'ticktree/*': ['src/*/index.ts', 'src/tools/*/index.ts', 'src/persistence/*/index.ts', 'src/*.ts'].map((path) =>
      resolve(path),
    ),
  },
};

/** Makes `folder` a project with a file for each sample. Each page has a folder, with the inputs that samples read. */
export function writeSamples(pages, folder, report) {
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
  return pages.flatMap((page, number) => {
    const home = join(folder, `page-${number}`);
    cpSync(new URL('inputs', import.meta.url), home, { recursive: true });
    const names = new Set();
    let lastJson;
    return page.blocks.flatMap(({ language, code, line, output, paragraph }) => {
      if (UNCHECKED.includes(language)) return [];
      const name = NAME.exec(code)?.[1] ?? `line-${line}.${PROGRAMS[language]}`;
      if (!Object.hasOwn(PROGRAMS, language) || names.has(name)) {
        const languages = [...Object.keys(PROGRAMS), ...UNCHECKED].join(', ');
        report(
          page.path,
          line,
          names.has(name) ? `Two samples are ${name}.` : `Mark the block as one of ${languages}.`,
        );
        return [];
      }
      names.add(name);
      const isJson = language === 'json';
      const file = join(home, name);
      const tree = isJson ? TREE_FILE.exec(paragraph)?.[1] : undefined;
      writeFileSync(file, isJson ? programForJson(code, lastJson, tree) : code);
      if (isJson) lastJson = code;
      return {
        page: page.path,
        line,
        file,
        output,
        writesTypes: tree !== undefined,
        canRun: isJson || !CANNOT_RUN.test(code),
      };
    });
  });
}

/**
 * A file may name the reader's own tasks and functions, so those are let through. A variant's base is the sample before it.
 * If it is named `tree`.tree.json, the program writes its types, as the Vite plugin does.
 */
function programForJson(text, before, tree) {
  const load = `loadTree(text, { unknown: 'keep', resolve })`;
  const writeTypes = `import { writeFileSync } from 'node:fs';
    import { declarationsOf } from ${JSON.stringify(resolve('src/tools/compile/types'))};
    writeFileSync('${tree}.tree.d.json.ts', declarationsOf(${load}, {}));`;
  return `import { loadTree } from 'ticktree/data';
    const text = ${JSON.stringify(text)};
    const json = JSON.parse(text);
    const resolve = json?.extends && (() => ${JSON.stringify(before)});
    ${tree ? writeTypes : `if (json?.format === 'ticktree' || json?.root) ${load};`}`;
}
