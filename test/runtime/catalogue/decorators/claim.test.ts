import { describe, expect, it } from 'vitest';
import { BehaviorManager, bind, BuildError, TreeBuilder, variable } from 'ticktree';
import { CoreBuilder, CoreManager, Idle } from 'ticktree/core';
import { loadTree, saveTree, TaskRegistry } from 'ticktree/data';
import { explain, loadRecording, record, saveRecording } from 'ticktree/debug';
import { checkpoint, checksum, rewind } from 'ticktree/rollback';
import { Claim } from '../../../../src/runtime/catalogue/decorators/claim';
import { isSkipped } from '../../../../src/runtime/engine/state/tree-flags';
import { RUNNER } from '../../../../src/runtime/manager/base-tree';
import { holdersOf, isTaken, lineOf } from '../../../../src/runtime/manager/claims';
import { CROWD } from '../../../../src/runtime/manager/crowd';
import { running, times } from '../../../support/scripted';

const target = variable<unknown>('target', null);
const viaJson = (snapshot) => JSON.parse(JSON.stringify(snapshot));
const builder = (settings = {}) => new TreeBuilder('Worker', settings);
const worker = (thing, options = {}) =>
  builder()
    .claim(thing, { id: 'claim', ...options })
    .idle({ id: 'work' })
    .build();

/** The agents are the numbers from 0. It has had one frame. */
function crew(definition, count, options = {}) {
  const manager = new BehaviorManager({ logger() {}, onError() {} });
  const trees = times(count, (agent) => manager.spawn(definition, agent, options));
  manager.update(0);
  return { manager, trees };
}
const holders = (manager, thing) => manager.holdersOf(thing).map(({ agent }) => agent);
const working = (manager) =>
  manager.trees.filter((tree) => tree.statusOf('work') === 'running').map(({ agent }) => agent);
/** Stops each holder in turn, and gives the order in which the thing was held. */
function drain(manager, thing) {
  const order = [];
  for (let holder; (holder = manager.holdersOf(thing)[0]); holder.stop()) order.push(holder.agent);
  return order;
}

describe('the thing', () => {
  it.each([0, '', 7n, 'oak', { x: 1 }, new Date(0)])(
    'can be %o: as a constant, in a variable or from a function',
    (thing) => {
      for (const given of [thing, target, () => thing]) {
        const { manager } = crew(worker(given), 3, { variables: { ...(given === target && { target: thing }) } });
        expect([holders(manager, thing), working(manager)]).toEqual([[0], [0]]);
      }
    },
  );

  it.each([null, undefined])('fails the claim if it is %s', (thing) => {
    const { manager, trees } = crew(
      worker(() => thing),
      1,
    );
    expect([trees[0].status, manager.holdersOf(thing)]).toEqual(['failure', []]);
  });

  it('is read once per run, with the agent and the context', () => {
    const calls = [];
    const { manager, trees } = crew(
      worker((agent, context) => (calls.push(agent), context.get(target) ?? 'oak')),
      2,
    );
    for (const tree of trees) tree.blackboard.set(target, 'elm');
    manager.update(1);
    expect([calls, drain(manager, 'oak'), holders(manager, 'elm')]).toEqual([[0, 1], [0, 1], []]);
  });

  it('is kept while the child runs, but a waiter whose variable has changed starts with the new one', () => {
    const { manager, trees } = crew(worker(target), 3, { variables: { target: 'oak' } });
    for (const tree of trees.slice(0, 2)) tree.blackboard.set(target, 'elm');
    manager.tick(trees[0]);
    expect(holders(manager, 'oak')).toEqual([0]);
    trees[0].stop();
    manager.update(0);
    expect([holders(manager, 'elm'), holders(manager, 'oak'), working(manager)]).toEqual([[1], [2], [1, 2]]);
  });

  it('is claimed within one manager', () => {
    const definition = worker('oak');
    expect(times(2, () => working(crew(definition, 2).manager))).toEqual([[0], [0]]);
  });

  it('is refused when it is left out, and so are bad options', () => {
    expect(() => worker(undefined)).toThrow('"thing" is required');
    expect(() => worker('oak', { max: 1.5 })).toThrow('"max" must be a whole number');
    expect(() => worker('oak', { whenFull: 'queue' })).toThrow(BuildError);
  });
});

describe('places', () => {
  it('admits max trees, and the rest fail if told to', () => {
    const { manager, trees } = crew(worker('orc', { max: 2, whenFull: 'fail' }), 3);
    expect([holders(manager, 'orc'), trees[2].status]).toEqual([[0, 1], 'failure']);
  });

  it('serves waiters in the order that they came, also when one leaves the line', () => {
    const { manager, trees } = crew(worker('oak'), 5, { startWhenEnabled: false });
    for (const agent of [3, 4, 0, 2, 1]) {
      trees[agent].start();
      manager.update(0);
    }
    trees[0].stop();
    expect(drain(manager, 'oak')).toEqual([3, 4, 2, 1]);
    expect(lineOf(manager[CROWD], 'oak')).toBeUndefined();
  });

  it('sends a holder that starts again to the back', () => {
    const log = [];
    const definition = builder({ restartWhenComplete: true })
      .claim('oak')
      .sequence()
      .do('Chop', (agent) => log.push(agent))
      .wait(1)
      .end()
      .build();
    const { manager } = crew(definition, 3);
    times(8, () => manager.update(1));
    expect(log.slice(0, 7)).toEqual([0, 1, 2, 0, 1, 2, 0]);
  });

  it('lets waiters sleep, and wakes only the one whose turn it is', () => {
    const { manager, trees } = crew(worker('oak'), 4);
    const sleeping = () => trees.slice(1).map((tree) => isSkipped(tree[RUNNER]));
    expect(sleeping()).toEqual([true, true, true]);
    trees[0].destroy();
    expect(sleeping()).toEqual([false, true, true]);
    manager.update(0);
    expect(working(manager)).toEqual([1]);
  });

  it('admits waiters when a variable max grows, and throws nobody out when it shrinks', () => {
    const max = variable('max', 0, { scope: 'global' });
    const { manager } = crew(worker('mine', { max }), 3);
    const after = (value) => (manager.globals.set(max, value), manager.update(0), working(manager));
    expect([after(0), after(2), after(1)]).toEqual([[], [0, 1], [0, 1]]);
  });

  it("counts a tree's own claims as one, until the last has ended", () => {
    const definition = builder()
      .parallel()
      .claim('oak')
      .claim('oak')
      .wait(1)
      .claim('oak')
      .wait(2, { id: 'work' })
      .end()
      .build();
    const { manager } = crew(definition, 2);
    const frames = times(4, () => (manager.update(1), [holders(manager, 'oak'), working(manager)]));
    expect(frames).toEqual([
      [[0], [0]],
      [[1], [1]],
      [[1], [1]],
      [[], []],
    ]);
  });

  it('says whether a thing is taken for a tree', () => {
    const { manager, trees } = crew(worker(0), 1);
    const other = manager.spawn(worker(0), 1);
    const answers = () => [isTaken(trees[0], 0), isTaken(other, 0), isTaken(other, 0, 2), isTaken(other, 1)];
    expect(answers()).toEqual([false, true, false, false]);
    manager.update(0);
    expect(answers()).toEqual([false, true, true, false]);
  });

  it('works on a CoreManager', () => {
    const manager = new CoreManager();
    const definition = new CoreBuilder('T').decorator(Claim, { thing: 0 }).action(Idle).build();
    const trees = times(2, () => manager.spawn(definition));
    manager.update(0);
    expect(holdersOf(manager, 0)).toEqual([trees[0]]);
  });
});

describe('release', () => {
  const outcome = variable('outcome', 'running');
  const isWanted = variable('isWanted', true);
  const work = (_, context) => {
    if (context.get(outcome) === 'throw') throw new Error('Axe broke.');
    return context.get(outcome);
  };
  const guarded = builder()
    .blackboardGuard(isWanted, '==', true, { abort: 'self' })
    .claim('oak')
    .action('Work', work, { id: 'work' })
    .build();

  it.each([
    ['success', (tree) => tree.blackboard.set(outcome, 'success')],
    ['failure', (tree) => tree.blackboard.set(outcome, 'failure')],
    ['an error', (tree) => tree.blackboard.set(outcome, 'throw')],
    ['an abort', (tree) => tree.blackboard.set(isWanted, false)],
    ['a swap that removes it', (tree) => tree.swap(builder().idle({ id: 'work' }).build()) ?? tree.stop()],
    ...['stop', 'restart', 'reset', 'destroy'].map((name) => [name, (tree) => tree[name]()]),
  ])('comes with %s', (_, end) => {
    const { manager, trees } = crew(guarded, 2);
    end(trees[0]);
    manager.update(0);
    expect([holders(manager, 'oak'), trees[1].statusOf('work')]).toEqual([[1], 'running']);
  });

  it('does not come with a pause, and a paused waiter keeps its turn', () => {
    const { manager, trees } = crew(worker('oak'), 3);
    trees[0].pause();
    trees[1].pause();
    manager.update(1);
    expect(drain(manager, 'oak')).toEqual([0, 1, 2]);
  });

  it('wakes a waiter inside a dynamic subtree', () => {
    const job = variable('job', () => worker('oak'));
    const { manager, trees } = crew(builder().subtree(job, { id: 'job' }).build(), 2);
    trees[0].stop();
    manager.update(0);
    expect([holders(manager, 'oak'), trees[1].statusOf('job/work')]).toEqual([[1], 'running']);
  });
});

describe('a swap', () => {
  it('keeps the holders and the line, and a larger max admits more', () => {
    const definition = worker('oak');
    const { manager } = crew(definition, 4);
    manager.swap(definition, worker('oak', { max: 2 }));
    manager.update(0);
    expect([working(manager), drain(manager, 'oak')]).toEqual([
      [0, 1],
      [0, 1, 2, 3],
    ]);
  });

  it('moves the claims to a new constant, as a restore does', () => {
    const [before, after] = [worker('oak'), worker('elm')];
    const [{ manager }, restored] = [crew(before, 2), new BehaviorManager()];
    restored.restoreAll(viaJson(manager.snapshot()), { definitions: [after] });
    manager.swap(before, after);
    for (const each of [manager, restored]) {
      each.update(0);
      expect([working(each), holders(each, 'oak'), drain(each, 'elm')]).toEqual([[0], [], [0, 1]]);
    }
  });

  it('aborts a running task that it puts below a claim which has to wait', () => {
    const bare = builder().idle({ id: 'work' }).build();
    const { manager } = crew(bare, 2);
    manager.swap(bare, worker('oak'));
    manager.update(0);
    expect([holders(manager, 'oak'), working(manager)]).toEqual([[0], [0]]);
  });

  it('neither leaks nor doubles the claim of a reloaded subclass', () => {
    const version = () =>
      builder()
        .decorator(class Reserve extends Claim {}, { thing: 'oak' })
        .idle({ id: 'work' })
        .build();
    const first = version();
    const { manager } = crew(first, 3);
    manager.swap(first, version());
    manager.update(0);
    expect([working(manager), drain(manager, 'oak')]).toEqual([[0], [0, 1, 2]]);
  });
});

describe('a save', () => {
  /** Agent 2 holds the thing, and 1, 3 and 0 wait in that order. */
  function lined(definition, options = {}) {
    const { manager, trees } = crew(definition, 4, { startWhenEnabled: false, ...options });
    for (const agent of [2, 1, 3, 0]) {
      trees[agent].start();
      manager.update(0);
    }
    return { manager, trees };
  }
  function reloaded(manager, definition, options = {}) {
    const fresh = new BehaviorManager({ logger() {} });
    const { encode, ...rest } = options as { encode?: never };
    fresh.restoreAll(viaJson(manager.snapshot({ encode })), { definitions: [definition].flat(), ...rest });
    return fresh;
  }

  it('of the manager keeps the holder and the line, also when it is loaded over itself', () => {
    const definition = worker(0);
    const { manager } = lined(definition);
    manager.restoreAll(viaJson(manager.snapshot()), { definitions: [definition] });
    expect(drain(manager, 0)).toEqual([2, 1, 3, 0]);
  });

  it('of each tree keeps them too, in whatever order the trees come back', () => {
    const definition = worker('oak');
    const manager = new BehaviorManager();
    for (const tree of lined(definition).trees) manager.restore(viaJson(tree.snapshot()), definition, tree.agent);
    manager.update(0);
    expect([working(manager), drain(manager, 'oak')]).toEqual([[2], [2, 1, 3, 0]]);
  });

  it.each([
    ['wait', 'running'],
    ['fail', 'failure'],
  ])('of a holder whose thing is taken by now aborts its child (%s)', (whenFull, status) => {
    const definition = worker('oak', { whenFull });
    const { manager, trees } = crew(definition, 1);
    const copy = manager.restore(viaJson(trees[0].snapshot()), definition, 1);
    expect([holders(manager, 'oak'), working(manager)]).toEqual([[0], [0]]);
    manager.update(0);
    expect(copy.status).toBe(status);
  });

  it('keeps holders whose max differs', () => {
    const [alone, pair] = [
      worker('orc'),
      new TreeBuilder('Pair').claim('orc', { max: 2 }).idle({ id: 'work' }).build(),
    ];
    const { manager, trees } = crew(pair, 1, { startWhenEnabled: false });
    manager.spawn(alone, 1);
    manager.update(0);
    trees[0].start();
    manager.update(0);
    expect(working(reloaded(manager, [alone, pair]))).toEqual([0, 1]);
  });

  it.each(['adapt', 'restart'])("serves a sleeping waiter when %s drops the holder's claim", (ifChanged) => {
    const { manager } = crew(worker('oak'), 1);
    const patient = new TreeBuilder('Patient').claim('oak').idle({ id: 'work' }).build();
    manager.spawn(patient, 1);
    manager.update(0);
    const fresh = reloaded(manager, [builder().wait(9, { id: 'work' }).build(), patient], { ifChanged });
    times(2, () => fresh.update(0));
    expect([holders(fresh, 'oak'), fresh.trees[1].statusOf('work')]).toEqual([[1], 'running']);
  });

  it('admits sleeping waiters to a max that was tuned since', () => {
    const fresh = reloaded(lined(worker('oak')).manager, worker('oak', { max: 2 }));
    fresh.update(0);
    expect(working(fresh)).toEqual([1, 2]);
  });

  const entity = variable('entity', 0, { entity: true });
  it.each([
    ['an entity variable', worker(entity)],
    ['a function, with entity: true', worker(() => 0, { entity: true })],
    [
      'a binding to an entity variable',
      builder()
        .subtree(worker(target), { bind: [bind(target, entity)] })
        .build(),
    ],
  ])('maps the id from %s', (_, definition) => {
    const fresh = reloaded(lined(definition).manager, definition, { mapEntity: (id) => id + 10 });
    expect([holders(fresh, 0), drain(fresh, 10)]).toEqual([[], [12, 11, 13, 10]]);
  });

  it('leaves other numbers alone, and drops a claim on an entity that is gone', () => {
    const mapEntity = (id) => (id === 0 ? null : id);
    const [plain, marked] = [worker(0), worker(entity)].map((each) =>
      reloaded(lined(each).manager, each, { mapEntity }),
    );
    expect([holders(plain, 0), holders(marked, 0), holders(marked, null), working(marked)]).toEqual([[2], [], [], []]);
  });

  it('does not double a claim when two ids become one', () => {
    const definition = worker((agent) => agent, { entity: true });
    const fresh = reloaded(crew(definition, 2).manager, definition, { mapEntity: () => 1 });
    expect([fresh.holdersOf(1).length, working(fresh).length]).toEqual([1, 1]);
  });

  it('takes an object through encode and decode, and names the task without them', () => {
    class Oak {}
    const [before, after] = [new Oak(), new Oak()];
    const definition = worker(() => before);
    const { manager } = lined(definition);
    expect(() => manager.snapshot()).toThrow('Worker > claim: the field "claimed" is or holds one of the game');
    const fresh = reloaded(manager, definition, {
      encode: (value) => (value === before ? 'oak' : undefined),
      decode: () => after,
    });
    expect(drain(fresh, after)).toEqual([2, 1, 3, 0]);
  });

  it('never copies a plain object: a constant, a global that has changed, or what a function gives', () => {
    const oak = { wood: 3 };
    const shared = variable('shared', null, { scope: 'global' });
    for (const given of [oak, shared, () => oak]) {
      const definition = worker(given);
      const { manager, trees } = crew(definition, 1, { startWhenEnabled: false });
      manager.globals.set(shared, given === shared ? oak : null);
      trees[0].start();
      manager.update(0);
      expect(() => trees[0].snapshot()).toThrow("one of the game's objects");
      const snapshot = viaJson(trees[0].snapshot({ encode: (value) => (value === oak ? 'oak' : undefined) }));
      trees[0].destroy();
      if (given === shared) oak.wood--;
      manager.restore(snapshot, definition, 5, { decode: () => oak });
      expect(holders(manager, oak)).toEqual([5]);
    }
  });

  it('that is damaged is refused, or holds nothing that it cannot release', () => {
    const definition = worker('oak');
    const text = JSON.stringify(crew(definition, 1).trees[0].snapshot());
    const manager = new BehaviorManager();
    expect(() => manager.restore(JSON.parse(text.replace('"turn":0', '"turn":"x"')), definition, 0)).toThrow('damaged');
    manager.restore(
      JSON.parse(text.replaceAll('"phase":"running",', '').replaceAll('"wakeAt":null,', '')),
      definition,
      0,
    );
    expect(holders(manager, 'oak')).toEqual([]);
  });

  it('in a checkpoint brings back the holder and the line', () => {
    const { manager, trees } = lined(worker('oak'));
    const [saved, sum] = [checkpoint(manager), checksum(manager)];
    trees[2].destroy();
    manager.spawn(worker('elm'), 4);
    manager.update(0);
    expect(checksum(manager)).not.toBe(sum);
    rewind(manager, saved);
    expect([checksum(manager), lineOf(manager[CROWD], 'elm'), drain(manager, 'oak')]).toEqual([
      sum,
      undefined,
      [2, 1, 3, 0],
    ]);
  });
});

describe('explain', () => {
  it('follows the holder while the waiter sleeps, also in a recording that began later', () => {
    const { manager, trees } = crew(worker({ name: 'oak' }), 3);
    const recording = record(manager, {
      trees: [trees[2]],
      label: ({ agent }) => ['Ann', 'Bob', 'Cy'][agent as number],
    });
    const why = () => explain(recording, trees[2], 'work').text;
    expect(why()).toContain('("oak" is held by Ann)');
    trees[0].stop();
    manager.update(1);
    expect(why()).toBe('idle has not run: "claim" is running, and has not started it ("oak" is held by Bob).');
    trees[1].stop();
    manager.update(1);
    expect(explain(recording, trees[2], 'claim').because).toBeUndefined();
  });

  it('lists the holders, also when only one that the text leaves out has changed', () => {
    const manager = new BehaviorManager();
    const recording = record(manager);
    const definition = worker(0, { max: 5 });
    const trees = times(7, (agent) => manager.spawn(definition, agent));
    manager.update(1);
    trees[4].stop();
    manager.update(1);
    const holders = (...serials) => serials.map((serial) => [serial, `Worker ${serial}`]);
    for (const each of [recording, loadRecording(saveRecording(recording))]) {
      expect(explain(each, each.trees[6], 'work', { tick: 1 }).holders).toEqual(holders(0, 1, 2, 3, 4));
      expect(explain(each, each.trees[6], 'claim').holders).toEqual(holders(0, 1, 2, 3, 5));
      expect(explain(each, each.trees[5], 'claim').holders).toBeUndefined();
    }
  });

  it.each([
    [worker(0, { max: 2, whenFull: 'fail' }), 3, '0 is held by Worker 0 and Worker 1'],
    [worker(0, { max: 4 }), 5, '0 is held by Worker 0, Worker 1, Worker 2 and Worker 3'],
    [worker({}, { max: 5 }), 6, 'its thing is held by Worker 0, Worker 1, Worker 2 and 2 more'],
    [worker(target), 1, 'there is nothing to claim'],
    [worker(0, { max: 0 }), 1, 'its max is 0'],
  ])('gives the reason (%#)', (definition, count, reason) => {
    const manager = new BehaviorManager();
    const recording = record(manager);
    const last = times(count, (agent) => manager.spawn(definition, agent)).at(-1);
    manager.update(1);
    expect(explain(recording, last, 'claim').because).toBe(reason);
    expect(explain(recording, last, 'work').text).toContain(reason);
  });
});

it('goes through a tree file with a function for its thing', () => {
  const nearest = () => 0;
  const registry = new TaskRegistry().add('nearest', nearest).add('work', running);
  const definition = builder().claim(nearest, { max: 2, entity: true }).action('Work', running, { id: 'work' }).build();
  expect(working(crew(loadTree(saveTree(definition, { registry }), { registry }), 3).manager)).toEqual([0, 1]);
});
