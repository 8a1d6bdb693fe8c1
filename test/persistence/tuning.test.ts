import { describe, expect, it } from 'vitest';
import { Action, BehaviorManager, bind, Blackboard, param, variable } from 'ticktree';
import { loadTree } from 'ticktree/data';
import { checksum } from 'ticktree/rollback';
import { times } from '../support/scripted';
import { load, play, started, stored, swap, treeOf, typed, WAYS } from './carry';

const declaring = (initial, options) => treeOf((b) => b.declare(variable('v', initial, options)).idle());
const reading = (key) => treeOf((b) => b.action('Read', (_, context) => (context.get(key), 'running')));

describe.each(WAYS)('after a %s, a variable', (_, carry) => {
  function patched(before, after, touch = () => {}, options = {}) {
    const tree = started(declaring(before, options));
    touch(tree.blackboard.get('v'), tree.blackboard);
    return carry(tree, declaring(after, options)).blackboard.get('v');
  }

  describe.each(['tree', 'global'])('of %s scope', (scope) => {
    it.each([
      [8, 1],
      [[{ damage: 8 }], [{ damage: 1 }]],
      [() => new Map([['a', 8]]), () => new Map([['a', 1]])],
      [8, () => 1],
      [() => 8, 1],
    ])('takes its new initial value if nothing touched it (%#)', (before, after) => {
      expect(patched(before, after, undefined, { scope })).toEqual(typeof after === 'function' ? after() : after);
    });

    it('keeps what was set, even to its old initial value', () => {
      expect(patched(8, 1, (_, board) => board.set('v', 8), { scope })).toBe(8);
    });

    it.each([[[{ n: 8 }]], [() => [{ n: 8 }]]])('keeps what was changed in place (%#)', (initial) => {
      expect(patched(initial, [], (list) => list[0].n++, { scope })).toEqual([{ n: 9 }]);
    });
  });

  it('keeps what a function drew or counted', () => {
    let count = 0;
    expect(
      patched(
        () => ++count,
        () => ++count,
      ),
    ).toBe(1);
    expect(
      patched(
        () => ({ id: ++count }),
        () => ({ id: ++count }),
      ),
    ).toEqual({ id: 2 });
  });

  it.each([
    ['wide', () => times(6000, () => ({ n: 0 })), (value) => value[5999]],
    ['deep', () => JSON.parse(`${'['.repeat(12)}{"n":0}${']'.repeat(12)}`), (value) => value.flat(12)[0]],
  ])('keeps a change far inside a %s value', (_, make, inside) => {
    expect(
      inside(
        patched(
          make,
          () => make(),
          (value) => inside(value).n++,
        ),
      ),
    ).toEqual({ n: 1 });
  });

  it('follows a second patch too', () => {
    const tree = carry(carry(started(declaring([8])), declaring([4])), declaring([1]));
    expect(tree.blackboard.get('v')).toEqual([1]);
  });

  it.each([
    [8, 1],
    [() => [8], () => [1]],
  ])('follows if only functions use it (%#)', (before, after) => {
    const key = variable('v', after);
    const tree = carry(started(reading(variable('v', before))), reading(key));
    expect(tree.blackboard.get(key)).toEqual(typeof after === 'function' ? [1] : 1);
  });

  it('follows in a squad', () => {
    const share = [new Blackboard([variable('v', 8)])];
    expect(carry(started(declaring(8), 1, { share }), declaring(1)).squads[0].get('v')).toBe(1);
  });

  it("keeps a squad's own initial value", () => {
    const share = [new Blackboard([variable('v', 50)])];
    expect(carry(started(declaring(8), 1, { share }), declaring(1)).blackboard.get('v')).toBe(50);
  });

  it.each([[8], [[8]]])('keeps its value in a squad if no tree declares it: %j', (initial) => {
    const key = variable('v', initial);
    const tree = started(reading(key), 1, { share: [new Blackboard([key])] });
    expect(carry(carry(tree, reading(key)), reading(key)).blackboard.get(key)).toEqual(initial);
  });

  it.each([
    ['an array', () => [], 'tree'],
    ['a global array', () => [], 'global'],
    ["a function's array", () => () => [], 'tree'],
  ])('counts alike in a checksum once %s is filled and emptied again', (_, initial, scope) => {
    const trees = times(2, () => started(declaring(initial(), { scope })));
    for (const tree of trees) tree.blackboard.get('v').push(1);
    trees[1] = carry(trees[1], declaring(initial(), { scope }));
    for (const tree of trees) tree.blackboard.get('v').pop();
    expect(checksum(trees[1].manager)).toBe(checksum(trees[0].manager));
  });
});

describe('a load gives the new initial value to a variable that only functions use', () => {
  it('if onAwake is the first to read it', () => {
    const awake = (key) =>
      treeOf((b) =>
        b.action(
          class extends typed('base') {
            static meta = { type: 'awake' };
            onAwake() {
              this.blackboard.get(key);
            }
          },
        ),
      );
    const key = variable('v', () => [1]);
    expect(load(started(awake(variable('v', () => [8]))), awake(key)).blackboard.get(key)).toEqual([1]);
  });

  it('if it is a global that the loading manager has used', () => {
    const [before, after] = [8, 1].map((n) => variable('v', () => [n], { scope: 'global' }));
    const { manager, definition } = started(reading(after));
    manager.restoreAll(stored(started(reading(before)).manager.snapshot()), { definitions: [definition] });
    expect(manager.globals.get(after)).toEqual([1]);
  });
});

describe.each(WAYS)('after a %s, a field', (_, carry) => {
  function patched(before, after, update) {
    const [Before, After] = [typed('attack', before, update), typed('attack', after)];
    const tree = carry(
      started(treeOf((b) => b.action(Before))),
      treeOf((b) => b.action(After)),
    );
    return tree.findTasks(After)[0];
  }

  it('takes a changed default, unless the task has changed it', () => {
    const task = patched(
      () => ({ damage: 8, table: [8], hits: 0, reach: param([8]) }),
      () => ({ damage: 1, table: [1], hits: 50, reach: param([1]), added: 3 }),
      (task) => task.hits++,
    );
    expect([task.damage, task.table, task.hits, task.reach.value, task.added]).toEqual([1, [1], 1, [1], 3]);
  });

  it('keeps a default that each instance counts or draws', () => {
    let count = 0;
    let serial;
    const fields = () => ({ serial: count++ });
    expect(patched(fields, fields, (task) => (serial = task.serial)).serial).toBe(serial);
  });

  it('is all state if the class saves itself', () => {
    const saving = (damage) =>
      class extends typed('base', () => ({ damage })) {
        static meta = { type: 'attack' };
        onSave() {
          return this.damage;
        }
        onRestore(saved) {
          this.damage = saved;
        }
      };
    const [Before, After] = [saving(8), saving(1)];
    const tree = carry(
      started(treeOf((b) => b.action(Before))),
      treeOf((b) => b.action(After)),
    );
    expect(tree.findTasks(After)[0].damage).toBe(8);
  });
});

describe.each(WAYS)('after a %s, nothing sleeps through the patch:', (_, carry) => {
  const health = variable('health', 100);
  const machine = (...transitions) =>
    treeOf((b) =>
      b.declare(health).states({ transitions }).idle({ name: 'Watch' }).idle({ name: 'Flee', id: 'b' }).end(),
    );
  const orders = (restartOnChange) =>
    treeOf((b) =>
      b.switch(variable('order', 'A'), { restartOnChange }).idle({ name: 'A' }).idle({ name: 'B', id: 'b' }).end(),
    );
  const gate = (level) =>
    treeOf((b) =>
      b.selector().blackboardGuard(variable('level', level), '>', 2, { abort: 'both' }).idle({ id: 'b' }).idle().end(),
    );
  const alarm = { to: 'Flee', on: 'alarm' };

  it.each([
    ['a new transition', machine(alarm), machine(alarm, { to: 'Flee', when: [health, '<', 30] }), { health: 1 }],
    ['a shorter timer', machine({ to: 'Flee', after: 1000 }), machine({ to: 'Flee', after: 1 }), {}],
    [
      'a transition turned round',
      machine({ from: 'Flee', to: 'Watch', after: 1 }),
      machine({ to: 'Flee', from: 'Watch', after: 1 }),
      {},
    ],
    ['a switch that now listens', orders(false), orders(true), { order: 'B' }],
    ["a guard's variable", gate(1), gate(3), {}],
  ])('%s', (_, before, after, values) => {
    const old = started(before);
    play(old.manager, 3);
    const tree = carry(old, after);
    for (const [name, value] of Object.entries(values)) tree.blackboard.set(name, value);
    play(tree.manager, 3);
    expect(tree.statusOf('b')).toBe('running');
  });

  it("a service's interval", () => {
    let calls = 0;
    const looking = (interval) => treeOf((b) => b.service('Look', () => void calls++, { interval }).idle());
    play(carry(started(looking(1000)), looking(2)).manager, 4);
    expect(calls).toBe(3);
  });
});

describe.each(WAYS)('after a %s, a tree that a file holds', (_, carry) => {
  const file = (name, root, variables = {}) => ({ format: 'ticktree', version: 1, name, variables, root });
  const grunt = (damage, name = 'Special') =>
    loadTree(
      file(
        'Grunt',
        { type: 'dynamicSubtree', params: { definition: { $var: 'special' } } },
        { special: { initial: { $tree: 'special.json' } } },
      ),
      {
        resolve: () =>
          file(
            name,
            {
              type: 'repeat',
              children: [{ type: 'setVariable', params: { variable: { $var: 'dealt' }, value: damage } }],
            },
            { dealt: { initial: 0 } },
          ),
      },
    );

  it('is found in the new file, and runs with its tuning', () => {
    const tree = carry(started(grunt(8)), grunt(1));
    play(tree.manager, 1);
    expect(tree.blackboard.get('dealt')).toBe(1);
  });

  it('is known by its place if it was renamed', () => {
    const tree = carry(started(grunt(8)), grunt(1, 'Renamed'), { ifChanged: 'adapt' });
    play(tree.manager, 1);
    expect([tree.blackboard.get('special').name, tree.blackboard.get('dealt')]).toEqual(['Renamed', 1]);
  });
});

describe.each(WAYS)('after a %s, a subtree', (_, carry) => {
  const damage = variable('damage', 0);
  const dealing = (log, key = damage) =>
    treeOf((b) => b.declare(key).action('Deal', (_, context) => (log.push(context.get(key)), 'running')), 'Deal');

  function dealt(build) {
    const log = [];
    play(carry(started(build(8, log)), build(1, log)).manager, 1);
    return log;
  }

  it.each([
    ['static', (inner) => inner],
    ['dynamic', (inner) => variable('job', inner)],
  ])('that is %s takes a tuned constant that is bound to it', (_, given) => {
    expect(dealt((n, log) => treeOf((b) => b.subtree(given(dealing(log)), { bind: [bind(damage, n)] })))).toEqual([
      8, 1,
    ]);
  });

  it('that is dynamic gives its variables their new initial values', () => {
    expect(dealt((n, log) => treeOf((b) => b.subtree(variable('job', dealing(log, variable('damage', n))))))).toEqual([
      8, 1,
    ]);
  });

  it('that a task sets is reloaded with the tree of that task', () => {
    const job = variable('job', null);
    const build = (n, log) =>
      treeOf((b) =>
        b
          .sequence()
          .setVariable(job, dealing(log, variable('damage', n)))
          .subtree(job)
          .end(),
      );
    expect(dealt(build)).toEqual([8, 1]);
  });

  it('that a held tree holds is reloaded too', () => {
    const holding = (name, inner) => treeOf((b) => b.subtree(variable(`${name} job`, inner)), name);
    expect(dealt((n, log) => holding('Outer', holding('Middle', dealing(log, variable('damage', n)))))).toEqual([8, 1]);
  });
});

describe.each(WAYS)('after a %s, a variable that has changed its scope', (_, carry) => {
  it.each([
    ['tree', 'global'],
    ['global', 'tree'],
  ])('from %s to %s starts afresh', (before, after) => {
    const old = started(declaring(8, { scope: before }));
    old.blackboard.set('v', 5);
    const tree = carry(old, declaring(1, { scope: after }));
    expect([tree.blackboard.get('v'), JSON.stringify(tree.snapshot().tree.variables)]).toEqual([1, '[]']);
  });
});

describe('a hot reload', () => {
  it('starts a tree that an error had halted', () => {
    const manager = new BehaviorManager({ onError() {} });
    const tree = manager.spawn(treeOf((b) => b.do('Oops', () => JSON.parse('{'))));
    play(manager, 1);
    expect(tree.state).toBe('error');
    swap(
      tree,
      treeOf((b) => b.idle({ id: 'fixed' })),
    );
    play(manager, 1);
    expect([tree.state, tree.error, tree.statusOf('fixed')]).toEqual(['running', undefined, 'running']);
  });

  it('starts the run of a reloaded class again, so that its callbacks reach the new instance', () => {
    const swing = () =>
      treeOf((b) =>
        b.action(
          class Swing extends Action {
            done = false;
            onStart() {
              this.agent.onClipEnd = () => (this.done = true);
            }
            onUpdate() {
              return this.done ? 'success' : 'running';
            }
          },
        ),
      );
    const tree = swap(started(swing(), {}), swing());
    tree.agent.onClipEnd();
    play(tree.manager, 1);
    expect(tree.status).toBe('success');
  });
});
