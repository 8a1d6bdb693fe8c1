import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { useBrowser } from './chromium';
import { startLiveGuard } from './live-guard';

const { open } = useBrowser();
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const task = (page: Page, name: string) => page.getByRole('treeitem', { name: new RegExp(`^${name},`) });
const texts = (page: Page, selector: string) => () => page.locator(selector).allTextContents();
const running = (page: Page) => texts(page, '.canvas [data-outcome=running] .name');
const marked = (page: Page) => texts(page, '.canvas [data-difference] .name');
const state = (page: Page) => () => page.locator('.game-button').textContent();
const panel = (page: Page) => () => page.getByRole('region', { name: 'Game' }).textContent();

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
