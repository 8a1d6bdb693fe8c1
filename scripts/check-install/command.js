import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { inChromium } from './browser.js';
import { BIN } from './project.js';

export function checkConversion(project) {
  project.ticktree('convert', 'wolf.mdsl', '--out', 'wolf.json');
  project.ticktree('check', '--strict', 'wolf.json');
  project.expectOutput(['converted.js'], 'success 1');
  project.write('broken.mdsl', 'root { sequence {');
  assert.throws(() => project.ticktree('check', 'broken.mdsl'), /broken\.mdsl:1:\d+: error/);
}

export async function checkCommand(project) {
  checkConversion(project);
  const options = {
    cwd: project.folder,
    timeout: 120_000,
    env: { ...process.env, TICKTREE_STATE_DIR: project.at('.state') },
  };
  const editor = spawn(project.at(BIN), ['edit', 'wolf.json', '--no-open'], options);
  const ended = once(editor, 'close');
  let errors = '';
  editor.stderr.on('data', (text) => (errors += text));
  try {
    const [printed] = await Promise.race([once(editor.stdout, 'data'), ended]);
    const url = String(printed).trim();
    assert.match(url, /^http:\/\/127\.0\.0\.1:/, `ticktree edit printed no address.\n${errors}`);
    await inChromium(url, (page) => page.getByRole('treeitem').filter({ hasText: 'IsHungry' }).waitFor());
    const help = await fetch(new URL('docs/catalogue.md', url));
    assert.match(await help.text(), /^# /, 'The editor does not serve the manual.');
  } finally {
    editor.kill();
    await ended;
  }
}
