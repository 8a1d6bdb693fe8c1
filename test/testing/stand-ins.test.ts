import { describe, expect, it } from 'vitest';
import { Action, bind, Composite, Conditional, param, Service, TreeBuilder, variable } from 'ticktree';
import { testTree } from 'ticktree/testing';

function needsTheGame() {
  throw new Error('The real task ran.');
}
const worth = variable('worth', 0);

/** Gives a class a score from a param and a private field, and hooks that no stand-in may call. */
const scoring = (Base) =>
  class Scoring extends Base {
    worth = param(0);
    #factor = 2;
    onAwake = needsTheGame;
    onStart = needsTheGame;
    getUtility() {
      return this.worth.value * this.#factor;
    }
    getPriority() {
      return this.getUtility();
    }
    onBehaviorStart() {
      needsTheGame();
    }
  };
const Attack = scoring(
  class extends Action {
    onUpdate = needsTheGame;
  },
);
const Sees = scoring(
  class extends Conditional {
    onUpdate = needsTheGame;
  },
);
const Scan = scoring(
  class extends Service {
    onService = needsTheGame;
  },
);
class BestChild extends Composite {
  getUtility() {
    return this.childUtility(0);
  }
  getPriority() {
    return this.childPriority(0);
  }
}
const inner = variable('inner', 0);
const attack = new TreeBuilder('Attack').action(Attack, { worth: inner }).build();
const name = 'It';

describe.each(['utilitySelector', 'prioritySelector'])('below a %s', (selector) => {
  function stepsWith(add, value, replace) {
    const builder = new TreeBuilder('T')[selector]().utility('Rival', () => 1, { priority: 1 });
    const definition = add(builder.idle({ name: 'Rest' }))
      .end()
      .build();
    const { tick, trace } = testTree(definition, { replace, variables: { worth: value } });
    tick();
    return trace;
  }

  it.each([
    ['an action', (builder) => builder.action(Attack, { name, worth })],
    ['a conditional', (builder) => builder.condition(Sees, { name, worth })],
    ['a decorator', (builder) => builder.cooldown(1, { name }).inverter().action(Attack, { worth })],
    ['a subtree', (builder) => builder.subtree(attack, { name, bind: [bind(inner, worth)] })],
    ['a composite', (builder) => builder.composite(BestChild, { name }).action(Attack, { worth }).end()],
    ['a utility', (builder) => builder.utility(name, [{ input: worth, weight: 2 }]).action(Attack, { worth })],
  ])('%s keeps its score', (_, add) => {
    expect(stepsWith(add, 1, { It: true })).toEqual(['It.start', 'It.update', 'It.end(success)']);
    expect(stepsWith(add, 0.25, { It: true })).toEqual(['Rest.start', 'Rest.update']);
  });

  it.each([
    ['a guard', (builder) => builder.guard(Sees, { name, worth }).idle({ name: 'Child' })],
    ['a service', (builder) => builder.service(Scan, { name, worth }).idle({ name: 'Child' })],
  ])('%s keeps its score and its child', (_, add) => {
    expect([1, 0.25].map((value) => stepsWith(add, value, { It: true })[0])).toEqual(['Child.start', 'Rest.start']);
  });
});

it('keeps a priority that is given below the replaced task, which cannot be waited for', () => {
  const builder = new TreeBuilder('T').prioritySelector().idle({ priority: 1 });
  const definition = builder.inverter({ name }).idle({ name: 'Below', priority: 2 }).end().build();
  const { runUntil } = testTree(definition, { replace: { It: 'running' } });
  expect(runUntil('It')).toBe(1);
  expect(() => runUntil('Below')).toThrow('inside one that has been replaced');
});

describe('abort rules', () => {
  /** How often the action "Work" starts in four ticks. `before` is called before each. */
  function starts(builder, script, before = () => {}) {
    const { tick, trace, blackboard } = testTree(builder.build(), { replace: { It: script } });
    for (let count = 0; count < 4; count++) {
      before(blackboard, count);
      tick(0.1);
    }
    return ['Work.start', 'Work.abort'].map((step) => trace.filter((each) => each === step).length);
  }
  const watching = (add) =>
    add(new TreeBuilder('T').selector().sequence({ abort: 'both' }))
      .idle({ name: 'Work' })
      .end()
      .idle()
      .end();

  it('does not abort for an event that is used up, and starts again for the next', () => {
    const flinch = () => watching((builder) => builder.hasReceivedEvent('hit', { name }));
    expect(starts(flinch(), [false, true, false])).toEqual([1, 0]);
    expect(starts(flinch(), [false, true, true, false])).toEqual([2, 1]);
  });

  it('does not ask a chance again', () => {
    expect(
      starts(
        watching((builder) => builder.chance(0.5, { name })),
        [true, false],
      ),
    ).toEqual([1, 0]);
  });

  it('restarts on a change of the variable of a blackboard guard', () => {
    const guard = new TreeBuilder('T').blackboardGuard(worth, 'isSet', { name, abort: 'self', restartOnChange: true });
    const change = (blackboard, count) => blackboard.set(worth, count >> 1);
    expect(starts(guard.idle({ name: 'Work' }), true, change)).toEqual([2, 1]);
  });

  it('aborts for a cooldown that is never seen closed', () => {
    const builder = new TreeBuilder('T').selector().cooldown(0, { name, abort: 'lowerPriority' });
    expect(
      starts(
        builder
          .condition('No', () => false)
          .idle({ name: 'Work' })
          .end(),
        true,
      ),
    ).toEqual([4, 3]);
  });
});

it("keeps the interval of a service's class", () => {
  class Slow extends Service {
    interval = param(1);
    onService = needsTheGame;
  }
  let calls = 0;
  const { tick } = testTree(new TreeBuilder('T').service(Slow).idle().build(), {
    replace: { Slow: () => ++calls > 0 },
  });
  [0, 0.5, 0.5].forEach((seconds) => tick(seconds));
  expect(calls).toBe(2);
});

it('sets the globals among its variables', () => {
  const night = variable('night', false, { scope: 'global' });
  const { manager } = testTree(new TreeBuilder('T').declare(night).idle().build(), { variables: { night: true } });
  expect(manager.globals.get(night)).toBe(true);
});
