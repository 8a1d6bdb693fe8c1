import { expect, test } from 'vitest';
import { useInspector } from './inspector-fixture/use-inspector';

declare const game;
const { start, blank } = useInspector();

test('forces a result, marks it, and releases it from another agent', async () => {
  const { page, task, button, run, running, names, text } = await start();
  await task('Sees player').click();
  await button('Force it to succeed').click();
  await run();
  await expect.poll(running).toContain('Chase');
  expect(await names('[data-forced=success]')()).toEqual(['Sees player']);
  expect(await text('.forced-bar p')()).toBe('Forced:Sees player');

  await page.getByRole('option', { name: 'Guard 2' }).click();
  await expect.poll(text('.forced-bar p')).toBe('Forced:tasks of 1 other agent');
  expect(await names('[data-forced]')()).toEqual([]);
  await button('Release all').click();
  await page.getByRole('option', { name: 'Guard 1' }).click();
  await run(2);
  await expect.poll(text('h1')).toBe('Guard 1 Sentry');
  await expect.poll(running).toContain('Walk');
  expect(await page.locator('.forced-bar').count()).toBe(0);
});

test('a breakpoint for any agent selects the one that hit it, and says why', async () => {
  const { page, task, run, text } = await start();
  await task('Walk').click();
  await page.getByLabel('Pause when it is aborted').check();
  await page.getByLabel('in any agent').check();
  await page.evaluate(() => game.manager.trees[2].blackboard.set('seen', true));
  await run(10);
  await expect.poll(text('h1')).toBe('Guard 3 Sentry');
  expect(await text('.mode')()).toBe('Breakpoint: Walk was aborted');
  expect(await text('.explanation')()).toMatch(/^Walk was aborted at 0.60 s by "Sees player"/);
});

test('shows the profile of a crowd on the graph', async () => {
  const { page, task, button, run, text } = await start();
  await page.evaluate(() => game.spawn(1200));
  await button('Profile all agents').click();
  await run(4);
  await expect.poll(text('.strip span')).toBe('in 1,203 agents, over 4 ticks');
  expect(await task('Walk').locator('.cost').textContent()).toMatch(/^[\d.]+ [µm]s · 1.2K runs$/);
  expect(await task('Chase').locator('.cost').textContent()).toBe('no runs');
  const cutOff = await page
    .locator('.cost')
    .evaluateAll((all) => all.filter((cost) => cost.scrollWidth > cost.clientWidth).map((cost) => cost.textContent));
  expect(cutOff).toEqual([]);
  await task('Walk').click();
  await expect.poll(text('.task-profile')).toContain('1,200 runs');
  await button('Profile all agents').click();
  await expect.poll(() => page.locator('.cost, .strip').count()).toBe(0);
});

test('shows scores, the inside of a dynamic subtree, and the reasons, forcings and objects of the past', async () => {
  const { page, task, button, running, names, text } = await blank();
  await page.evaluate(() => (game.spawn(1, game.miner), game.mount(), game.run(2)));
  await expect.poll(running).toEqual(['Choose', 'Work', 'Try', 'Queue']);
  expect(await page.locator('.score').allTextContents()).toEqual(['0.25', '0.75']);
  await task('Ore is free').click();
  await expect.poll(text('.explanation')).toContain('the ore is taken');

  await page.evaluate(() => (game.manager.trees[0].blackboard.set('cart', { ore: 1 }), game.run()));
  await page.evaluate(() => (game.manager.trees[0].blackboard.get('cart').ore++, game.run()));
  await task('Queue').click();
  await button('Force it to fail').click();
  await expect.poll(names('[data-forced]')).toEqual(['Queue']);
  await page.evaluate(() => (game.manager.trees[0].blackboard.get('cart').ore++, game.run()));
  await expect.poll(text('.clock')).toMatch(/tick 5$/);
  expect(await running()).not.toContain('Queue');
  await button('Step back').click();
  await expect.poll(text('.variables .value')).toBe('{ore: 2}');
  expect(await names('[data-forced]')()).toEqual([]);
});

test('a breakpoint for any agent works inside a dynamic subtree', async () => {
  const { page, task, text, selected, running } = await blank();
  await page.evaluate(() => (game.spawn(1, game.miner), game.mount(), game.run(2)));
  await task('Queue').click();
  await page.getByLabel('Pause when it starts').check();
  await page.getByLabel('in any agent').check();
  await task('Rest').click();
  await page.evaluate(() => (game.spawn(1, game.miner), game.run(5)));
  await expect.poll(text('h1')).toBe('Guard 2 Miner');
  expect(await text('.mode')()).toBe('Breakpoint: Queue started');
  await expect.poll(selected).toEqual(['Queue']);
  expect(await running()).toEqual(['Choose', 'Work', 'Try', 'Queue']);
  expect(await text('.counts li')()).toBe('1 runs');
});

test("links to all of a claim's holders, and marks transitions", async () => {
  const { page, task, text } = await blank();
  await page.evaluate(() => {
    game.spawn(7, game.woodcutter);
    game.mount();
    game.inspector.select(game.manager.trees[6]);
    game.run(20);
  });
  await task('Chop').click();
  const holders = page.getByRole('group', { name: 'Holders' }).getByRole('button');
  await expect.poll(() => holders.allTextContents()).toEqual([1, 2, 3, 4, 5].map((number) => `Guard ${number}`));
  await page.getByRole('tab', { name: 'Events' }).click();
  await expect.poll(text('.log .stateChange span')).toBe('Day: Wake → Work at its end');
  expect(await page.locator('path.stateChange').getAttribute('d')).toMatch(/^M\d+ /);
  await holders.last().click();
  await expect.poll(text('h1')).toBe('Guard 5 Woodcutter');
});

test('a read-only page says that it shows the past, keeps it through a load, and leads back', async () => {
  const { page, text, button, run, running } = await blank();
  await page.evaluate(() => {
    const { port1, port2 } = new MessageChannel();
    game.manager.spawn(game.definition, 'Ann');
    game.saved = game.manager.snapshot();
    game.exposeManager(game.manager, port1, { readOnly: true });
    game.mountInspector(game.element, port2);
  });
  await expect.poll(text('.mode')).toBe('Live, read-only');
  await run(5);
  await expect.poll(text('.clock')).toMatch(/tick 5$/);
  await button('Step back').click();
  await expect.poll(text('.mode')).toBe('In the past');
  await page.evaluate(() => (game.manager.restoreAll(game.saved, { definitions: [game.definition] }), game.run(2)));
  await expect.poll(() => page.getByRole('slider', { name: 'Tick' }).getAttribute('max')).toBe('7');
  expect([await text('.clock')(), await running()]).toEqual(['0.40 s tick 4', ['Decide', 'Patrol', 'Walk']]);
  await button('Back to now').click();
  await expect.poll(text('.mode')).toBe('Live, read-only');
  expect(await text('.clock')()).toBe('0.20 s tick 7');
});
