// The time from an edit to its paint, on a 500-task tree: `npm run build:js && npx tsx bench/editor.js`.
/* global addEventListener, requestAnimationFrame */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launch } from '../test/browser/chromium.ts';
import { median } from './median.js';
import { processorClockOf } from './page-clock.js';

const WARM_UP = 10;
const EDITS = 40;

/** Each list of keys leaves the tree as it was. */
const CASES = {
  'move a branch': { keys: ['Alt+ArrowDown', 'Alt+ArrowUp'] },
  'duplicate, and undo': { keys: ['Control+d', 'Control+z'] },
  'type in a name': { before: ['F2', 'End'], keys: ['x', 'Backspace'] },
};

const many = (length, make) => Array.from({ length }, (_, place) => make(place));

function largeTree() {
  const wait = (place) => ({ type: 'wait', name: `Wait ${place}`, params: { seconds: { $var: 'pause' } } });
  const step = (name) => ({ type: 'sequence', name, children: many(5, wait) });
  const phase = (index) => ({
    type: 'selector',
    name: `Phase ${index}`,
    children: many(4, (at) => step(`Step ${index}.${at}`)),
  });
  const root = { type: 'selector', children: many(20, phase) };
  root.children[19].children[3].children.pop();
  return { format: 'ticktree', version: 1, name: 'Large', variables: { pause: { initial: 1 } }, root };
}

/** Runs in the page. A message posted from an animation frame arrives once that frame has been painted. */
function timeNextKey() {
  globalThis.painted = new Promise((resolve) => {
    const onKey = ({ key, timeStamp }) => {
      if (key === 'Alt' || key === 'Control') return addEventListener('keydown', onKey, { capture: true, once: true });
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - timeStamp);
      // From a timer, since a character reaches its field in a later task than its key.
      setTimeout(() => requestAnimationFrame(() => port2.postMessage(0)));
    };
    addEventListener('keydown', onKey, { capture: true, once: true });
  });
}

async function measure(browser, url, { before = [], keys }, isFitted) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(url);
  await page.getByLabel('Find a task').fill('Step 2.1');
  await page.getByRole('tree').focus();
  for (const key of [...(isFitted ? ['f'] : []), ...before]) await page.keyboard.press(key);
  const busy = await processorClockOf(page);
  const delays = [];
  const work = [];
  for (let edit = 0; edit < WARM_UP + EDITS; edit++) {
    await page.evaluate(timeNextKey);
    const start = await busy();
    await page.keyboard.press(keys[edit % 2]);
    delays.push(await page.evaluate('painted'));
    work.push((await busy()) - start);
    const state = await page.locator('.save-state').textContent();
    if (state !== ['Unsaved', 'Saved'][edit % 2]) throw new Error(`${keys[edit % 2]} made no edit.`);
  }
  const drawn = await page.getByRole('treeitem').count();
  await page.close();
  const sorted = delays.slice(WARM_UP).sort((a, b) => a - b);
  const [middle, slow, processor] = [median(sorted), sorted[Math.floor(EDITS * 0.95) - 1], median(work.slice(WARM_UP))];
  return `${drawn} drawn, median ${middle.toFixed(0)} ms, 95% ${slow.toFixed(0)} ms, processor ${processor.toFixed(0)} ms`;
}

const folder = mkdtempSync(join(tmpdir(), 'ticktree-bench-'));
writeFileSync(join(folder, 'large.json'), JSON.stringify(largeTree()));
const editor = spawn(process.execPath, ['dist/cli.js', 'edit', join(folder, 'large.json'), '--no-open']);
const address = once(editor.stdout, 'data', { signal: AbortSignal.timeout(30_000) });
const browser = await launch();
try {
  const url = String(await address).trim();
  console.log(`Chromium ${browser.version()}`);
  for (const isFitted of [false, true]) {
    for (const [name, options] of Object.entries(CASES)) {
      console.log(
        `${name}${isFitted ? ', whole tree in sight' : ''}`.padEnd(44),
        await measure(browser, url, options, isFitted),
      );
    }
  }
} finally {
  await browser.close();
  editor.kill();
  rmSync(folder, { recursive: true });
}
