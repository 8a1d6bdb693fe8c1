// Works on test/install/game as a user of the Vite plugin does, with the project's own Vite.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { inChromium } from './browser.js';
import { checkTreeTypes } from './types.js';

const VITE = 'node_modules/vite/bin/vite.js';

/** Runs Vite with these arguments, and opens the address that it prints. */
async function withVite(project, args, check) {
  const env = { ...process.env, NO_COLOR: '1' };
  const options = { cwd: project.folder, env, timeout: 120_000, stdio: ['pipe', 'pipe', 'inherit'] };
  const vite = spawn(process.execPath, [VITE, ...args, '--host', '127.0.0.1', '--port', '0'], options);
  const ended = once(vite, 'close');
  try {
    const address = new Promise((resolve) => {
      createInterface(vite.stdout).on('line', (line) => line.includes('Local:') && resolve(line.split(' ').at(-1)));
    });
    const url = await Promise.race([address, ended.then(() => assert.fail('Vite printed no address.'))]);
    await inChromium(url, check);
  } finally {
    vite.kill();
    await ended;
  }
}

const shows = (page, text) => page.locator('output').getByText(text, { exact: true }).waitFor();

export async function checkPlugin(project) {
  const edit = (file, from, to) => project.write(file, project.read(file).replace(from, to));
  await withVite(project, ['dev'], async (page) => {
    await shows(page, 'digs 20');
    await page.evaluate('window.isFirstLoad = true');
    edit('miner.tree.json', '"initial": 2', '"initial": 5');
    await shows(page, 'digs 50');
    edit('tasks.js', '`digs ', '`drills ');
    await shows(page, 'drills 50');
    assert.ok(await page.evaluate('window.isFirstLoad'), 'An edit reloaded the page.');
  });
  checkTreeTypes(project);

  project.node([VITE, 'build']);
  const assets = readdirSync(project.at('dist/assets'));
  expectOnlyTheTree(assets.map((name) => project.read(`dist/assets/${name}`)).join());
  await withVite(project, ['preview'], (page) => shows(page, 'drills 50'));
}

/** Each of these texts survives a minifier. */
const NOT_SHIPPED = {
  'a task that the tree does not use': 'No tree uses this.',
  'the loader': '$expr',
  'hot reload': 'hotReload takes',
};

/** Fails if a bundle of the game has more of the tasks or of the package than its compiled tree needs. */
export function expectOnlyTheTree(bundle) {
  for (const [what, text] of Object.entries(NOT_SHIPPED)) assert.ok(!bundle.includes(text), `The bundle has ${what}.`);
}
