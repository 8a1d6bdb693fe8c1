import { expect, test } from 'vitest';
import { BehaviorManager, TreeBuilder } from 'ticktree';
import { RUNNER } from '../../../src/runtime/manager/base-tree';
import { linkToManager } from '../../../src/tools/inspector/live/link';

// prettier-ignore
const definition = new TreeBuilder<{ sees: boolean }>('Guard')
  .selector()
    .sequence({ abort: 'both' }).condition('Sees', (agent) => agent.sees, { id: 'sees' }).idle({ id: 'chase' }).end()
    .idle({ id: 'rest' })
  .end()
  .build();

function setUp() {
  const manager = new BehaviorManager();
  const spawn = (sees = false) => manager.spawn(definition, { sees });
  const trees = [spawn(), spawn()];
  manager.update(0.1);
  const open = (options = {}) => {
    const ignore = () => {};
    const { game, close } = linkToManager(manager, options, ignore, ignore);
    game.connection.poll(0);
    return { game, close, probes: game.probes!, poll: () => game.tell('poll', {}) };
  };
  return { manager, trees, spawn, open };
}

test('a forcing ends with the page that made it last, and every page sees it', () => {
  const { manager, trees, open } = setUp();
  const [first, second] = [open(), open()];
  first.probes.force('sees', 'failure');
  second.probes.force('sees', 'success');
  first.poll();
  expect(first.probes.forced).toEqual([{ task: 'sees', result: 'success' }]);
  first.close();
  manager.update(0.1);
  expect(trees[0].statusOf('chase')).toBe('running');
  second.close();
  manager.update(0.1);
  expect(trees[0].statusOf('rest')).toBe('running');
});

test('a task that cannot be forced is refused, and the session goes on', () => {
  const { game, probes } = setUp().open();
  probes.force('nothing', 'success');
  expect(game.notice).toMatch(/No enabled task has that id/);
  expect([probes.forced, game.connection.problem]).toEqual([[], undefined]);
});

test('a read-only game refuses all but the profile', () => {
  const { game, probes } = setUp().open({ readOnly: true });
  for (const change of [
    () => probes.force('sees', 'success'),
    () => probes.releaseAll(),
    () => probes.breakInAnyAgent('Guard', 'chase', true),
  ]) {
    change();
    expect(game.notice).toBe('This game is read-only.');
  }
  probes.toggleProfile();
  expect([probes.forced, game.status.inAnyAgent, probes.profile?.trees]).toEqual([[], [], 2]);
});

test('a breakpoint for any agent reaches later spawns, and shows the first to hit it', () => {
  const { manager, spawn, open } = setUp();
  const { game, probes, poll } = open();
  probes.breakInAnyAgent('Guard', 'chase', true);
  game.transport!.toggleBreakpoint('Guard', 'chase', 'start');
  spawn(true);
  spawn(true);
  manager.update(0.1);
  poll();
  expect([manager.paused, game.selected?.serial]).toEqual([true, 2]);
  expect(game.transport!.hit).toEqual({ task: 'chase', trigger: 'start' });
  expect(game.recorded!.history.now.tasks.get('chase')).toMatchObject({ outcome: 'running', runs: 1 });
});

test('the crowd is listened to only while it must be, and not after the page has gone', () => {
  const { trees, open } = setUp();
  const { game, probes, close } = open();
  const traced = () => trees.map((tree) => tree[RUNNER].tracers !== null);
  probes.breakInAnyAgent('Guard', 'chase', true);
  expect(traced()).toEqual([true, false]);
  game.transport!.toggleBreakpoint('Guard', 'chase', 'start');
  expect(traced()).toEqual([true, true]);
  probes.force('sees', 'success');
  probes.toggleProfile();
  close();
  expect(traced()).toEqual([false, false]);
});
