import { describe, expect, it } from 'vitest';
import { BehaviorManager, bind, Composite, TreeBuilder, variable } from 'ticktree';
import { PickBest } from 'ticktree/core';
import { TaskRegistry } from 'ticktree/data';
import { testTree } from 'ticktree/testing';
import { roundTrip } from '../../../data/files/support';

const best = variable('best', null);
const itself = (candidate) => candidate;
const builder = () => new TreeBuilder('T', { restartWhenComplete: true });
const picking = (candidates, options) => builder().pickBest(candidates, best, options).build();

function picker(candidates, options, harnessOptions) {
  const { tick, blackboard } = testTree(picking(candidates, options), harnessOptions);
  return { blackboard, pick: () => (tick() === 'success' ? blackboard.get(best) : 'none') };
}
const pick = (...args) => picker(...args).pick();

describe('pickBest', () => {
  it.each([
    ['an array', [3, null, 0, 5]],
    ['a typed array', Uint32Array.of(3, 0, 5)],
    ['a set', new Set([3, 0, 5])],
    ['a variable', variable('list', [3, 0, 5])],
    ['a function', (agent, context) => [3, agent, context.world]],
  ])('takes its candidates from %s, and can choose 0', (_, candidates) => {
    expect(pick(candidates, { score: (id) => -id }, { agent: 0, world: 5 })).toBe(0);
  });

  it('declares the variables of its considerations, also when it is added as a class', () => {
    const considerations = [{ input: variable('hunger', 0), to: variable('most', 1) }];
    const { variables } = builder()
      .action(PickBest, { candidates: [1], store: best, considerations })
      .build();
    expect(variables.map(({ name }) => name)).toEqual(['best', 'hunger', 'most']);
  });

  it('takes an input that has reached equal bounds as 1', () => {
    expect(pick([-1, 0], { considerations: [{ input: itself, to: variable('mostMana', 0) }] })).toBe(0);
  });

  it('gives the score the candidate, the agent and the context', () => {
    const score = (id, agent, context) => -Math.abs(id - agent - context.world);
    expect(pick([1, 5, 9], { score }, { agent: 2, world: 4 })).toBe(5);
  });

  it('gives a tie to the earlier candidate, and scores only what passes the filter', () => {
    const scored = [];
    expect(pick([1, 2, 3], { filter: (id) => id > 1, score: (id) => (scored.push(id), 7) })).toBe(2);
    expect(scored).toEqual([2, 3]);
  });

  it.each([
    [[], {}],
    [variable('unset', null), {}],
    [[1], { filter: () => false }],
    [[1], { score: () => -Infinity }],
  ])('fails without a candidate, and clears its variable only if told to: %j', (candidates, options) => {
    const left = [false, true].map((clearOnFailure) => {
      const run = picker(candidates, { ...options, clearOnFailure }, { variables: { best: 'old' } });
      return [run.pick(), run.blackboard.get(best)];
    });
    expect(left).toEqual([
      ['none', 'old'],
      ['none', null],
    ]);
  });

  it('stays with its choice until a rival wins by more than the margin, or the choice drops out', () => {
    const scores = [1, 0];
    const run = picker([0, 1], { score: (id) => scores[id], margin: 0.5 });
    const picks = [0, 1.5, 1.75, 0.5, -Infinity].map((score) => ((scores[1] = score), run.pick()));
    expect(picks).toEqual([0, 0, 1, 1, 0]);
  });

  it('draws among the best few by its seed, unless the margin keeps its choice', () => {
    const draws = (seed, margin) => {
      const run = picker([4, 9, 1, 7, 8, 2], { score: itself, amongBest: 3, margin }, { seed });
      return Array.from({ length: 40 }, run.pick);
    };
    expect(new Set(draws(1))).toEqual(new Set([7, 8, 9]));
    expect(draws(1)).toEqual(draws(1));
    expect(draws(1)).not.toEqual(draws(2));
    expect(new Set(draws(1, 2)).size).toBe(1);
  });

  it.each([
    [true, 1, [2, 1, 0, null, null]],
    [2, 2, [2, 2, 1, 1, 0]],
  ])('with skipClaimed %s, spreads a crowd over the things', (skipClaimed, max, expected) => {
    const work = builder()
      .sequence()
      .pickBest([0, 1, 2], best, { score: itself, skipClaimed })
      .claim(best, { max })
      .idle()
      .end()
      .build();
    const manager = new BehaviorManager();
    const trees = expected.map((_, id) => manager.spawn(work, id));
    manager.update(1);
    expect(trees.map(({ blackboard }) => blackboard.get(best))).toEqual(expected);
  });

  it('is not disturbed by a pick inside its score, or by one that threw', () => {
    expect(() => pick([8, 9], { score: (id) => (id === 9 ? NaN : 99) })).toThrow(
      '"score" must return a number, not NaN',
    );
    expect(pick([3, 1, 2], { score: (id) => id + pick([50, 60], { score: itself }) })).toBe(3);
  });

  it.each([
    ['abc', {}, '"candidates" must be or give an array, not "abc"'],
    [[], { amongBest: 0 }, '"amongBest" 1 or more'],
    [[], { margin: -1 }, '"margin" must be 0 or more'],
    [[], { skipClaimed: 'yes' }, '"skipClaimed" must be'],
    [[], { score: 3 }, '"score" must be a function'],
  ])('refuses %j with %j', (candidates, options, message) => {
    expect(() => picking(candidates, options)).toThrow(message);
  });

  it('names what a function gave in place of an array', () => {
    expect(() => pick(async () => [])).toThrow(/T > pickBest: .*must be or give an array, not an object/);
  });
});

describe('considerations', () => {
  /** The score of a utility, as its parent reads it. */
  function scoreOf(considerations, agent) {
    let score;
    class Reader extends Composite {
      onUpdate() {
        score = this.childUtility(0);
        return true;
      }
    }
    testTree(builder().composite(Reader).utility('U', considerations).idle().end().build(), { agent }).tick();
    return score;
  }

  it.each([
    ['linear', [0, 0, 0.25, 1, 1]],
    ['quadratic', [0, 0, 0.0625, 1, 1]],
    ['squareRoot', [0, 0, 0.5, 1, 1]],
    ['smooth', [0, 0, 0.15625, 1, 1]],
    ['step', [0, 0, 0, 1, 1]],
    [
      [
        [0, 0],
        [0.5, 1],
        [1, 0.25],
      ],
      [0, 0, 0.5, 0.25, 0.25],
    ],
    [
      [
        [0.25, 1],
        [0.25, 3],
        [0.5, 2],
      ],
      [1, 1, 3, 2, 2],
    ],
  ])('scale, clamp and follow the curve %j', (curve, expected) => {
    const scores = [-Infinity, 10, 20, 50, 99].map((hp) => scoreOf([{ input: 'hp', from: 10, to: 50, curve }], { hp }));
    expect(scores).toEqual(expected);
  });

  it('add up by weight, and then multiply', () => {
    const half = variable('half', 0.5);
    const terms = [
      { input: (agent) => agent, from: 4, to: 0, weight: 3 },
      { input: variable('yes', true), weight: half },
    ];
    const factor = { input: half, multiplies: true };
    expect([terms, [factor, ...terms], [factor, factor], []].map((each) => scoreOf(each, 0))).toEqual([
      3.5, 1.75, 0.25, 0,
    ]);
  });

  it('veto a candidate, and read nothing more for it', () => {
    const read = [];
    const considerations = [
      { input: 'isOpen', multiplies: true },
      { input: ({ id }) => (read.push(id), 1), weight: -1 },
    ];
    const doors = [false, true].map((isOpen, id) => ({ id, isOpen }));
    expect([pick(doors, { considerations }), read]).toEqual([doors[1], [1]]);
    expect(scoreOf(considerations, doors[0])).toBe(0);
  });

  it('are added to the score', () => {
    expect(pick([1, 2, 3], { score: itself, considerations: [{ input: (id) => id === 2, weight: 1.5 }] })).toBe(2);
  });

  it('go through a file, and their variables can be set at a spawn and bound in a subtree', () => {
    const greed = variable('greed', 1);
    const inner = picking([0, 1], {
      considerations: [
        {
          input: itself,
          weight: greed,
          curve: [
            [0, 0],
            [1, 2],
          ],
        },
      ],
    });
    const registry = new TaskRegistry().add({ itself });
    const choice = (definition, variables) => {
      const { tick, blackboard } = testTree(roundTrip(definition, registry), { variables });
      return (tick(), blackboard.get('best'));
    };
    const outer = builder()
      .subtree(inner, { bind: [bind(greed, -1)] })
      .build();
    expect(inner.variables).toContain(greed);
    expect([choice(inner), choice(inner, { greed: -1 }), choice(outer)]).toEqual([1, 0, 0]);
  });

  it.each([
    [null, '"input" must be a function, a variable or the name of a property'],
    [{ input: 'a', wieght: 1 }, 'Did you mean "weight"?'],
    [{ input: 'a', from: 1 }, '"from" must differ from "to"'],
    [{ input: 'a', to: Infinity }, 'must be a finite number'],
    [{ input: 'a', curve: 'wavy' }, '"curve" must be one of "linear"'],
    [{ input: 'a', curve: [] }, '"curve" needs [x, y] points'],
    [
      {
        input: 'a',
        curve: [
          [0.5, 0],
          [0.2, 1],
        ],
      },
      '"curve" needs [x, y] points',
    ],
    [
      {
        input: 'a',
        curve: [
          [0, 0],
          [50, 1],
        ],
      },
      '"curve" needs [x, y] points',
    ],
    [{ input: 'a', multiplies: 1 }, '"multiplies" must be true or false'],
  ])('refuse %j', (faulty, message) => {
    const considerations = [{ input: 'a' }, faulty];
    for (const build of [
      () => picking([], { considerations }),
      () => builder().utility('U', considerations).idle().build(),
    ]) {
      expect(build).toThrow('Consideration 2: ');
      expect(build).toThrow(message);
    }
  });

  it.each([undefined, null, '3', NaN])('name an input that is %s', (hp) => {
    expect(() => scoreOf([{ input: 'hp', curve: 'step' }], { hp })).toThrow(/> U: .*Consideration 1 gives no number/);
  });
});

describe('a utility selector with an interval', () => {
  function needs(interval) {
    const agent = { a: 1, b: 0, reads: 0, isStuck: false };
    // prettier-ignore
    const definition = builder()
      .utilitySelector({ interval })
        .utility('a', (own) => (own.reads++, own.a)).action('A', ({ isStuck }) => isStuck ? 'failure' : 'running', { id: 'A' })
        .utility('b', [{ input: 'b', weight: 2 }]).idle({ id: 'B' })
      .end()
      .build();
    const { manager, tree } = testTree(definition, { agent });
    const step = (own = tree) => (own.manager.update(0.25), own.statusOf('A') === 'running' ? 'A' : 'B');
    return { agent, manager, tree, step };
  }

  it('scores only that often', () => {
    const { agent, step } = needs(1);
    step();
    agent.b = 1;
    expect([step(), step(), step(), step(), agent.reads]).toEqual(['A', 'A', 'A', 'B', 2]);
    agent.b = 0;
    expect([step(), step(), step(), step(), agent.reads]).toEqual(['B', 'B', 'B', 'A', 3]);
  });

  it('scores at once when its child fails', () => {
    const { agent, step } = needs(Infinity);
    step();
    agent.isStuck = true;
    expect(step()).toBe('B');
  });

  it('keeps its timer in a snapshot', () => {
    const { agent, tree, step } = needs(1);
    step();
    step();
    agent.b = 1;
    const copy = new BehaviorManager().restore(JSON.parse(JSON.stringify(tree.snapshot())), tree.definition, agent);
    expect([step(copy), step(copy), step(copy)]).toEqual(['A', 'A', 'B']);
  });
});
