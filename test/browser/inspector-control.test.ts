import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { useInspector } from './inspector-fixture/use-inspector';

declare const game;
const { start, blank } = useInspector();

test('pauses, and steps by one tick of the game', async () => {
  const { page, button, run, text, isPaused } = await start();
  await button('Pause').click();
  await run(3);
  await page.keyboard.press('.');
  await run(3);
  await expect.poll(text('.clock')).toBe('0.60 s tick 6');
  expect(await isPaused()).toBe(true);
  await button('Resume').click();
  await run(3);
  await expect.poll(text('.clock')).toBe('0.90 s tick 9');
});

test('stops at a breakpoint, and selects its task', async () => {
  const { page, task, set, run, text, selected } = await start();
  await task('Chase').click();
  await page.getByRole('checkbox', { name: 'Pause when it starts' }).check();
  await task('Walk').click();
  await set('seen', true);
  await run(10);
  await expect.poll(text('.mode')).toBe('Breakpoint: Chase started');
  await expect.poll(selected).toEqual(['Chase']);
  expect(await text('.clock')()).toBe('0.60 s tick 6');
});

test('scrubs back to an abort, with the statuses and variables of then', async () => {
  const { page, set, run, button, running, text, isPaused } = await start();
  await set('seen', true);
  await run(5);
  await expect.poll(text('.clock')).toMatch(/tick 10$/);
  expect(await page.locator('path.abort').getAttribute('d')).toMatch(/^M300 [^M]+$/);
  await button('Previous abort').click();
  await expect.poll(text('.explanation')).toMatch(/^Walk was aborted at 0.60 s by "Sees player"/);
  expect(await isPaused()).toBe(true);
  await page.getByRole('slider').press('ArrowLeft');
  await expect.poll(running).toEqual(['Decide', 'Patrol', 'Walk']);
  expect(await page.locator('.variables li').last().textContent()).toBe('seen false');
  expect(await page.locator('.variables button').count()).toBe(0);
  await button('Resume').click();
  await expect.poll(running).toContain('Chase');
});

test('edits variables, and keeps bad input for another try', async () => {
  const { page, button, get, set, run, text } = await start();
  await button('Edit distance: 12').click();
  const input = page.getByRole('textbox', { name: 'Value of distance' });
  await input.fill('2,5');
  await input.press('Enter');
  await expect.poll(text('[role=alert]')).toMatch(/^Type JSON/);
  await set('distance', 11);
  await run();
  await expect.poll(text('.clock')).toMatch(/tick 6$/);
  expect([await input.inputValue(), await get('distance')]).toEqual(['2,5', 11]);
  await input.fill('2.5');
  await input.press('Enter');
  await button('Edit distance: 2.5').waitFor();
  expect([await get('distance'), await page.getByRole('alert').count()]).toEqual([2.5, 0]);
  await page.getByRole('switch', { name: 'alarm' }).click();
  expect(await page.evaluate(() => game.manager.globals.get('alarm'))).toBe(true);
});

test('sends an event', async () => {
  const { page, button, run, running, text } = await start();
  await page.getByRole('tab', { name: 'Blackboard' }).press('ArrowRight');
  expect(await page.locator('datalist option').getAttribute('value')).toBe('noise');
  await page.getByLabel('Event name').fill('noise');
  await page.getByLabel('Event arguments').fill('3, loud');
  await button('Send').click();
  await expect.poll(text('[role=alert]')).toMatch(/^Type the arguments as JSON/);
  await page.getByLabel('Event arguments').fill('3, "loud"');
  await page.keyboard.press('Enter');
  await run();
  await expect.poll(running).toContain('Search');
  expect(await page.locator('.log span').allTextContents()).toEqual([
    'Heard a noise aborted Walk',
    'noise(3, "loud")',
    'Recording Sentry',
  ]);
});

test('saves a recording that the viewer shows read-only', async () => {
  const { page, button, set, run, running, task } = await start();
  await set('seen', true);
  await run();
  const [download] = await Promise.all([page.waitForEvent('download'), button('Save recording').click()]);
  const file = await readFile(await download.path(), 'utf8');
  await page.evaluate((file) => (game.inspector(), game.view({ recording: game.loadRecording(file) })), file);
  await expect.poll(running).toContain('Chase');
  await task('Walk').click();
  await button('Step back').click();
  await expect.poll(running).toContain('Walk');
  expect(await button('Pause').or(page.locator('form, [type=checkbox], .variables button')).count()).toBe(0);
});

test('the viewer shows a bare tree with its warnings', async () => {
  const { page, task, text } = await blank();
  await page.evaluate(() => game.view({ view: game.viewOf(game.definition) }, { title: 'sentry.json' }));
  await task('Patrol').click();
  await expect.poll(text('.note')).toMatch(/abort/);
  expect(await text('h1')()).toBe('Sentry sentry.json');
  expect(await text('.help code')()).toMatch(/^ticktree\/docs\/.*\.md/);
  expect(await page.locator('.timeline, [role=tab], [role=listbox]').count()).toBe(0);
});
