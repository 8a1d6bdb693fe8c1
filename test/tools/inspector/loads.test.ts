import { readFileSync } from 'node:fs';
import { BehaviorManager, Blackboard, TreeBuilder, variable } from 'ticktree';
import { explain, loadRecording, record, saveRecording, toStatusText } from 'ticktree/debug';
import { checkpoint, rewind } from 'ticktree/rollback';
import { describe, expect, onTestFinished, test } from 'vitest';
import { forcingsOf } from '../../../src/debug/forcing';
import { joinLoads } from '../../../src/tools/inspector/join-loads';
import { linkToManager } from '../../../src/tools/inspector/live/link';
import { sentry } from '../../browser/inspector-fixture/trees.js';

const definition = sentry();
const sees = definition.task('Sees player').id;
const nothing = () => {};

function setUp(spawnOptions = {}) {
  const manager = new BehaviorManager();
  for (const name of ['Ann', 'Bob', 'Cy']) manager.spawn(definition, name, spawnOptions);
  const { game, close } = linkToManager(manager, {}, nothing, nothing);
  onTestFinished(close);
  let now = 0;
  const poll = () => game.connection.poll((now += 1000));
  const select = (label) => (poll(), game.select(game.agents.find((agent) => agent.label === label)!));
  const treeOf = (name) => manager.trees.find(({ agent }) => agent === name)!;
  poll();
  return { manager, game, poll, select, treeOf, close };
}

/** Each saves the game, and gives what loads it. `meanwhile` runs while the old trees are gone, if they ever are. */
const WAYS: Record<string, (manager: BehaviorManager) => (meanwhile: () => void) => void> = {
  restoreAll(manager) {
    const saved = manager.snapshot();
    return () => manager.restoreAll(saved, { definitions: [definition] });
  },
  'destroyAll, and restoreAll later'(manager) {
    const saved = manager.snapshot();
    return (meanwhile) => (manager.destroyAll(), meanwhile(), manager.restoreAll(saved, { definitions: [definition] }));
  },
  'destroy, then restore'(manager) {
    const saved = manager.trees.map((tree) => [tree.snapshot(), tree.agent] as const);
    return (meanwhile) => {
      manager.destroyAll();
      meanwhile();
      for (const [snapshot, agent] of saved) manager.restore(snapshot, definition, agent);
    };
  },
  'restore, then destroy'(manager) {
    const saved = manager.trees.map((tree) => [tree.snapshot(), tree.agent] as const);
    return (meanwhile) => {
      const old = manager.trees;
      for (const [snapshot, agent] of saved) manager.restore(snapshot, definition, agent);
      meanwhile();
      for (const tree of old) tree.destroy();
    };
  },
  rewind(manager) {
    const point = checkpoint(manager);
    return () => rewind(manager, point);
  },
  'a rewind to before a death'(manager) {
    const point = checkpoint(manager);
    return (meanwhile) => (manager.destroyAll(), meanwhile(), rewind(manager, point));
  },
};

describe.each(Object.keys(WAYS))('%s', (way) => {
  test('keeps one history for each watched agent, on the page and in its file', () => {
    const { manager, game, poll, select, treeOf } = setUp();
    select('Bob');
    manager.update(1);
    const load = WAYS[way](manager);
    for (let round = 0; round < 2; round++) {
      for (const name of ['Ann', 'Bob']) treeOf(name).blackboard.set('seen', true);
      treeOf('Bob').blackboard.set('grudge', 1);
      manager.update(1);
      load(poll);
      manager.update(1);
    }
    poll();
    expect(game.selected).toMatchObject({ label: 'Bob', state: 'running' });
    for (const recording of [game.recording, loadRecording(saveRecording(game.recording))]) {
      expect(recording.trees.map(({ label }) => label)).toEqual(['Ann', 'Bob']);
      for (const tree of recording.trees) {
        const isChasing = (tick) => explain(recording, tree, 'Chase', { tick }).reason === 'running';
        expect([1, 2, 3, 4, 5].map(isChasing)).toEqual([false, true, false, true, false]);
        expect(recording.momentOf(tree).variables.get('grudge')).not.toBe('1');
      }
    }
  });

  test('keeps what the page has forced, until the page closes', () => {
    const { manager, game, poll, select, treeOf, close } = setUp();
    manager.update(1);
    const load = WAYS[way](manager);
    game.probes!.force(sees, 'success');
    select('Bob');
    game.probes!.force(sees, 'success');
    load(poll);
    manager.update(1);
    expect(['Ann', 'Bob', 'Cy'].map((name) => treeOf(name).statusOf(definition.task('Chase').id))).toEqual([
      'running',
      'running',
      'inactive',
    ]);
    poll();
    expect([game.probes!.forced, game.probes!.othersForced]).toEqual([[{ task: sees, result: 'success' }], 1]);
    close();
    expect(manager.trees.flatMap(forcingsOf)).toEqual([]);
  });

  test("is one timeline in the viewer, also from the game's own recorder", () => {
    const { manager, treeOf } = setUp();
    const recorder = record(manager);
    manager.update(1);
    const load = WAYS[way](manager);
    treeOf('Bob').blackboard.set('seen', true);
    manager.update(1);
    load(nothing);
    manager.update(1);
    const recording = joinLoads(loadRecording(saveRecording(recorder)));
    expect(recording.trees.map(({ label }) => label)).toEqual(['Ann', 'Bob', 'Cy']);
    const isChasing = (tick) => explain(recording, recording.trees[1], 'Chase', { tick }).reason === 'running';
    expect([1, 2, 3].map(isChasing)).toEqual([false, true, false]);
  });
});

test('a forcing goes on in a spawn that is played again, and one that was released stays so', () => {
  const { manager, game, select, treeOf } = setUp();
  const point = checkpoint(manager);
  game.probes!.force(sees, 'failure');
  game.probes!.releaseAll();
  manager.spawn(definition, 'Dee');
  select('Dee');
  game.probes!.force(sees, 'success');
  rewind(manager, point);
  manager.spawn(definition, 'Dee');
  expect([forcingsOf(treeOf('Ann')), forcingsOf(treeOf('Dee'))]).toEqual([[], [[sees, 'success']]]);
});

test('another agent that is spawned with the same number after a load inherits nothing', () => {
  const { manager, game, poll, select, treeOf } = setUp();
  const load = WAYS.restoreAll(manager);
  manager.spawn(definition, 'Dee');
  select('Dee');
  game.probes!.force(sees, 'success');
  load(nothing);
  manager.spawn(definition, 'Eve');
  poll();
  expect([game.selected!.label, game.selected!.state, forcingsOf(treeOf('Eve'))]).toEqual(['Dee', 'destroyed', []]);
});

test("a squad's variables are right on both sides of a load", () => {
  const squad = new Blackboard([variable('plan', 'hold')]);
  const { manager, game, poll, treeOf } = setUp({ share: [squad] });
  squad.set('plan', 'wait');
  manager.update(1);
  const load = WAYS.restoreAll(manager);
  squad.set('plan', 'charge');
  manager.update(1);
  load(nothing);
  manager.update(1);
  treeOf('Bob').blackboard.set('plan', 'flee');
  manager.update(1);
  poll();
  const planAt = (tick) => game.recording.momentOf(game.recorded!, tick).variables.get('plan');
  expect([1, 2, 3, 4].map(planAt)).toEqual(['"wait"', '"charge"', '"wait"', '"flee"']);
});

test('an explanation says that it knows nothing from before the load', () => {
  const { manager, game, poll } = setUp();
  manager.update(1);
  WAYS.restoreAll(manager)(nothing);
  poll();
  expect(explain(game.recording, game.recorded!, 'Chase').text).toContain('since its tree was loaded, at 1.00 s');
});

test('the viewer joins the two trees of a recording of version 1', () => {
  const file = new URL('../../compatibility/v1/recording-across-a-load.json', import.meta.url);
  const recording = joinLoads(loadRecording(readFileSync(file)));
  expect(recording.trees).toHaveLength(1);
  expect(toStatusText(recording, recording.trees[0], { tick: 4 })).toContain('running at 4.00 s');
  expect(toStatusText(recording, recording.trees[0])).toContain('running at 2.00 s');
});

test('the viewer keeps apart agents that only share a name', () => {
  const manager = new BehaviorManager();
  const recorder = record(manager);
  const flight = new TreeBuilder('Flight').idle().build();
  for (let shot = 0; shot < 3; shot++) {
    const bullet = manager.spawn(flight, 'bullet');
    manager.update(1);
    bullet.destroy();
  }
  expect(joinLoads(loadRecording(saveRecording(recorder))).trees).toHaveLength(3);
});
