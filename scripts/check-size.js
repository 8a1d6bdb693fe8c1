// What a game ships, minified and gzipped, with esbuild and with Vite: for three ways of importing the packed package,
// and for three ways of shipping one tree.
import { deepEqual } from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import * as vite from 'vite';

// The limits keep the sizes from growing unnoticed.
const GAMES = [
  { from: 'ticktree', names: 'variable', limit: 2 },
  {
    from: 'ticktree/core',
    names: 'CoreBuilder, CoreManager, Sequence, Selector, Inverter, Repeat, Wait, Idle',
    limit: 28,
  },
  { from: 'ticktree', names: 'TreeBuilder, BehaviorManager', limit: 57 },
];

const TREES = 'examples/enemies/trees';
/** The grunt of that folder with a `CoreManager`. Each module's default export is the definition. */
const GRUNTS = [
  { way: 'written by hand', module: 'by-hand.js', limit: 35 },
  { way: 'compiled', module: 'compiled.js', limit: 38, overFirst: 3 },
  { way: 'through loadTree', module: 'loaded.js', limit: 88 },
];

const BUNDLERS = {
  async esbuild(entry) {
    const { outputFiles } = await esbuild.build({ entryPoints: [entry], bundle: true, minify: true, write: false });
    return outputFiles[0].text;
  },
  async Vite(entry) {
    const build = { write: false, rollupOptions: { input: entry } };
    const { output } = await vite.build({ root: folder, configFile: false, logLevel: 'warn', build });
    return output[0].code;
  },
};

const folder = mkdtempSync(join(tmpdir(), 'ticktree-size-'));
try {
  const npm = (args, cwd) => execFileSync('npm', args, { cwd, stdio: 'pipe' });
  npm(['pack', '--ignore-scripts', '--pack-destination', folder]);
  const [tarball] = readdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  npm(['install', '--offline', '--no-audit', '--no-fund', `./${tarball}`], folder);

  for (const { from, names, limit } of GAMES) {
    console.log(`${names} from '${from}', at most ${limit} KB:`);
    await measure(`import { ${names} } from '${from}';\nglobalThis.game = [${names}];\n`, () => limit);
  }

  await writeGrunts();
  let first;
  for (const { way, module, limit, overFirst = Infinity } of GRUNTS) {
    const also = overFirst < Infinity ? `, and ${overFirst} KB over the first` : '';
    console.log(`The grunt, ${way}, at most ${limit} KB${also}:`);
    const game = `import { CoreManager } from 'ticktree/core';\nimport grunt from './${module}';\nglobalThis.game = [CoreManager, grunt];\n`;
    const sizes = await measure(game, (bundler) => Math.min(limit, (first?.[bundler] ?? 0) + overFirst));
    first ??= sizes;
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}

/** Prints what a game ships with each bundler, and returns those kilobytes by the bundler's name. */
async function measure(game, limitWith) {
  const entry = join(folder, 'game.js');
  writeFileSync(entry, game);
  const sizes = {};
  for (const [name, bundle] of Object.entries(BUNDLERS)) {
    sizes[name] = gzipSync(await bundle(entry), { level: 9 }).length / 1024;
    const isOver = sizes[name] > limitWith(name);
    console.log(`  ${sizes[name].toFixed(1)} KB with ${name}${isOver ? ', which is over the limit' : ''}`);
    if (isOver) process.exitCode = 1;
  }
  return sizes;
}

async function writeGrunts() {
  cpSync('scripts/check-size', folder, { recursive: true });
  const [grunt, attack] = ['grunt', 'attack'].map((name) =>
    resolve(
      TREES,
      readdirSync(TREES).find((file) => file.startsWith(name) && file.endsWith('.json')),
    ),
  );
  const compile = ['compile', grunt, '--out', 'compiled.js', '--tasks', 'tasks.js'];
  execFileSync(process.execPath, ['node_modules/ticktree/dist/cli.js', ...compile], { cwd: folder, stdio: 'pipe' });
  const dataOf = (path) => JSON.stringify(JSON.parse(readFileSync(path, 'utf8')));
  writeFileSync(
    join(folder, 'loaded.js'),
    `import { loadTree, TaskRegistry } from 'ticktree/data';
    import { Animate, Say, Strike } from './tasks.js';
    const registry = new TaskRegistry().add(Animate, Say, Strike);
    export default loadTree(${dataOf(grunt)}, { registry, resolve: () => (${dataOf(attack)}) });`,
  );

  const paths = [];
  for (const { module } of GRUNTS) {
    const { default: definition } = await import(pathToFileURL(join(folder, module)).href);
    paths.push(definition.tasks.map(({ path }) => path));
    deepEqual(paths.at(-1), paths[0], `The grunt has changed. Change scripts/check-size/by-hand.js to match it.`);
  }
}
