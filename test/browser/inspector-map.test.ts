import { expect, test } from 'vitest';
import { MARKUP } from './inspector-fixture/trees.js';
import { useInspector } from './inspector-fixture/use-inspector';

declare const game;
const { blank } = useInspector();

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [Math.round(x + width / 2), Math.round(y + height / 2)] as const;
}

test('the map follows the timeline, selects tasks, and can be moved', async () => {
  const { page, run, text, button, selected, task } = await blank();
  await page.evaluate(() => {
    game.manager.spawn(game.scout, { position: { x: 0, y: 0 }, forward: { x: 1, y: 0 } });
    game.mount();
  });
  await run(10);
  const agent = text('[data-kind=agent] title');
  await expect.poll(agent).toBe('Senses at 1, 0');
  await button('Step back').click();
  await expect.poll(agent).toBe('Senses at 0.9, 0');
  expect(await page.locator('[data-kind=candidate] text').allTextContents()).toEqual(['0.8', '0', '0', '-0.8']);

  const chosen = page.locator('[data-chosen] .reach');
  const [x, y] = await centreOf(chosen);
  await page.mouse.click(x, y);
  await expect.poll(selected).toEqual(['Choose']);
  await task('Walk').click();
  const kinds = () => page.locator('.shape.selected').evaluateAll((all) => all.map(({ dataset }) => dataset.kind));
  await expect.poll(kinds).toEqual(['line']);

  // A drag that begins on a shape pans, and selects nothing.
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 60, y - 20, { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => centreOf(chosen)).toEqual([x + 60, y - 20]);
  expect(await selected()).toEqual(['Walk']);
  const scale = await text('.map-scale')();
  for (let step = 0; step < 3; step++) await page.keyboard.press('+');
  await expect.poll(text('.map-scale')).not.toBe(scale);
  await button('Fit the map').click();
  await expect.poll(() => centreOf(chosen)).toEqual([x, y]);
  await button('Show the map').click();
  await page.locator('.map').waitFor({ state: 'detached' });
});

test('the viewer shows a 3D world from above, with markup as text', async () => {
  const { page, text } = await blank({ colorScheme: 'dark' });
  await page.evaluate(() => {
    const recorder = game.record(game.manager, { gizmos: true });
    game.manager.spawn(game.scout, { position: { x: 0, y: 2, z: 0 }, forward: { x: 1, y: 0, z: 0 } });
    game.run(10);
    game.view({ recording: game.loadRecording(game.saveRecording(recorder)) });
  });
  const axes = page.getByLabel('Axes of the map');
  expect(await axes.inputValue()).toBe('x → z ↓');
  const heightOf = async (z) => {
    const candidate = page.locator('[data-kind=candidate]', { hasText: `at 0, 2, ${z}` });
    return (await centreOf(candidate.locator('.reach')))[1];
  };
  expect(await heightOf(8)).toBeGreaterThan(await heightOf(-8));
  await axes.selectOption('x → z ↑');
  await expect.poll(async () => (await heightOf(8)) < (await heightOf(-8))).toBe(true);

  expect(await text('[data-kind=text] text')()).toBe(MARKUP);
  expect(await text('.map-problems')()).toBe(`Scribble Its onDrawGizmos threw: ${MARKUP}`);
  expect(await page.locator('img, .shape[style]').count()).toBe(0);
});
