import type { Page } from 'playwright-core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { treeFile, useProjects, useVite } from '../support/vite-project';
import { useBrowser } from './chromium';
import { startLiveGuard } from './live-guard';

const { open } = useBrowser();
const makeProject = useProjects();
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const task = (page: Page, name: string) => page.getByRole('treeitem', { name: new RegExp(`^${name},`) });
const texts = (page: Page, selector: string) => () => page.locator(selector).allTextContents();
const running = (page: Page) => texts(page, '.canvas [data-outcome=running] .name');
const marked = (page: Page) => texts(page, '.canvas [data-difference] .name');
const state = (page: Page) => () => page.locator('.game-button').textContent();
const panel = (page: Page) => () => page.getByRole('region', { name: 'Game' }).textContent();

const GAME = `import { CoreManager } from 'ticktree/core';
import { hotReload } from 'ticktree/hot';
import counter from './counter.tree.json';
import loud from './loud.tree.json';
const manager = new CoreManager();
hotReload(manager);
manager.spawn(loud, { name: 'Loud' });
const { blackboard } = manager.spawn(counter, { name: 'Plain' });
setInterval(() => {
  manager.update(0.05);
  document.querySelector('p').textContent = blackboard.get('count');
}, 50);
`;
const counter = treeFile('Counter', {
  variables: { count: { initial: 0 } },
  root: {
    type: 'parallel',
    name: 'Both',
    children: [
      { type: 'subtree', name: 'Talk', ref: 'trees/step.json' },
      {
        type: 'repeat',
        name: 'Again',
        children: [
          {
            type: 'sequence',
            name: 'Round',
            children: [
              { type: 'condition', name: 'May', params: { run: { $fn: 'isAwake' } } },
              { type: 'setVariable', name: 'Set', params: { variable: { $var: 'count' }, value: 1 } },
              { type: 'wait', name: 'Breathe', id: 'breathe', params: { seconds: { $expr: 'count / 100' } } },
            ],
          },
        ],
      },
    ],
  },
});

test('under Vite, the editor shows an agent, marks an edit, and says whether the game took each save', async () => {
  const vite = await useVite(8);
  const { config } = await makeProject({
    'index.html': '<link rel="icon" href="data:,"><p></p><script type="module" src="/main.ts"></script>',
    'main.ts': GAME,
    'tasks.ts': "export { Say } from '@/say';\nexport const isAwake = () => true;\n",
    'counter.tree.json': counter,
    'loud.tree.json': treeFile('Loud', {
      extends: 'counter.tree.json',
      override: { breathe: { params: { seconds: 9 } } },
    }),
  });
  const customLogger = vite.createLogger('silent');
  const info = vi.spyOn(customLogger, 'info');
  const server = await vite.createServer({ ...config(), customLogger });
  onTestFinished(() => server.close());
  await server.listen();
  server.printUrls();
  const page = await open(/Trees: +(\S+)/.exec(info.mock.calls.join('\n'))![1]);
  await expect.poll(state(page)).toBe('No game');
  const game = await open(server.resolvedUrls!.local[0]);
  await expect.poll(texts(game, 'p')).toEqual(['1']);

  await expect.poll(texts(page, '.game-bar h2')).toEqual(['Plain']);
  await expect.poll(running(page)).toContain('Talk');
  expect(await marked(page)()).toEqual([]);
  await page.getByRole('option', { name: 'Loud' }).click();
  await expect.poll(marked(page)).toEqual(['Breathe']);
  await page.getByRole('option', { name: 'Plain' }).click();

  await task(page, 'Set').click();
  await page.getByRole('complementary').getByRole('textbox', { name: 'value' }).fill('7');
  await page.keyboard.press('Enter');
  await expect.poll(marked(page)).toEqual(['Set']);
  expect(await panel(page)()).toContain('In the game, value is 1.');
  await button(page, 'Save').click();
  await expect.poll(texts(game, 'p')).toEqual(['7']);
  await expect.poll(panel(page)).toContain('The game took the save. 2 agents run it.');
  await expect.poll(marked(page)).toEqual([]);

  await page.getByRole('checkbox', { name: 'Pause when it starts' }).check();
  await expect.poll(panel(page)).toContain('Breakpoint: Set started');
  expect(await state(page)()).toBe('Paused');
  expect(await task(page, 'Set').getAttribute('aria-label')).toContain('has a breakpoint');

  await task(page, 'Round').click();
  await page.keyboard.press('Delete');
  await button(page, 'Save').click();
  await expect.poll(panel(page)).toMatch(/The game did not take the save\..*(Again|breathe)/s);
  await game.close();
  await expect.poll(state(page)).toBe('No game');
});

test('by an address, the editor shows an agent, changes it, and follows a game that goes and comes back read-only', async () => {
  const MARKUP = '<img src=x onerror=alert(1)>';
  const { editor, manager, trees, serve, reload } = await startLiveGuard(['Ann', MARKUP]);
  const inspector = await serve();
  const page = await open(editor.url);
  await button(page, 'Attach to a game').click();
  await page.keyboard.type('not an address\n');
  await page.getByRole('dialog').getByRole('alert').waitFor();
  await page.getByLabel('Address').fill(inspector.url);
  await page.keyboard.press('Enter');
  await expect.poll(running(page)).toEqual(['Choose', 'Rest']);

  await page.getByRole('option', { name: MARKUP }).click();
  await expect.poll(texts(page, '.game-bar h2')).toEqual([MARKUP]);
  await page.getByRole('button', { name: /^Edit alarm/ }).click();
  await page.keyboard.type('1\n');
  await expect.poll(running(page)).toEqual(['Choose', 'Alarmed', 'Fight']);
  await task(page, 'Rest').click();
  await expect.poll(texts(page, '.explanation')).toEqual([expect.stringContaining('aborted')]);

  await page.keyboard.press('F8');
  await expect.poll(() => manager.paused).toBe(true);
  const { time } = trees[0];
  await button(page, 'Step').click();
  await expect.poll(() => trees[0].time).toBeCloseTo(time + 0.05);
  await button(page, 'Resume').click();

  await task(page, 'Rest').click();
  await page.keyboard.press('Control+d');
  await expect.poll(texts(page, '[data-difference=new] .difference')).toEqual(['not in game']);
  await page.keyboard.press('Control+s');
  await expect.poll(panel(page)).toContain('Waiting for the game');
  reload();
  await expect.poll(panel(page)).toContain('The game took the save.');
  expect(await marked(page)()).toEqual([]);

  await inspector.close();
  await expect.poll(state(page)).toBe('No game');
  expect(await running(page)()).toEqual([]);
  const { port, pathname } = new URL(inspector.url);
  await serve({ port: Number(port), token: pathname.slice(1, -1), readOnly: true });
  await expect.poll(state(page)).toBe('Live, read-only');
  await expect.poll(running(page)).toContain('Fight');
  expect(await button(page, 'Pause').count()).toBe(0);

  await page.locator('.game-button').click();
  await button(page, 'Detach').click();
  await expect.poll(state(page)).toBe('Attach to a game');
});
