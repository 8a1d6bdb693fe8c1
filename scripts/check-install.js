// Installs the package as a user would, and runs the samples in test/install/, whose README lists the steps.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { version as viteVersion } from 'vite';
import { checkBrowser } from './check-install/browser.js';
import { checkCommand, checkConversion } from './check-install/command.js';
import { checkContents } from './check-install/contents.js';
import { checkPlugin } from './check-install/plugin.js';
import { Project, run } from './check-install/project.js';
import { checkServe } from './check-install/serve.js';
import { checkToolchains } from './check-install/toolchains.js';
import { checkTypes } from './check-install/types.js';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'ticktree-install-')));

function pack() {
  const [{ filename }] = JSON.parse(run('npm', ['pack', '--json', '--ignore-scripts', '--pack-destination', folder]));
  return join(folder, filename);
}

function checkNode(project) {
  for (const file of ['esm.js', 'commonjs.cjs']) project.expectOutput([file], 'success function');
}

function checkGit() {
  const project = new Project(join(folder, 'from-git'), [`git+${pathToFileURL(process.cwd())}`]);
  for (const check of [checkContents, checkNode, checkConversion]) check(project);
}

function checkVite(_project, tarball) {
  return checkPlugin(new Project(join(folder, 'with-vite'), [tarball, `vite@${viteVersion}`], 'test/install/game'));
}

const STEPS = {
  contents: checkContents,
  node: checkNode,
  types: checkTypes,
  toolchains: checkToolchains,
  browser: checkBrowser,
  vite: checkVite,
  command: checkCommand,
  serve: checkServe,
  git: checkGit,
};

try {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(STEPS);
  const unknown = names.find((name) => !Object.hasOwn(STEPS, name));
  if (unknown) throw new Error(`There is no step "${unknown}". The steps are: ${Object.keys(STEPS).join(', ')}.`);
  const tarball = pack();
  const project = new Project(join(folder, 'from-tarball'), [tarball]);
  for (const name of names) {
    const start = performance.now();
    try {
      await STEPS[name](project, tarball);
      console.log(`ok    ${name} (${((performance.now() - start) / 1000).toFixed(1)} s)`);
    } catch (error) {
      console.error(`FAIL  ${name}: ${error.message}`);
      process.exitCode = 1;
    }
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
