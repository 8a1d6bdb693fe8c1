import { expect, test } from 'vitest';
import { useInspector } from './inspector-fixture/use-inspector';

declare const game;
const { start, blank } = useInspector();

test('lists 10,000 agents in a few rows, and searches them', async () => {
  const { page, text } = await blank({ viewport: { width: 640, height: 900 } });
  await page.evaluate(() => game.mount());
  await expect.poll(text('.empty')).toBe('No tree has been spawned yet.');
  await page.evaluate(() => game.spawn(10_000));
  await page.getByRole('tab', { name: 'Agents' }).click();
  await page.getByRole('listbox').press('End');
  await page.getByRole('option', { name: 'Guard 10000', selected: true }).waitFor();
  expect(await page.getByRole('option').count()).toBeLessThan(30);
  await page.getByLabel('Search agents').fill('sentry 7777');
  await expect.poll(() => page.getByRole('option').count()).toBe(1);
  await page.keyboard.press('Enter');
  await expect.poll(text('h1')).toBe('Guard 7777 Sentry');
  await page.evaluate(() => game.inspector.select(game.manager.trees[41]));
  await expect.poll(text('h1')).toBe('Guard 42 Sentry');
  expect(await page.evaluate(() => game.selections.map(({ agent }) => agent.name))).toEqual(
    [1, 10_000, 7777, 42].map((number) => `Guard ${number}`),
  );
});

test('survives a swap, restoreAll and the end of its tree', async () => {
  const { page, task, text, running, set, run } = await start();
  await task('Look around').click();
  await page.evaluate(() => game.manager.swap(game.definition, (game.definition = game.sentry('Yawn'))));
  await task('Yawn').waitFor();
  await page.evaluate(() => {
    game.agents = game.manager.trees.map(({ agent }) => agent);
    game.saved = game.manager.snapshot({
      encode: (value) => (game.agents.includes(value) ? game.agents.indexOf(value) : undefined),
    });
  });
  await set('seen', true);
  await run();
  await expect.poll(running).toContain('Chase');
  await page.evaluate(
    () => void game.manager.restoreAll(game.saved, { definitions: [game.definition], decode: (id) => game.agents[id] }),
  );
  await expect.poll(running).toContain('Walk');
  expect(await page.evaluate(() => game.selections.at(-1) === game.manager.trees[0])).toBe(true);
  await task('Walk').click();
  await page.evaluate(() => game.manager.trees[0].destroy());
  await expect.poll(text('.explanation')).toBe('Walk cannot run: its tree was destroyed.');
  await run(10_100);
  await expect.poll(() => page.locator('.explanation').count()).toBe(0);
  await page.getByRole('option', { name: 'Guard 2' }).click();
  await expect.poll(text('h1')).toBe('Guard 2 Sentry');
});

test('shows markup as text', async () => {
  const { page, text } = await blank();
  const markup = await page.evaluate(() => {
    const tree = game.manager.spawn(game.marked, { name: game.MARKUP });
    game.mount();
    game.run();
    tree.send(game.MARKUP, game.MARKUP);
    return game.MARKUP;
  });
  await page.getByRole('treeitem').nth(1).click();
  const places = ['h1', 'h2', '[role=option]', '.task .comment', '.details .comment', '.explanation', '.params'];
  for (const place of [...places, '.variables .name', '.variables .value', '.log']) {
    await expect.poll(text(place)).toContain(markup);
  }
  expect(await page.locator('img').count()).toBe(0);
});

test('shares no styles with the page, and has both themes', async () => {
  const { page, button } = await start({}, { colorScheme: 'dark' });
  const style = (selector, name) => () =>
    page.locator(selector).evaluate((element, name) => getComputedStyle(element)[name], name);
  const inherited = ['letterSpacing', 'fontStyle', 'textTransform', 'direction'].map((name) => style('h1', name)());
  expect(await Promise.all(inherited)).toEqual(['normal', 'normal', 'none', 'ltr']);
  expect(await page.locator('.app').boundingBox()).toEqual({ x: 0, y: 0, width: 1440, height: 900 });
  expect(await style('body > .button', 'borderRadius')()).toBe('0px');
  expect(await style('.app', 'backgroundColor')()).toBe('rgb(27, 31, 39)');
  await button('Switch theme').click();
  await expect.poll(style('.app', 'backgroundColor')).toBe('rgb(255, 255, 255)');
});

test('keeps its keys, but lets the game see its own released', async () => {
  const { page } = await start();
  await page.keyboard.down('w');
  await page.locator('h1').click();
  await page.keyboard.up('w');
  await page.keyboard.press('a');
  await page.evaluate(() => document.body.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true })));
  await page.keyboard.down('d');
  expect(await page.evaluate(() => game.keys)).toEqual(['keydown w', 'keyup w', 'keydown d']);
});

test('leaves nothing behind, and can be mounted again', async () => {
  const { page, task, button, set, run, isPaused, running } = await start();
  await task('Chase').click();
  await page.keyboard.press('b');
  await button('Pause').click();
  await page.evaluate(() => (game.inspector(), game.inspector()));
  await set('seen', true);
  await run();
  expect([await isPaused(), await page.locator('main').innerHTML()]).toEqual([false, '']);
  await page.evaluate(() => game.mount());
  await expect.poll(running).toContain('Chase');
});

test('refuses bad arguments, and mounts nothing', async () => {
  const { page } = await blank();
  const messages = await page.evaluate(() =>
    [
      [null, game.manager],
      [game.element, {}],
      [game.element, game.manager, { theme: 'blue' }],
      [game.element, game.manager, { onSelect: 3 }],
    ].map((args) => {
      try {
        return game.mountInspector(...args);
      } catch (error) {
        return error.message + game.element.innerHTML;
      }
    }),
  );
  expect(messages).toEqual([
    'mountInspector takes an element of a page first, not null.',
    'mountInspector takes a BehaviorManager second, or a channel to one, not an object.',
    'mountInspector: "theme" must be "light", "dark" or "auto", not "blue".',
    'mountInspector: "onSelect" must be a function, not 3.',
  ]);
});
