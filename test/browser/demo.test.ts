import { readFile, writeFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';
import { afterAll, afterEach, beforeEach, expect, it } from 'vitest';
import { useBrowser } from './chromium';
import { startDemo, type DemoServer } from './demo-server';

const MARKUP = '<img src=x onerror=alert(1)>';

let demo: DemoServer;
let original: string;
/** A server is slow to start, so tests share one until a test edits its files. */
let needsServer = true;
beforeEach(async () => {
  if (needsServer) demo = await startDemo({ isBundled: true });
  needsServer = false;
  original = await readFile(demo.guardFile, 'utf8');
});
// These run in reverse, so the pages close first and do not complain of a lost server.
afterEach(() => (needsServer ? demo?.close() : undefined));
afterAll(() => (needsServer ? undefined : demo.close()));
const { open, problems } = useBrowser();

function edit(path: string, text: string): Promise<void> {
  needsServer = true;
  return writeFile(path, text);
}

/** Waits for Vite's socket too: an edit before that would go unheard. */
async function visit(page: Page): Promise<Page> {
  const connected = page.waitForEvent('console', (message) => message.text() === '[vite] connected.');
  await Promise.all([connected, page.goto(demo.url)]);
  await page.waitForFunction('window.game?.guards[0].time > 0');
  return page;
}

const openDemo = async () => visit(await open('about:blank'));

const task = (page: Page, name: string) =>
  page.getByRole('treeitem').filter({ has: page.getByText(name, { exact: true }) });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const textOf = (page: Page, selector: string) => () => page.locator(selector).textContent();
const bodies = (page: Page) => page.evaluate('JSON.stringify([game.player, game.guards.map((tree) => tree.agent)])');

function frames(page: Page, count: number): Promise<void> {
  return page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

async function expectAdaToMove(page: Page): Promise<void> {
  const place = () => page.evaluate('game.guards[0].agent.position');
  const before = await place();
  await expect.poll(place).not.toEqual(before);
}

/** Starts again with the player in Ada's view. */
async function stepIntoView(page: Page): Promise<void> {
  await page.evaluate(
    `document.getElementById('restart').click(); game.player.position.x = 16.5; game.player.position.y = 9`,
  );
}

/** Stops at the first frame of Ada's chase, however slow the machine is. */
async function pauseInChase(page: Page): Promise<void> {
  await page.getByLabel('Find a task').fill('Chase');
  await page.getByLabel('Pause when it starts').check();
  await stepIntoView(page);
  await page.waitForFunction('game.manager.paused');
}

it('moves the player by keys, but not by those typed into the inspector', async () => {
  const page = await openDemo();
  await page.keyboard.down('ArrowLeft');
  await page.waitForFunction('game.player.position.x < 1');
  await page.keyboard.up('ArrowLeft');
  await page.keyboard.down('s');
  await page.waitForFunction('game.player.position.y > 21');
  await page.keyboard.up('s');

  const before = await page.evaluate('game.player.position');
  await page.getByLabel('Find a task').focus();
  await page.keyboard.down('w');
  await frames(page, 10);
  expect(await page.evaluate('game.player.position')).toEqual(before);
});

it('shows a chase in the inspector, freezes at a breakpoint, and ends with the player caught', async () => {
  const page = await openDemo();
  await expect.poll(() => task(page, 'Patrol').getAttribute('data-outcome')).toBe('running');
  await pauseInChase(page);
  await expect.poll(() => task(page, 'Chase').getAttribute('data-outcome')).toBe('running');
  await page.getByLabel('Pause when it starts').uncheck();
  await page.getByLabel('Find a task').fill('Recover');
  await expect.poll(textOf(page, '.explanation')).toContain('In reach');

  const frozen = await bodies(page);
  await page.locator('#game').focus();
  await page.keyboard.down('d');
  await frames(page, 10);
  await page.keyboard.up('d');
  expect(await bodies(page)).toBe(frozen);

  await button(page, 'Resume').click();
  await expect.poll(textOf(page, '#banner'), { timeout: 60_000 }).toContain('Caught');
  await button(page, 'Restart').click();
  await expect.poll(textOf(page, '#health')).toBe('3 / 3');
});

it('selects a guard that is clicked', async () => {
  const page = await openDemo();
  await button(page, 'Pause').click();
  const { x, y } = await page.evaluate<{ x: number; y: number }>('game.guards[2].agent.position');
  const scale = (await page.locator('#game').boundingBox())!.width / 24;
  await page.locator('#game').click({ position: { x: x * scale, y: y * scale } });
  await expect.poll(textOf(page, '#inspector h1')).toContain('Cleo');
});

it('plays the whistle only after a gesture, and cuts it short on an abort', async () => {
  const page = await open('about:blank');
  const warnings: string[] = [];
  page.on('console', (message) => message.type() === 'warning' && warnings.push(message.text()));
  // Hides the player as soon as a sound starts. Playwright's own calls count as gestures, but send no click.
  await page.addInitScript(`
    window.sounds = [];
    const { start, stop } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function () {
      sounds.push('start');
      Object.assign(game.player.position, { x: 2.5, y: 19.5 });
      start.call(this);
    };
    OscillatorNode.prototype.stop = function (time) {
      if (time === undefined) sounds.push('cut');
      // A slow machine must not reach the end of the sound first.
      stop.call(this, time && time + 60);
    };`);
  await visit(page);
  const inView = 'game.restart(); Object.assign(game.player.position, { x: 16.5, y: 9 })';
  await page.evaluate(inView);
  await page.waitForFunction(`game.guards[0].blackboard.isSet('alarm')`);
  expect(await page.evaluate('sounds')).toEqual([]);

  await button(page, 'Restart').click();
  // The sound device takes a moment to open, and guards are silent until it has.
  await expect
    .poll(async () => {
      if (await page.evaluate('sounds.length === 0')) await page.evaluate(inView);
      await page.waitForFunction(`sounds.length > 0 || game.guards[0].blackboard.isSet('alarm')`);
      return page.evaluate('sounds');
    })
    .toEqual(['start', 'cut']);
  expect(warnings).toEqual([]);
});

it('saves in a chase, and loads it after a reload of the page', async () => {
  const page = await openDemo();
  await button(page, 'Load').click();
  await expect.poll(textOf(page, '#notice')).toBe('There is no save yet.');
  await pauseInChase(page);
  const saved = await bodies(page);
  await button(page, 'Save').click();
  await expect.poll(textOf(page, '#notice')).toContain('Saved');

  await visit(page);
  await button(page, 'Pause').click();
  expect(await bodies(page)).not.toBe(saved);
  await button(page, 'Load').click();
  await expect.poll(() => bodies(page)).toBe(saved);
  await expect.poll(() => task(page, 'Chase').getAttribute('data-outcome')).toBe('running');
  await button(page, 'Resume').click();
  await page.waitForFunction('game.player.health < 3');
});

it('takes an edit of guard.tree.json in the middle of a chase, and shows names as text', async () => {
  const page = await openDemo();
  await pauseInChase(page);
  const before = await bodies(page);
  await edit(demo.guardFile, original.replace('"Chase"', JSON.stringify(MARKUP)));
  await expect.poll(() => task(page, MARKUP).getAttribute('data-outcome')).toBe('running');
  expect(await bodies(page)).toBe(before);
  await expect.poll(textOf(page, '.details')).toContain(MARKUP);
  expect(await page.locator('img').count()).toBe(0);
});

it('takes a new number in the file and a new line in a class, with no reload', async () => {
  const page = await openDemo();
  await page.evaluate('window.ada = game.guards[0]');
  const adaSpeed = () =>
    page.evaluate<number>(`(() => {
      const { x, y } = ada.agent.position;
      game.manager.update(0.01);
      return Math.hypot(ada.agent.position.x - x, ada.agent.position.y - y) / 0.01;
    })()`);
  await expect.poll(adaSpeed).toBeCloseTo(1.5);
  await edit(demo.guardFile, original.replace('"speed": 1.5', '"speed": 0.25'));
  await expect.poll(adaSpeed).toBeCloseTo(0.25);

  const tasks = await readFile(demo.tasksFile, 'utf8');
  await edit(demo.tasksFile, tasks.replace('this.agent.forward.x = Math.cos(heading)', 'this.agent.forward.x = 7'));
  // A lead at her feet has her look around at once.
  const lookAround = `ada.blackboard.set('lead', { ...ada.agent.position }); game.manager.update(0.01); ada.agent.forward.x`;
  await expect.poll(() => page.evaluate(lookAround)).toBe(7);
  expect(await page.evaluate('ada === game.guards[0]')).toBe(true);

  await button(page, 'Restart').click();
  await page.evaluate('window.ada = game.guards[0]');
  await expect.poll(adaSpeed).toBeCloseTo(0.25);
});

it('shows what is wrong with a broken guard.tree.json, and goes on', async () => {
  const page = await openDemo();
  const overlay = page.locator('vite-error-overlay .window');
  await edit(demo.guardFile, original.slice(0, 500));
  await overlay.filter({ hasText: /guard\.tree\.json:\d+:\d+/ }).waitFor();
  await expectAdaToMove(page);

  await edit(demo.guardFile, original.replace('"lookAround"', JSON.stringify(MARKUP)));
  await overlay.filter({ hasText: MARKUP }).waitFor();
  expect(await page.locator('img').count()).toBe(0);

  // A page that is opened now cannot start, and does so once the file is mended.
  await page.reload();
  await overlay.filter({ hasText: MARKUP }).waitFor();
  await edit(demo.guardFile, original);
  // Until the game starts, that name is the canvas's.
  await page.waitForFunction('window.game?.guards?.[0].time > 0');
  expect(await overlay.count()).toBe(0);
  await expectAdaToMove(page);
  // The console has the same mistakes.
  expect(problems.splice(0).filter((problem) => !/guard\.tree\.json:\d+:\d+/.test(problem))).toEqual([]);
});

it('starts guards again that an edit had halted', async () => {
  const page = await openDemo();
  await edit(demo.guardFile, original.replace('{ "$var": "route" }', '{ "$var": "intruder" }'));
  await expect.poll(textOf(page, '#notice')).toContain('A guard has stopped');
  await expect.poll(textOf(page, '#inspector [role=alert]')).toContain('waypoints');
  await edit(demo.guardFile, original);
  await expectAdaToMove(page);
});

it('runs a crowd of thousands with its cost on screen, and saves it', async () => {
  const page = await openDemo();
  await page.getByLabel('Crowd').check();
  await expect.poll(textOf(page, '#agents')).toBe('3,004');
  await page.waitForFunction('game.guards.every((tree) => tree.time > 0.5)');
  await expect.poll(async () => parseFloat((await textOf(page, '#ai-time')())!)).toBeGreaterThan(0);
  await button(page, 'Save').click();
  await expect.poll(textOf(page, '#notice')).toContain('Saved');

  await page.getByLabel('Crowd').uncheck();
  await expect.poll(textOf(page, '#agents')).toBe('4');
  await button(page, 'Load').click();
  await expect.poll(textOf(page, '#agents')).toBe('3,004');
  expect(await page.getByLabel('Crowd').isChecked()).toBe(true);
});

it('opens on a small screen with the root and the running task in view, and records every guard', async () => {
  const page = await visit(await open('about:blank', { viewport: { width: 1366, height: 768 } }));
  await expect.poll(() => task(page, 'Patrol').getAttribute('data-outcome')).toBe('running');
  const room = (await page.getByRole('tree').boundingBox())!;
  for (const node of [page.getByRole('treeitem').first(), task(page, 'Patrol')]) {
    const { x, y, width, height } = (await node.boundingBox())!;
    const margins = [x - room.x, y - room.y, room.x + room.width - x - width, room.y + room.height - y - height];
    expect(Math.min(...margins)).toBeGreaterThan(0);
  }

  await page.getByRole('tab', { name: 'Agents' }).click();
  await page.getByRole('option', { name: 'Dov' }).click();
  await expect.poll(textOf(page, '#inspector h1')).toContain('Dov');
  await page.getByRole('slider').press('Home');
  await page.getByRole('slider').press('ArrowRight');
  await expect.poll(textOf(page, '.clock')).toBe('0.00 s tick 1');
});

it('shows the clock of a save that is loaded during a pause', async () => {
  const page = await openDemo();
  await button(page, 'Pause').click();
  await page.waitForFunction('game.manager.paused');
  const saved = await page.evaluate<number>('game.guards[0].time');
  await button(page, 'Save').click();
  await expect.poll(textOf(page, '#notice')).toContain('Saved');
  await button(page, 'Resume').click();
  await page.waitForFunction(`game.guards[0].time > ${saved + 0.5}`);
  await button(page, 'Pause').click();
  await button(page, 'Load').click();
  await expect.poll(textOf(page, '#notice')).toBe('Loaded.');
  await expect.poll(textOf(page, '.clock b')).toBe(`${saved.toFixed(2)} s`);
});
