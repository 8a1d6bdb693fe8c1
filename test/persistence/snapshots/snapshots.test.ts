import { describe, expect, it } from 'vitest';
import { Action, BehaviorManager, Blackboard, param, SnapshotError, TreeBuilder, variable } from 'ticktree';
import { randomFrom } from '../../model/random';
import { actionWith, errorOf, running, times } from '../../support/scripted';

const viaJson = (snapshot) => JSON.parse(JSON.stringify(snapshot));
const idle = new TreeBuilder('T').idle().build();
class Npc {}

function reloaded(tree, { encode, inFlight, ...options } = {}) {
  const manager = new BehaviorManager();
  return manager.restore(viaJson(tree.snapshot({ encode, inFlight })), tree.definition, tree.agent, options);
}

function started(definition, agent, options) {
  const manager = new BehaviorManager({ onError() {} });
  const tree = manager.spawn(definition, agent, options);
  manager.update(1);
  return tree;
}

describe('values', () => {
  const holding = (value) => started(idle, undefined, { variables: { value } });

  it.each([
    [[Infinity, -Infinity, NaN, undefined, null, -0, 1n, '', ['NaN']]],
    [new Map([[{ a: 1 }, new Set([[1]])]])],
    [JSON.parse('{"__proto__": {"polluted": 1}, "constructor": 2}')],
  ])('survive: %o', (value) => {
    const copy = reloaded(holding(value)).blackboard.get('value');
    expect(Object.getPrototypeOf(copy)).toBe(Object.getPrototypeOf(value));
    expect(copy).toEqual(value);
  });

  it('keep their identity, cycles and depth', () => {
    const first = {};
    let last = first;
    times(50_000, () => (last = last.next = {}));
    last.next = first;
    const [start, end] = reloaded(holding([first, last])).blackboard.get('value');
    expect(end.next === start).toBe(true);
  });

  it('go through encode and decode if they are game objects', () => {
    const [before, after] = [new Npc(), new Npc()];
    const options = {
      encode: (value) => (value === before ? { id: 7 } : undefined),
      decode: ({ id }) => id === 7 && after,
    };
    expect(reloaded(holding({ seen: [before] }), options).blackboard.get('value').seen[0]).toBe(after);
    expect(() => reloaded(holding(before), { encode: options.encode })).toThrow('needs the decode option');
  });

  it.each([new Npc(), new Date(0), running, Symbol('s')])('that cannot be saved are named: %s', (value) => {
    const error = errorOf(() => holding({ deep: [value] }).snapshot());
    expect(error).toBeInstanceOf(SnapshotError);
    expect(error.message).toContain('T: the variable "value" holds');
  });
});

describe('a task', () => {
  class Counter extends Action {
    static meta = { type: 'counter' };
    laps = 0;
    total = param.inOut(0);
    seen = param([]);
    report = () => this.agent.push([this.laps, this.total.value, this.seen.value.length]);
    onAwake() {
      this.agent.push('awake');
    }
    onStart() {
      this.agent.push('start');
    }
    onUpdate() {
      this.seen.value.push((this.total.value = ++this.laps));
      this.report();
      return 'running';
    }
  }

  it('is awoken, gets its fields back, and is not started again', () => {
    const log = [];
    reloaded(started(new TreeBuilder('T').action(Counter).build(), log)).manager.update(1);
    expect(log).toEqual(['awake', 'start', [1, 1, 1], 'awake', [2, 2, 2]]);
  });

  it('is named with the field that cannot be saved, unless onSave takes over', () => {
    const hooks = {
      onStart() {
        this.friend = new Npc();
      },
    };
    const restored = [];
    const treeOf = (Class) => started(new TreeBuilder('T').action(Class).build());
    expect(() => treeOf(actionWith(hooks)).snapshot()).toThrow(
      'T > Hooked: the field "friend" holds an instance of Npc',
    );
    reloaded(treeOf(actionWith({ ...hooks, onSave: () => 5, onRestore: (saved) => restored.push(saved) })));
    expect(restored).toEqual([5]);
  });

  it('starts its work in flight again', () => {
    const calls = [];
    function* steps() {
      calls.push('coroutine');
      yield 60;
    }
    const builder = new TreeBuilder('T').parallel().coroutine('C', steps);
    reloaded(
      started(
        builder
          .async('A', () => new Promise(() => calls.push('async')))
          .end()
          .build(),
      ),
      { inFlight: 'restart' },
    ).manager.update(1);
    expect(calls).toEqual(['coroutine', 'async', 'coroutine', 'async']);
  });

  it('is not waited for if its abort was slow', () => {
    const Slow = actionWith({
      onAbort() {
        this.deferAbort();
      },
    });
    const tree = started(new TreeBuilder('T').selector().timeLimit(1).action(Slow).idle().end().build());
    tree.manager.update(1);
    expect(() => tree.snapshot()).toThrow('may have work in flight');
    const copy = reloaded(tree, { inFlight: 'restart' });
    for (const { manager } of [tree, copy]) manager.update(1);
    expect([tree.statusOf('idle'), copy.statusOf('idle')]).toEqual(['inactive', 'running']);
  });
});

describe('a tree', () => {
  it('keeps its overrides, its starting values, its error and being disabled', () => {
    const failing = new TreeBuilder('T').action('Bad', () => undefined).build();
    const tree = started(failing, undefined, { group: 'g', pauseWhenDisabled: true, variables: { v: 1 } });
    tree.blackboard.set('v', 2);
    tree.enabled = false;
    const copy = reloaded(tree);
    expect([copy.state, copy.error.message, copy.enabled, copy.settings]).toEqual([
      'error',
      tree.error.message,
      false,
      tree.settings,
    ]);
    copy.reset();
    expect(copy.blackboard.get('v')).toBe(1);
  });

  it('cannot be saved from inside its own tick', () => {
    const tree = started(new TreeBuilder('T').do('Save', (_, context) => context.tree.snapshot()).build());
    expect(tree.error.message).toContain('Save between ticks');
  });
});

describe('a refusal', () => {
  const patrol = (last, name = 'T') =>
    new TreeBuilder(name).sequence({ abort: 'self' }).compare(1, '<', 2).wait(5).use(last).end().build();
  const original = patrol((builder) => builder.action('Walk', running));
  const snapshot = started(original).snapshot();

  it.each([
    [
      snapshot,
      patrol((builder) => builder.action('Run', running)),
      'where it has action "Walk", T > sequence > Run is action "Run"',
    ],
    [snapshot, patrol(() => {}), 'where it has sequence of 3, T > sequence is sequence of 2'],
    [snapshot, patrol(() => {}, 'Other'), 'of the tree "T", not "Other"'],
    [{ ...snapshot, version: 4 }, original, 'version 4. Update ticktree'],
    [JSON.stringify(snapshot).slice(0, 9), original, 'Pass JSON.parse(text)'],
    [{ ...snapshot, tree: { ...snapshot.tree, tasks: { 2: { phase: 'running' } } } }, original, 'It is damaged'],
  ])('names the difference, and changes nothing (%#)', (snapshot, definition, message) => {
    const manager = new BehaviorManager();
    expect(() => manager.restore(snapshot, definition)).toThrow(message);
    expect(manager.trees).toEqual([]);
  });

  it('is all that a damaged snapshot can cause', () => {
    const { pick } = randomFrom(1);
    const places = (value) =>
      value && typeof value === 'object'
        ? Object.keys(value).flatMap((key) => [[value, key], ...places(value[key])])
        : [];
    let refused = 0;
    times(1000, () => {
      const damaged = viaJson(snapshot);
      const [container, key] = pick(places(damaged));
      container[key] = pick([undefined, null, -1, 99, 0.5, 'x', [], {}]);
      const manager = new BehaviorManager();
      try {
        manager.restore(damaged, original);
      } catch (error) {
        expect(error).toBeInstanceOf(SnapshotError);
        expect(manager.trees).toEqual([]);
        refused++;
      }
      times(2, () => manager.update(5));
    });
    expect(refused).toBeGreaterThan(500);
  });
});

describe('a manager', () => {
  const [target, night] = [variable('target', null), variable('night', false, { scope: 'global' })];

  function game() {
    const manager = new BehaviorManager({ seed: 3 });
    const squad = new Blackboard([target]);
    for (const name of ['a', 'b']) manager.spawn(idle, name, { share: [squad] });
    manager.spawn(idle, 'c');
    squad.set(target, 'player');
    manager.globals.set(night, true);
    return manager;
  }

  it('is replaced by its snapshot, with globals, squads and the seed for later trees', () => {
    const saved = game();
    const manager = new BehaviorManager();
    const old = manager.spawn(idle);
    manager.globals.set('loose', 1);
    const [a, b, c] = manager.restoreAll(viaJson(saved.snapshot()), { definitions: [idle] });
    expect([old.state, manager.globals.get('loose'), c.blackboard.get(night)]).toEqual(['destroyed', undefined, true]);
    expect([a, b, c].map((tree) => [tree.agent, tree.blackboard.get(target)]).join(' ')).toBe('a,player b,player c,');
    a.blackboard.clear(target);
    expect([b.blackboard.get(target), a.squads[0] === b.squads[0]]).toEqual([null, true]);

    const draw = new TreeBuilder('Draw').do('Draw', (numbers, { random }) => numbers.push(random())).build();
    const [first, second] = [saved, manager].map((each) => {
      const { agent } = each.spawn(draw, []);
      each.update(0);
      return agent[0];
    });
    expect(first).toBe(second);
  });

  it.each([
    [{ ifChanged: 'merge' }, '"ifChanged" must be one of "refuse", "adapt", "restart"'],
    [{ mapEntity: new Map() }, '"mapEntity" must be a function'],
  ])('refuses the options %o', (options, message) => {
    const manager = game();
    expect(() => manager.restoreAll(manager.snapshot(), { definitions: [idle], ...options })).toThrow(message);
  });

  it('stays as it is if a constructor throws, or decode gives nothing', () => {
    let isBroken = false;
    class Fragile extends actionWith({}) {
      static meta = { type: 'fragile' };
      data = isBroken ? JSON.parse('{') : 0;
    }
    const manager = game();
    const { definition } = manager.spawn(new TreeBuilder('Other').action(Fragile).build(), new Npc());
    const snapshot = manager.snapshot({ encode: (value) => (value instanceof Npc ? 'npc' : undefined) });
    const restore = (decode) => manager.restoreAll(snapshot, { definitions: [idle, definition], decode });
    expect(() => restore(() => undefined)).toThrow('The decode option gave nothing for "npc"');
    isBroken = true;
    expect(() => restore(() => new Npc())).toThrow('JSON');
    expect(manager.trees.map(({ state }) => state)).toEqual(times(4, running));
  });

  it('stays as it is if a definition is missing', () => {
    const manager = game();
    expect(() => manager.restoreAll(manager.snapshot(), { definitions: [] })).toThrow('needs the tree "T"');
    expect(manager.trees.map(({ state }) => state)).toEqual(times(3, running));
  });
});

it.each([1, 2, 3, 4, 5, 75, 76])('keeps every deltaTime to the last bit when saved after %i frames', (frames) => {
  const definition = new TreeBuilder<number[]>('T').action('a', (log, c) => (log.push(c.deltaTime), 'running')).build();
  const [original, copy] = [new BehaviorManager({ stagger: true }), new BehaviorManager({ stagger: true })];
  const play = (manager, count) => {
    for (let frame = 0; frame < count; frame++) manager.update(1 / (57 + (frame % 7)));
  };
  const logs = [0, 0.1, 0.07, 0.3].map((updateInterval) => original.spawn(definition, [], { updateInterval }).agent);
  play(original, frames);
  play(copy, 500);
  const snapshot = viaJson(original.snapshot({ encode: (value) => (logs.includes(value) ? [...value] : undefined) }));
  const copies = copy.restoreAll(snapshot, { definitions: [definition], decode: (log) => log });
  for (const manager of [original, copy]) play(manager, 100);
  expect(copies.map((tree) => tree.agent)).toEqual(logs);
});
