import b3 from 'behavior3js';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { BehaviorManager } from 'ticktree';
import { importBehavior3, loadTree, saveTree } from 'ticktree/data';
import { node, treeOf } from './files';

const TICKS = 25;
const STATUSES = [undefined, 'success', 'failure', 'running'];

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['Date'] });
  vi.stubGlobal('b3', b3);
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

function agentWith(log) {
  const calls = {};
  return {
    act({ key, script }) {
      log.push(key);
      calls[key] = (calls[key] ?? -1) + 1;
      return script[calls[key] % script.length];
    },
  };
}

const Act = b3.Class(b3.Action, {
  tick(tick) {
    return tick.target.act(this.properties);
  },
});

/** `repairs` closes the nodes that behavior3js leaves open by mistake when one running branch replaces another. */
function theirs(file, repairs) {
  const log = [];
  const agent = agentWith(log);
  const tree = new b3.BehaviorTree();
  const blackboard = new b3.Blackboard();
  tree.load(file, { act: Act });
  for (let tick = 0; tick < TICKS; tick++) {
    vi.advanceTimersByTime(100);
    const status = tree.tick(agent, blackboard);
    log.push(STATUSES[status]);
    if (!repairs) continue;
    const open = new Set(status === b3.RUNNING ? blackboard.get('openNodes', tree.id).map(({ id }) => id) : []);
    for (const id in file.nodes) if (!open.has(id)) blackboard.set('isOpen', false, tree.id, id);
  }
  return log;
}

function ours(definition, executionsPerTick) {
  const log = [];
  const manager = new BehaviorManager({ executionsPerTick });
  // With a larger budget, an automatic restart would come in the same tick.
  const tree = manager.spawn(definition, agentWith(log), executionsPerTick > 1 ? { restartWhenComplete: false } : {});
  for (let tick = 0; tick < TICKS; tick++) {
    tree.start();
    manager.update(0.1);
    log.push(tree.status);
  }
  return log;
}

const milliseconds = fc.constantFrom(50, 100, 200, 350);
const leaf = fc.oneof(
  {
    weight: 6,
    arbitrary: fc
      .tuple(fc.nat(999), fc.array(fc.constantFrom(1, 2, 3), { minLength: 1, maxLength: 5 }))
      .map(([key, script]) => node('act', { key, script })),
  },
  fc.constantFrom('Succeeder', 'Failer', 'Runner', 'Wait').map((name) => node(name)),
  milliseconds.map((milliseconds) => node('Wait', { milliseconds })),
);
const composite = fc.constantFrom('Sequence', 'Priority', 'MemSequence', 'MemPriority');
const inverter = fc.constant(['Inverter', {}]);
const maxTime = milliseconds.map((maxTime) => ['MaxTime', { maxTime }]);
const loop = fc.tuple(
  fc.constantFrom('Repeater', 'RepeatUntilFailure', 'RepeatUntilSuccess'),
  fc.record({ maxLoop: fc.integer({ min: 1, max: 3 }) }),
);

function trees(composites, decorators, depth = 4) {
  if (depth === 0) return leaf;
  const child = trees(composites, decorators, depth - 1);
  return fc.oneof(
    leaf,
    {
      weight: 3,
      arbitrary: fc
        .tuple(composites, fc.array(child, { maxLength: 3 }))
        .map(([name, children]) => node(name, {}, ...children)),
    },
    {
      weight: 2,
      arbitrary: fc.tuple(decorators, child).map(([[name, properties], only]) => node(name, properties, only)),
    },
  );
}

function compare(roots, { repairs, budget = 1, through = (definition) => definition }) {
  const same = (root) => {
    const file = treeOf(root);
    expect(ours(through(importBehavior3(file)), budget)).toEqual(theirs(file, repairs));
  };
  fc.assert(fc.property(roots, same), { seed: 3, numRuns: 400 });
}

const memory = fc.constantFrom('MemSequence', 'MemPriority');

test('trees with no interruption run as in behavior3js', () => {
  compare(trees(memory, inverter), { repairs: false });
});

test('trees that restart run as in behavior3js, once it closes what was interrupted', () => {
  compare(trees(composite, inverter), { repairs: true });
});

test('loops run as in behavior3js, given the budget', () => {
  compare(trees(composite, fc.oneof(inverter, loop)), { repairs: true, budget: 1000 });
});

test('MaxTime runs as in behavior3js, once it closes what was interrupted', () => {
  // Over a leaf, since behavior3js loses track of its open nodes when a whole branch is cut off.
  compare(
    fc.tuple(maxTime, leaf).map(([[name, properties], only]) => node(name, properties, only)),
    { repairs: true },
  );
});

test('a tree runs the same after it is saved and loaded', () => {
  compare(trees(composite, inverter, 3), { repairs: true, through: (definition) => loadTree(saveTree(definition)) });
});
