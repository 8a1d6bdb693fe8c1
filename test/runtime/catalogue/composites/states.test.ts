import {
  Action,
  BehaviorManager,
  Blackboard,
  BuildError,
  Decorator,
  TreeBuilder,
  bind,
  event,
  variable,
} from 'ticktree';
import { describe, expect, it } from 'vitest';
import { runningTree } from '../../../support/running-tree';
import { errorOf, times } from '../../../support/scripted';

const state = variable('state', '');
const health = variable('health', 100);
const isAngry = variable('isAngry', false);
const [alarm, calm] = [event('alarm'), event('calm')];

/** A machine of states that log their runs, and end when `ends` has a result for them. `step` gives the log of one tick. */
function machine(transitions, { names = 'ABC', wrap = (b) => b, ...options } = {}) {
  const log = [];
  const ends = {};
  class Logged extends Action {
    static meta = { type: 'logged' };
    onStart() {
      log.push(`+${this.name}`);
    }
    onUpdate() {
      return ends[this.name] ?? 'running';
    }
    onEnd(status) {
      log.push(`${status === 'inactive' ? '!' : '-'}${this.name}`);
    }
  }
  const run = runningTree((b) => {
    wrap(b).states('M', { transitions, current: state });
    for (const name of names) b.action(name, Logged);
    return b.end();
  }, options);
  const step = (seconds = 0.1) => (run.tick(seconds), log.splice(0).join(' '));
  return { ...run, ends, step, current: () => run.tree.blackboard.get(state) };
}

describe('transitions', () => {
  it('begins in the first state, and ends the old state before the new one starts', () => {
    const { tree, step, current } = machine([{ from: 'A', to: 'C', on: alarm }]);
    expect([step(), step(), current()]).toEqual(['+A', '', 'A']);
    tree.send(alarm);
    expect([step(), current()]).toEqual(['!A +C', 'C']);
  });

  it('sets `current` between the two states', () => {
    const seen = [];
    const note = (_, context) => seen.push(context.get(state));
    const { tick } = runningTree((b) =>
      b
        .states({ transitions: [{ to: 'B', after: 1 }], current: state })
        .ensure('A', note)
        .idle()
        .do('B', note)
        .end(),
    );
    times(2, () => tick(1));
    expect(seen).toEqual(['A', 'B']);
  });

  it.each([
    ['a function', (_, context) => context.get(isAngry), isAngry, true],
    ['a variable', isAngry, isAngry, true],
    ['a comparison', [health, '<', 30], health, 0],
  ])('tests %s', (_, when, key, value) => {
    const { tree, step } = machine([{ to: 'B', when }]);
    expect([step(), step()]).toEqual(['+A', '']);
    tree.blackboard.set(key, value);
    expect([step(), step()]).toEqual(['!A +B', '']);
  });

  it('counts `after` from each entry', () => {
    const { step } = machine([
      { from: 'A', to: 'B', after: 0.3 },
      { from: 'B', to: 'B', after: 0.2 },
    ]);
    expect(times(8, () => step())).toEqual(['+A', '', '', '!A +B', '', '!B +B', '', '!B +B']);
  });

  it('follows the result in the same tick, and ends with a result that has no transition', () => {
    const { tree, ends, step, current } = machine([
      { from: 'A', to: 'B', result: 'success' },
      { from: 'A', to: 'C', result: 'failure' },
    ]);
    ends.A = 'failure';
    expect(step()).toBe('+A -A +C');
    ends.C = 'failure';
    expect([step(), tree.status, current()]).toEqual(['-C', 'failure', 'C']);
  });

  it('takes a transition with no trigger however the state ends, even from any state to the same one', () => {
    const { ends, step } = machine([{ to: 'B' }]);
    expect([step(), step()]).toEqual(['+A', '']);
    Object.assign(ends, { A: 'failure', B: 'success' });
    expect([step(), step()]).toEqual(['-A +B -B', '+B -B']);
  });

  it('needs all the triggers of a transition, and forgets an event that came too early', () => {
    const { tree, step } = machine([{ from: ['C', 'A'], to: 'B', on: alarm, when: isAngry, after: 1 }]);
    step();
    tree.blackboard.set(isAngry, true);
    tree.send(alarm);
    expect([step(), step(2)]).toEqual(['', '']);
    tree.blackboard.set(isAngry, false);
    tree.send(alarm);
    expect(step()).toBe('');
    tree.blackboard.set(isAngry, true);
    tree.send(alarm);
    expect(step()).toBe('!A +B');
  });

  it('takes the first in the list, so a stream of events cannot starve a test above them', () => {
    const { tree, step } = machine([
      { to: 'C', when: isAngry },
      { from: 'A', to: 'A', on: alarm },
    ]);
    step();
    tree.send(alarm);
    expect(step()).toBe('!A +A');
    tree.send(alarm);
    tree.blackboard.set(isAngry, true);
    expect(step()).toBe('!A +C');
  });

  it('does not loop within a tick', () => {
    const always = () => true;
    const { step } = machine([
      { from: 'B', to: 'A', when: always },
      { from: 'A', to: 'B', when: always },
    ]);
    expect(times(3, () => step())).toEqual(['+A !A +B', '!B +A', '!A +B']);

    const circle = machine([
      { from: 'A', to: 'B' },
      { from: 'B', to: 'A' },
    ]);
    Object.assign(circle.ends, { A: 'success', B: 'success' });
    expect(times(2, () => circle.step())).toEqual(['+A -A +B -B', '+A -A +B -B']);
  });

  it('skips a transition to a disabled state', () => {
    const transitions = [
      { to: 'B', after: 0 },
      { to: 'C', after: 0 },
    ];
    const { tree, tick } = runningTree((b) =>
      b
        .states({ transitions, current: state })
        .idle({ name: 'A' })
        .idle({ name: 'B', disabled: true })
        .idle({ name: 'C' })
        .end(),
    );
    tick();
    expect(tree.blackboard.get(state)).toBe('C');
  });

  it('begins again in the first state after an abort', () => {
    const wrap = (b) => b.repeat().blackboardGuard(health, '>', 0, { abort: 'self' });
    const { tree, step } = machine([{ to: 'B', after: 0.1 }], { wrap });
    expect([step(), step()]).toEqual(['+A', '!A +B']);
    tree.blackboard.set(health, 0);
    expect(step()).toBe('!B');
    tree.blackboard.set(health, 1);
    expect(step()).toBe('+A');
  });

  it('with `resume`, goes on in the aborted state with a new timer, until it ends or the tree is started again', () => {
    const { tree, tick } = runningTree((b) =>
      b
        .repeat()
        .blackboardGuard(health, '>', 0, { abort: 'self' })
        .states({
          resume: true,
          current: state,
          transitions: [
            { from: 'A', to: 'B', on: alarm },
            { from: 'B', to: 'C', after: 2 },
          ],
        })
        .idle({ name: 'A' })
        .idle({ name: 'B' })
        .wait(1, { name: 'C' })
        .end(),
    );
    const step = (value) => (tree.blackboard.set(health, value), tick(1), tree.blackboard.get(state));
    tree.send(alarm);
    expect([1, 1, 0, 1, 1, 1, 1, 1].map(step).join('')).toBe('BBBBBCCA');
    tree.send(alarm);
    expect(step(1)).toBe('B');
    tree.restart();
    expect(step(1)).toBe('A');
  });

  it('does not try later tests from any state while an earlier one holds for the current state', () => {
    const { tree, step } = machine([
      { to: 'B', when: [health, '<=', 0] },
      { to: 'C', when: [health, '<', 30] },
    ]);
    tree.blackboard.set(health, 0);
    expect(times(3, () => step())).toEqual(['+A !A +B', '', '']);
    tree.blackboard.set(health, 10);
    expect([step(), step()]).toEqual(['!B +C', '']);
  });

  it('sets `current` again after a change of squads or a swap, but leaves it alone in a load', () => {
    const { manager, tree, step, current } = machine([]);
    step();
    const squad = new Blackboard([state]);
    tree.join(squad);
    expect(squad.get(state)).toBe('A');
    tree.leave(squad);
    expect(current()).toBe('A');
    tree.blackboard.set(state, 'mine');
    expect(manager.restore(tree.snapshot(), tree.definition).blackboard.get(state)).toBe('mine');

    const define = (options) =>
      new TreeBuilder('T')
        .states({ transitions: [], ...options })
        .idle({ name: 'A' })
        .end()
        .build();
    const other = manager.spawn(define());
    step();
    other.swap(define({ current: state }));
    expect(other.blackboard.get(state)).toBe('A');
  });

  it('is not led back into a state by a conditional in it', () => {
    const { tree, tick } = runningTree((b) =>
      b
        .states({ transitions: [{ to: 'B' }], current: state })
        .blackboardGuard(isAngry, '==', true, { name: 'A', abort: 'both' })
        .idle()
        .idle({ name: 'B', id: 'b' })
        .end(),
    );
    tick();
    tree.blackboard.set(isAngry, true);
    tick();
    expect(tree.statusOf('b')).toBe('running');
  });

  it('gives a test the agent 0, and reads variables through the bindings of a subtree', () => {
    const transitions = [
      { from: 'A', to: 'B', when: [health, '==', 7] },
      { from: 'B', to: 'C', when: (agent) => agent === 0 },
    ];
    const inner = new TreeBuilder('Inner').states({ transitions, current: state });
    for (const name of 'ABC') inner.idle({ name });
    const manager = new BehaviorManager();
    const tree = manager.spawn(
      new TreeBuilder('T').subtree(inner.end().build(), { bind: [bind(health, 7)] }).build(),
      0,
    );
    times(2, () => manager.update(1));
    expect(tree.blackboard.get(state)).toBe('C');
  });

  it('declares the variables of its transitions', () => {
    const { tree } = machine([{ to: 'B', when: [isAngry, '==', true], after: health }]);
    expect(tree.definition.variables.map(({ name }) => name).sort()).toEqual(['health', 'isAngry', 'state']);
  });

  it('runs no more of the game once a test has stopped the tree', () => {
    const asked = [];
    const { step, current } = machine([
      { to: 'B', when: (_, context) => context.tree.stop() },
      { to: 'C', when: () => asked.push('second') },
    ]);
    expect([step(), current(), asked]).toEqual(['+A !A', 'A', []]);
  });

  it.each([
    [{ when: async () => true }, /promise/],
    [{ after: variable('delay', -1) }, /"after" takes a number of seconds/],
  ])('halts on an answer that it cannot use', (trigger, message) => {
    expect(machine([{ to: 'B', ...trigger }]).step).toThrow(message);
  });
});

describe('events', () => {
  const chain = [
    { from: 'A', to: 'B', on: alarm },
    { from: 'B', to: 'C', on: 'calm' },
  ];

  it.each([
    [[alarm, calm], '!A +B !B +C'],
    [[calm, alarm], '!A +B'],
  ])('handles those of one frame in order', (events, expected) => {
    const { tree, step } = machine(chain);
    step();
    for (const each of events) tree.send(each);
    expect([step(), step()]).toEqual([expected, '']);
  });

  it('leaves no backlog: a state that has used up its runs is passed through', () => {
    const { tree, step, current } = machine([
      { from: 'A', to: 'B', on: alarm },
      { from: 'B', to: 'A', on: alarm },
    ]);
    step();
    times(101, () => tree.send(alarm));
    expect([step(), current(), step(), step()]).toEqual(['!A +B !B +A !A', 'B', '+B', '']);
  });

  it('keeps only the events that it names, and the latest 1,000 of those', () => {
    const { tree, step } = machine([{ from: 'A', to: 'A', on: alarm, store: health }]);
    const amounts = [];
    step();
    tree.pause();
    tree.send(alarm, 0);
    times(2000, () => tree.send(calm));
    expect(JSON.stringify(tree.snapshot())).not.toContain('calm');
    times(1200, (index) => tree.send(alarm, index + 1));
    tree.blackboard.onChange(health, (amount) => amounts.push(amount));
    tree.start();
    step();
    expect(amounts).toEqual(times(1000, (index) => index + 201));
  });

  it('holds no arguments that no transition uses', () => {
    const { tree } = machine(chain);
    tree.send(alarm, new (class Enemy {})());
    expect(() => tree.snapshot()).not.toThrow();
  });

  it('ends its tick when each entry sends another event', () => {
    const { tree, step } = machine([
      { to: 'A', on: alarm },
      { to: 'B', on: alarm },
    ]);
    step();
    tree.blackboard.onChange(state, () => tree.send(alarm));
    tree.send(alarm);
    expect([step(), step()]).toEqual(['!A +B', '!B +A']);
  });

  it('hears an event that a state sends as it ends', () => {
    const { tree, tick } = runningTree((b) =>
      b
        .states({ transitions: [chain[0]], current: state })
        .sendEvent(alarm, { name: 'A' })
        .idle({ name: 'B' })
        .end(),
    );
    expect([tick(), tree.blackboard.get(state)]).toEqual(['running', 'B']);
  });

  it('hears those of the frame in which it starts, and no earlier ones', () => {
    const first = machine(chain);
    first.tree.send(alarm);
    expect(first.step()).toBe('+A !A +B');

    const late = machine(chain, { wrap: (b) => b.delay(0.2) });
    late.tree.send(alarm);
    expect(times(4, () => late.step())).toEqual(['', '', '+A', '']);
  });

  it('forgets them when the tree restarts', () => {
    const { tree, step } = machine(chain);
    step();
    tree.send(alarm);
    tree.restart();
    expect(step()).toBe('!A +A');
  });

  it('passes an inner machine the events after the one that led into it', () => {
    const inner = variable('inner', '');
    const stateAfter = (...events) => {
      const { tree, tick } = runningTree((b) =>
        b
          .states({ transitions: [{ from: 'Calm', to: 'Fight', on: alarm }] })
          .idle({ name: 'Calm' })
          .states('Fight', { transitions: chain, current: inner })
          .idle({ name: 'A' })
          .idle({ name: 'B' })
          .idle({ name: 'C' })
          .end()
          .end(),
      );
      tick(1);
      for (const each of events) tree.send(each);
      tick(1);
      return tree.blackboard.get(inner);
    };
    expect([stateAfter(alarm), stateAfter(alarm, alarm), stateAfter(alarm, alarm, calm)]).toEqual(['A', 'B', 'C']);
  });

  it('hands the later events on when a state ends at once', () => {
    const transitions = [
      { from: 'A', to: 'Brief', on: alarm },
      { from: 'Brief', to: 'B' },
      { from: 'B', to: 'C', on: calm },
    ];
    const { tree, tick } = runningTree((b) =>
      b
        .states({ current: state, transitions })
        .idle({ name: 'A' })
        .do('Brief', () => 'success')
        .idle({ name: 'B' })
        .idle({ name: 'C' })
        .end(),
    );
    tick(1);
    tree.send(alarm);
    tree.send(calm);
    tick(1);
    expect(tree.blackboard.get(state)).toBe('C');
  });

  /** The states that are entered for one frame's events. `Fight` is a machine that `ping` steps, and that ends in its third state. */
  function nested(first, events) {
    const entered = [];
    const { tree, tick } = runningTree((b) =>
      b
        .states({
          current: state,
          transitions: [
            { from: 'Calm', to: 'Fight', on: alarm },
            { from: 'Fight', to: 'Rest', result: 'success' },
            { from: ['Fight', 'Rest'], to: 'Calm', on: calm },
            { from: 'Rest', to: 'Fight', on: 'again' },
          ],
        })
        .idle({ name: 'Calm' })
        .states('Fight', {
          current: state,
          transitions: [
            { from: 'A', to: 'B', on: 'ping' },
            { from: 'A', to: 'Won', on: 'win' },
          ],
        })
        .idle({ name: 'A' })
        .idle({ name: 'B' })
        .wait(0, { name: 'Won' })
        .end()
        .idle({ name: 'Rest' })
        .end(),
    );
    tick(1);
    for (const each of first) tree.send(each);
    tick(1);
    tree.blackboard.onChange(state, (name) => entered.push(name));
    for (const each of events) tree.send(each);
    tick(1);
    return entered.join(' ');
  }

  it('does not pass an inner machine an event from before the one that led into it', () => {
    expect([nested([], ['ping', alarm]), nested([], [alarm, 'ping'])]).toEqual(['Fight A', 'Fight A B']);
  });

  it('keeps the order of events that are for an inner and an outer machine', () => {
    expect(nested([alarm], ['ping', calm])).toBe('B Calm');
    expect(nested([alarm], [calm, 'ping'])).toBe('Calm');
    expect(nested([alarm], ['win', 'again'])).toBe('Won Rest Fight');
  });

  it.each([
    ['sequence', ['First']],
    ['parallel', ['First', 'Second']],
  ])('in a %s of two machines, one event leads on %j', (parent, expected) => {
    const entered = [];
    const add = (b, name) =>
      b
        .states({ transitions: [{ from: 'A', to: 'B', on: alarm }] })
        .idle({ name: 'A' })
        .do('B', () => entered.push(name) > 0)
        .end();
    const { tree, tick } = runningTree((b) => add(add(b[parent](), 'First'), 'Second').end());
    tree.send(alarm);
    tick(1);
    tick(1);
    expect(entered).toEqual(expected);
  });

  it('gives an event to each dynamic subtree that runs the same machine', () => {
    const entered = [];
    const part = new TreeBuilder('Part')
      .states({ transitions: [{ from: 'A', to: 'B', on: alarm }] })
      .idle({ name: 'A' })
      .do('B', () => (entered.push('B'), 'running'))
      .end()
      .build();
    const definition = variable('definition', part);
    const { tree, tick } = runningTree((b) => b.parallel().subtree(definition).subtree(definition).end());
    tick(1);
    tree.send(alarm);
    tick(1);
    expect(entered).toEqual(['B', 'B']);
  });
});

describe('sleeping', () => {
  /** The frames, of 0.25 s each, in which the tree is ticked. */
  function ticksOf(transitions, act = () => {}) {
    const ticked = [];
    // It breaks the promise of allowSleep, in order to see the ticks.
    class Spy extends Decorator {
      onUpdate() {
        ticked.push(this.time / 0.25 - 1);
        this.allowSleep();
        return this.runChild(0);
      }
    }
    const { tree, tick } = runningTree((b) =>
      b.decorator(Spy).states({ transitions }).idle({ name: 'A' }).idle({ name: 'B' }).end(),
    );
    times(10, (frame) => {
      act(tree, frame);
      tick(0.25);
    });
    return ticked;
  }

  it('sleeps until an event or a time', () => {
    const transitions = [
      { from: 'A', to: 'B', on: alarm, when: () => true },
      { from: 'B', to: 'A', after: 1 },
    ];
    expect(ticksOf(transitions, (tree, frame) => tree.send(frame === 2 ? alarm : calm))).toEqual([0, 2, 6]);
  });

  it('stays awake only while a test could lead out of the current state', () => {
    expect(ticksOf([{ from: 'B', to: 'A', when: isAngry }])).toEqual([0]);
    expect(ticksOf([{ to: 'B', when: isAngry, after: 1.75 }])).toEqual([0, 7, 8, 9]);
  });
});

it.each([
  [[{ to: 'Fihgt' }], 'Transition 1: There is no state "Fihgt". Did you mean "Fight"?'],
  [
    [{ to: 'Fight' }, { from: ['Rest', 'Sleep'], to: 'Fight' }],
    'Transition 2: There is no state "Sleep". Use one of: Rest, Fight.',
  ],
  [[{ from: 'Rest' }], '"to" is required'],
  [[{ to: ['Fight'] }], 'There is no state an array'],
  [[{ to: 'Fight', afer: 1 }], 'There is no option "afer". Did you mean "after"?'],
  [[{ to: 'Fight', after: -1 }], '"after" must be a number of seconds'],
  [[{ to: 'Fight', on: health }], '"on" must be an event'],
  [[{ to: 'Fight', when: true }], '"when" must be a function'],
  [[{ to: 'Fight', when: [health, '=', 1] }], '"when" must be a function'],
  [[{ to: 'Fight', result: 'running' }], '"result" must be one of'],
  [[{ to: 'Fight', result: 'success', on: alarm }], 'both "on" and "result"'],
  [[{ to: 'Fight', where: () => true }], 'need "on"'],
  [[{ to: 'Fight', on: alarm, where: true }], '"where" must be a function'],
  [[{ to: 'Fight', on: alarm, store: ['foe'] }], '"store" takes a variable'],
  [[null], 'It must be an object, not null'],
  [{ to: 'Fight' }, '"transitions" takes an array'],
  [undefined, '"transitions" is required'],
])('refuses the transitions %j', (transitions, message) => {
  const builder = new TreeBuilder('T')
    .states('M', { transitions })
    .idle({ name: 'Rest' })
    .idle({ name: 'Fight' })
    .end();
  const error = errorOf(() => builder.build());
  expect(error).toBeInstanceOf(BuildError);
  expect(error.message).toContain(message);
});

it('refuses two states with one name', () => {
  expect(() => machine([], { names: 'ABA' })).toThrow('Two children are named "A"');
});
