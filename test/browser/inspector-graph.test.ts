import { expect, test } from 'vitest';
import { useInspector } from './inspector-fixture/use-inspector';

declare const game;
const { start, blank } = useInspector();

test('shows live statuses by shape, the order, comments, watches and warnings', async () => {
  const { task, running, set, run, text } = await start();
  await expect.poll(running).toEqual(['Decide', 'Patrol', 'Walk']);
  expect(await task('Fight').locator('.order, .comment').allTextContents()).toEqual(['4', 'Comes before the patrol']);
  expect(await task('Sees player').getAttribute('aria-label')).toBe('Sees player, compare, failed, watched now');
  expect(await task('In range').getAttribute('aria-label')).toBe('In range, compare, can be watched');
  await set('seen', true);
  await run();
  await expect.poll(running).toEqual(['Decide', 'Fight', 'Engage', 'Chase']);
  const shapes = ['Chase', 'Sees player', 'In range', 'Walk'].map((name) =>
    task(name).locator('.outcome svg').innerHTML(),
  );
  expect(new Set(await Promise.all(shapes)).size).toBe(4);
  await task('Patrol').click();
  await expect.poll(text('.note')).toMatch(/abort/);
});

test('highlights what a conditional or a guard can abort', async () => {
  const { task, names } = await start();
  await task('In range').click();
  await expect.poll(names('[data-range]')).toEqual(['Chase']);
  await task('Alarm raised').click();
  await expect.poll(names('[data-range=self]')).toEqual(['Run to the bell']);
  expect(await names('[data-range=lowerPriority]')()).toContain('Walk');
});

test('explains the selected task, and leads to the cause', async () => {
  const { page, task, text, button, selected } = await start({ docsUrl: '/manual' });
  await button('Walk in Patrol').click();
  await expect.poll(text('.explanation')).toMatch(/^Walk has been running/);
  await task('Chase').click();
  await expect.poll(text('.explanation')).toMatch(/^Chase has not run: "Sees player" failed/);
  await button('Go to Sees player').press('Enter');
  await expect.poll(selected).toEqual(['Sees player']);
  expect(await page.locator(':focus').last().getAttribute('role')).toBe('tree');
  expect(await page.locator('.params dd').allTextContents()).toEqual(['$seen', '"=="', 'true']);
  expect(await page.locator('.counts b').allTextContents()).toEqual(['1', '0', '1', '0']);
  expect(await page.getByRole('link').getAttribute('href')).toBe(`${page.url()}manual/catalogue.md#the-catalogue`);
});

test('walks, folds and finds tasks by keyboard', async () => {
  const { page, selected, task } = await start();
  const press = async (key, name) => {
    await page.keyboard.press(key);
    await expect.poll(selected).toEqual([name]);
  };
  await page.getByRole('tree').focus();
  await press('ArrowDown', 'Decide');
  await press('ArrowRight', 'Alarm raised');
  await press('ArrowLeft', 'Alarm raised');
  await expect.poll(() => task('Run to the bell').count()).toBe(0);
  await press('ArrowDown', 'Fight');
  await press('End', 'Look around');
  await page.getByRole('searchbox', { name: 'Find a task' }).fill('BELL');
  await expect.poll(selected).toEqual(['Run to the bell']);
  const active = await page.getByRole('tree').getAttribute('aria-activedescendant');
  expect(await page.locator(`[id="${active}"]`).getAttribute('data-index')).toBe('2');
});

test('pans, zooms and fits, and a folded task stays where it was', async () => {
  const { page, task, button } = await start();
  const box = async () => {
    const { x, y, width } = (await task('Patrol').boundingBox())!;
    return [x, y, width].map(Math.round);
  };
  const fitted = await box();
  await page.mouse.move(300, 150);
  await page.mouse.down();
  await page.mouse.move(340, 170, { steps: 2 });
  await page.mouse.up();
  await expect.poll(box).toEqual([fitted[0] + 40, fitted[1] + 20, fitted[2]]);
  await page.mouse.wheel(0, 200);
  await expect.poll(async () => (await box())[2]).toBeLessThan(fitted[2]);
  await button('Fit').click();
  await expect.poll(box).toEqual(fitted);
  await task('Patrol').locator('.fold').click();
  await expect.poll(() => task('Patrol').locator('.fold').textContent()).toBe('+3');
  expect(await box()).toEqual(fitted);
});

test('follows the running task through a large tree, and folds the rest', async () => {
  const { page, task, button } = await blank();
  await page.evaluate(() => (game.spawn(1, game.large()), game.mount(), game.run()));
  await task('Step 0.0.0').waitFor();
  expect(await page.getByRole('treeitem').count()).toBeLessThan(100);
  await button('Fit').click();
  await expect.poll(() => page.getByRole('treeitem').count()).toBe(500);
  await button('Follow the running task').click();
  await page.evaluate(() => ((game.manager.trees[0].agent.phase = 17), game.run()));
  await expect.poll(() => task('Step 17.0.0').getAttribute('data-outcome')).toBe('running');
  await expect.poll(async () => Math.abs((await task('Step 17.0.0').boundingBox())!.y - 450)).toBeLessThan(400);
  await button('Fold idle branches').click();
  await expect.poll(() => page.getByRole('treeitem').count()).toBe(1 + 20 + 4 + 10);
});
