// Takes test/install/scene.js through the toolchains that games use. Each must print what plain Node does.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { expectOnlyTheTree } from './plugin.js';
import { run } from './project.js';
import { checkOldestTypes } from './types.js';

/** The scene and the package, but not Babel's own helpers. */
const OURS = /[\\/](scene\.js$|node_modules[\\/]ticktree[\\/])/;

/** The scene as one file. Its syntax is left as it is, and nothing is dropped, so a compiler meets all of the package. */
async function bundle(project, options) {
  const entryPoints = [project.at('scene.js')];
  const keepAll = { treeShaking: false, ignoreAnnotations: true };
  const { outputFiles } = await build({
    entryPoints,
    bundle: true,
    format: 'cjs',
    write: false,
    ...keepAll,
    ...options,
  });
  return outputFiles[0].text;
}

function playInNode(project, file) {
  return project.node(['--eval', `import('./${file}').then((scene) => console.log((scene.default ?? scene).play()))`]);
}

function playCode(project, code) {
  project.write('toolchains/compiled.cjs', code);
  return playInNode(project, 'toolchains/compiled.cjs');
}

/** Compiles each module alone, as Metro and babel-loader do. Babel is many times slower on one large file. */
const babel = (preset, options) => async (project, load) => {
  const caller = { name: 'esbuild', supportsStaticESM: true, supportsDynamicImport: true };
  const settings = { cwd: project.at('toolchains'), presets: [[preset, options]], caller, compact: false };
  const compile = ({ path }) => ({ contents: load('@babel/core').transformFileSync(path, settings).code });
  const plugin = { name: 'babel', setup: ({ onLoad }) => onLoad({ filter: OURS }, compile) };
  return playCode(
    project,
    await bundle(project, { plugins: [plugin], nodePaths: [project.at('toolchains/node_modules')] }),
  );
};

async function buildWithWebpack(project, load, sample) {
  const stats = await promisify(load('webpack'))({
    mode: 'production',
    context: project.folder,
    entry: `./${sample}.js`,
    output: {
      path: project.at('toolchains'),
      filename: `webpack-${basename(sample)}.cjs`,
      library: { type: 'commonjs2' },
    },
    performance: false,
  });
  assert(!stats.hasErrors() && !stats.hasWarnings(), stats.toString('errors-warnings'));
  return `toolchains/webpack-${basename(sample)}.cjs`;
}

async function webpack(project, load) {
  project.node([await buildWithWebpack(project, load, 'few-imports')]);
  return playInNode(project, await buildWithWebpack(project, load, 'scene'));
}

async function checkCompiledTree(project, load) {
  project.ticktree('compile', 'game/miner.tree.json', '--tasks', 'game/tasks.js', '--out', 'game/miner.js');
  const built = await buildWithWebpack(project, load, 'game/for-webpack');
  project.expectOutput([built], 'digs 30');
  expectOnlyTheTree(project.read(built));
}

async function terser(project, load) {
  const { code } = await load('terser').minify(await bundle(project), { toplevel: true });
  return playCode(project, code);
}

/** Jest loads the CommonJS build itself, in a realm of its own. */
async function jest(project, load) {
  project.write('toolchains/scene.cjs', await bundle(project, { packages: 'external' }));
  project.write(
    'toolchains/scene.test.js',
    `test('the scene', () => require('node:fs').writeFileSync('jest.txt', require('./scene.cjs').play()));`,
  );
  const config = { rootDir: project.at('toolchains'), transform: {}, cacheDirectory: project.at('jest-cache') };
  project.node([load.resolve('jest/bin/jest'), '--no-watchman', '--config', JSON.stringify(config)]);
  return project.read('jest.txt');
}

async function quickJs(project, load) {
  const engine = await load('quickjs-emscripten').getQuickJS();
  return engine.evalCode(`${await bundle(project, { format: 'iife', globalName: 'scene' })}\nscene.play()`);
}

const reactNative = (profile) =>
  babel('module:@react-native/babel-preset', {
    unstable_transformProfile: profile,
    disableImportExportTransform: true,
  });

const TOOLCHAINS = {
  "React Native's preset": reactNative('default'),
  "React Native's preset for Hermes": reactNative('hermes-stable'),
  'Loose Babel': babel('@babel/preset-env', { loose: true }),
  webpack,
  Terser: terser,
  Jest: jest,
  QuickJS: quickJs,
};

export async function checkToolchains(project) {
  run('npm', ['install', '--prefer-offline', '--ignore-scripts', '--no-audit', '--no-fund'], project.at('toolchains'));
  const load = createRequire(project.at('toolchains/package.json'));
  const expected = playInNode(project, 'scene.js');
  assert.match(expected, /^checksum \[-?\d+,-?\d+\]$/m);
  const failures = [];
  for (const [name, play] of Object.entries(TOOLCHAINS)) {
    try {
      assert.deepEqual((await play(project, load)).split('\n'), expected.split('\n'));
    } catch (error) {
      failures.push(`${name}: ${error.message}`);
    }
  }
  assert(failures.length === 0, failures.join('\n\n'));
  await checkCompiledTree(project, load);
  checkOldestTypes(project, load.resolve('typescript/bin/tsc'));
}
