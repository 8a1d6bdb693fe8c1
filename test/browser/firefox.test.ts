// The main paths of the editor and the inspector in a stock Firefox, which Puppeteer drives over WebDriver BiDi.
import { launch, type Browser, type Page } from 'puppeteer-core';
import { BehaviorManager, TreeBuilder, variable } from 'ticktree';
import { serveInspector } from 'ticktree/serve';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startEditor } from './editor-server';
import { findBrowser } from './find-browser';
import { startLiveGuard } from './live-guard';
import { scout } from './inspector-fixture/scout.js';

let browser: Browser;
const problems: string[] = [];
beforeAll(async () => {
  // Setting a viewport takes a command that Firefox ESR lacks, so the window is given its size.
  browser = await launch({
    browser: 'firefox',
    defaultViewport: null,
    args: ['--width=1440', '--height=1000'],
    executablePath: findBrowser('FIREFOX', ['firefox-esr', 'firefox']),
  });
});
afterAll(() => browser?.close());
afterEach(() => expect(problems.splice(0)).toEqual([]));

async function open(url: string) {
  const page: Page = await browser.newPage();
  onTestFinished(() => page.close());
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(String(error)));
  await page.goto(url);
  // The pages draw inside a shadow root, which `>>>` looks into.
  const texts = (selector) => page.$$eval(`>>> ${selector}`, (all) => all.map((element) => element.textContent));
  async function centreOf(selector, text) {
    await expect.poll(() => texts(selector)).toContainEqual(expect.stringContaining(text));
    const index = (await texts(selector)).findIndex((each) => each.includes(text));
    const { x, y, width, height } = await (await page.$$(`>>> ${selector}`))[index].boundingBox();
    return [x + width / 2, y + height / 2] as const;
  }
  return {
    page,
    texts,
    centreOf,
    click: async (selector, text = '') => page.mouse.click(...(await centreOf(selector, text))),
    async control(key) {
      await page.keyboard.down('Control');
      await page.keyboard.press(key);
      await page.keyboard.up('Control');
    },
  };
}

const TASK = '[role=treeitem] .name';

test('the editor adds, drags, undoes, saves and simulates', async () => {
  const branch = { type: 'sequence', name: 'branch', children: [{ type: 'idle', name: 'first' }] };
  const root = { type: 'selector', name: 'root', children: [branch, { type: 'idle', name: 'second' }] };
  const server = await startEditor({ files: { 'tree.json': { format: 'ticktree', version: 1, name: 'Tree', root } } });
  const { page, texts, centreOf, click, control } = await open(server.url);

  await click(TASK, 'branch');
  await page.keyboard.press('a');
  await page.waitForSelector('>>> dialog input');
  await page.keyboard.type('idle\n');
  await expect.poll(() => texts(TASK)).toEqual(['root', 'branch', 'first', 'idle', 'second']);

  await page.mouse.move(...(await centreOf(TASK, 'second')));
  await page.mouse.down();
  await page.mouse.move(...(await centreOf(TASK, 'branch')), { steps: 8 });
  await page.mouse.up();
  await page.keyboard.press('Delete');
  await expect.poll(() => texts(TASK)).not.toContain('second');
  await control('z');
  await control('s');
  await expect
    .poll(() => JSON.parse(server.read('tree.json')).root.children[0].children.map(({ name, type }) => name ?? type))
    .toEqual(['first', 'idle', 'second']);

  await click('button[aria-label=Simulate]');
  await click('button[aria-label=Step]');
  await expect.poll(() => texts('[data-outcome=running] .name')).toEqual(['root', 'branch', 'first']);
});

test('the editor attaches to a game, marks an edit, and says that the game took the save', async () => {
  const { editor, manager, serve, reload } = await startLiveGuard(['Ann']);
  const inspector = await serve();
  const { page, texts, click, control } = await open(editor.url);
  await click('.game-button');
  await page.waitForSelector('>>> dialog input');
  await page.keyboard.type(`${inspector.url}\n`);
  await expect.poll(() => texts('[data-outcome=running] .name')).toEqual(['Choose', 'Rest']);

  await click(TASK, 'Rest');
  await control('d');
  await expect.poll(() => texts('[data-difference] .name')).toEqual(['Rest']);
  await control('s');
  await expect.poll(() => texts('.standing')).toEqual([expect.stringContaining('Waiting')]);
  reload();
  await expect.poll(() => texts('.standing')).toEqual([expect.stringMatching(/^The game took the save\. *$/)]);
  await click('button[aria-label=Pause]');
  await expect.poll(() => manager.paused).toBe(true);
});

test("the map shows a server's agent, goes back, and selects a task", async () => {
  const manager = new BehaviorManager();
  manager.spawn(scout, { position: { x: 0, y: 0 }, forward: { x: 1, y: 0 } });
  const inspector = await serveInspector(manager);
  onTestFinished(inspector.close);
  const { texts, click } = await open(inspector.url);
  const agent = () => texts('[data-kind=agent] title');

  await expect.poll(agent).toEqual(['Senses at 0, 0']);
  for (let tick = 0; tick < 3; tick++) manager.update(1);
  await expect.poll(agent).toEqual(['Senses at 3, 0']);
  await click('button[aria-label="Step back"]');
  await expect.poll(agent).toEqual(['Senses at 2, 0']);
  await click('[data-chosen] .reach');
  await expect.poll(() => texts('[aria-selected=true] > .name')).toEqual(['Choose']);
});

test('the inspector shows a game, edits a variable, explains, pauses and steps', async () => {
  const alarm = variable('alarm', 0);
  const guard = new TreeBuilder('Guard')
    .selector()
    .blackboardGuard(alarm, '>', 0, { abort: 'both' })
    .idle({ name: 'Fight' })
    .idle({ name: 'Rest' })
    .end()
    .build();
  const manager = new BehaviorManager();
  const tree = manager.spawn(guard);
  const loop = setInterval(() => manager.update(0.05), 50);
  onTestFinished(() => clearInterval(loop));
  const inspector = await serveInspector(manager);
  onTestFinished(inspector.close);
  const { page, texts, click } = await open(inspector.url);
  const running = () => texts('[data-outcome=running] .name');

  await expect.poll(running).toContain('Rest');
  await click('button[aria-label^="Edit alarm"]');
  await page.keyboard.type('1\n');
  await expect.poll(running).toContain('Fight');
  await click(TASK, 'Rest');
  await expect.poll(() => texts('.explanation')).toContainEqual(expect.stringContaining('aborted'));

  await click('button[aria-label=Pause]');
  await expect.poll(() => texts('.mode')).toEqual(['Paused']);
  const { time } = tree;
  await click('button[aria-label=Step]');
  await expect.poll(() => tree.time).toBeCloseTo(time + 0.05);
});
