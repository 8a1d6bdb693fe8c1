// What the inspector costs a frame, with a 500-task tree among 10,000 agents: `npx tsx bench/inspector.js`.
/* global game, requestAnimationFrame */
import { launch } from '../test/browser/chromium.ts';
import { serveFixture } from '../test/browser/inspector-fixture/serve.js';
import { median } from './median.js';
import { processorClockOf } from './page-clock.js';

const FRAMES = 240;
const ROUNDS = 3;

/** Runs in the page. The selected agent starts a task every other tick, and changes branch twice a second. */
async function play({ frames, isPanning }) {
  const viewport = game.element.firstChild?.shadowRoot.querySelector('[role=tree]');
  const gaps = [];
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < frames; frame++) {
    game.manager.trees[0].agent.phase = Math.floor(frame / 30) % 20;
    game.manager.update(1 / 60);
    const key = frame % 40 < 20 ? 'ArrowDown' : 'ArrowUp';
    if (isPanning) viewport.dispatchEvent(new globalThis.KeyboardEvent('keydown', { key, shiftKey: true }));
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}

async function measure(browser, url, { isMounted = true, isFitted = false, isPanning = false }) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(url);
  await page.evaluate((isMounted) => {
    game.spawn(1, game.large());
    game.spawn(9999);
    if (isMounted) game.mount();
  }, isMounted);
  if (isMounted) await page.getByRole('treeitem', { name: 'Phase 0' }).click();
  if (isFitted) await page.keyboard.press('f');
  await page.evaluate(play, { frames: 90, isPanning });

  const busy = await processorClockOf(page);
  const rounds = [];
  const gaps = [];
  for (let round = 0; round < ROUNDS; round++) {
    const before = await busy();
    gaps.push(...(await page.evaluate(play, { frames: FRAMES, isPanning })));
    rounds.push(((await busy()) - before) / FRAMES);
  }
  await page.close();
  return { perFrame: median(rounds), rate: 1000 / (gaps.reduce((sum, gap) => sum + gap) / gaps.length) };
}

const [browser, server] = await Promise.all([launch(), serveFixture()]);
try {
  const cases = {
    'no inspector': { isMounted: false },
    watching: {},
    'whole tree in sight': { isFitted: true },
    'panning in every frame': { isPanning: true },
  };
  let base;
  console.log(`Chromium ${browser.version()}`);
  for (const [name, options] of Object.entries(cases)) {
    const { perFrame, rate } = await measure(browser, server.url, options);
    base ??= perFrame;
    const figures = `${perFrame.toFixed(2)} ms a frame, ${(perFrame - base).toFixed(2)} more, ${rate.toFixed(0)} frames a second`;
    console.log(`${name.padEnd(24)}${figures}`);
  }
} finally {
  await browser.close();
  server.close();
}
