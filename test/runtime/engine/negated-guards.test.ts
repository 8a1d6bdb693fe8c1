import { describe, expect, it } from 'vitest';
import { BehaviorManager, Conditional, param, TreeBuilder, variable } from 'ticktree';
import { loadTree, saveTree, TaskRegistry } from 'ticktree/data';
import { explain, loadRecording, record, saveRecording, toOutline } from 'ticktree/debug';

const alarm = variable('alarm', false);
const hearsAlarm = (_, context) => context.get(alarm);

class Hears extends Conditional {
  static meta = { type: 'hears' };
  onUpdate() {
    return this.blackboard.get(alarm) ? 'success' : 'failure';
  }
}
class HearsEachTime extends Hears {
  static meta = { type: 'hearsEachTime' };
  abortsOn = 'success' as const;
}
class OwnNegate extends Conditional {
  static meta = { type: 'ownNegate' };
  negate = param(false);
  onUpdate() {
    return this.blackboard.get(alarm) !== this.negate.value;
  }
}
const registry = new TaskRegistry().add({
  hears: Hears,
  hearsEachTime: HearsEachTime,
  hearsAlarm,
});

const GUARDS = {
  function: (builder, options) => builder.guard('Hears', hearsAlarm, options),
  class: (builder, options) => builder.guard(Hears, options),
  'class that aborts on each success': (builder, options) => builder.guard(HearsEachTime, options),
  blackboardGuard: (builder, options) => builder.blackboardGuard(alarm, '==', true, options),
};

function treeOf(guard, options) {
  const builder = new TreeBuilder('T').declare(alarm).selector();
  return guard(builder, options).wait(10, { id: 'rest' }).idle({ id: 'flee' }).end().build();
}

function play(definition) {
  const manager = new BehaviorManager();
  const recorder = record(manager);
  const tree = manager.spawn(definition);
  const step = (value?) => {
    if (value !== undefined) tree.blackboard.set(alarm, value);
    manager.update(1);
    return runningIn(tree);
  };
  return { manager, recorder, tree, step };
}
const runningIn = (tree) => ['rest', 'flee'].find((id) => tree.statusOf(id) === 'running');

describe.each(Object.entries(GUARDS))('a negated %s', (_, guard) => {
  it.each([
    ['none', 'rest rest rest', 'flee flee flee'],
    ['self', 'rest flee flee', 'flee flee flee'],
    ['lowerPriority', 'rest rest rest', 'flee rest rest'],
    ['both', 'rest flee rest', 'flee rest flee'],
  ])('aborts by the negated answer, with %s', (abort, fromFalse, fromTrue) => {
    const definition = treeOf(guard, { abort, negate: true });
    const run = (values) => values.map(play(definition).step).join(' ');
    expect([run([false, true, false]), run([true, false, true])]).toEqual([fromFalse, fromTrue]);
  });

  it('does not restart its branch while nothing changes', () => {
    const { step, tree } = play(treeOf(guard, { abort: 'both', negate: true }));
    for (let tick = 0; tick < 12; tick++) step();
    expect(tree.status).toBe('success');
  });

  it('goes through a file, with and without its code', async () => {
    const text = saveTree(treeOf(guard, { abort: 'both', negate: true }), { registry });
    const { step } = play(await loadTree(text, { registry }));
    expect([step(false), step(true)]).toEqual(['rest', 'flee']);
    expect(saveTree(await loadTree(text, { unknown: 'keep' }))).toBe(text);
  });

  it('is asked again once a swap or a restore has changed the option', () => {
    const { manager, step, tree } = play(treeOf(guard, { abort: 'both' }));
    const next = treeOf(guard, { abort: 'both', negate: true });
    expect(step()).toBe('flee');
    const copy = manager.restore(tree.snapshot(), next, undefined);
    tree.swap(next);
    expect([step(), runningIn(copy)]).toEqual(['rest', 'rest']);
  });
});

it.each([
  ['success', 1],
  ['open', 3],
])('a negated guard that aborts on %s starts its child %i times in three ticks', (abortsOn, expected) => {
  class Never extends Conditional {
    abortsOn = abortsOn as never;
    onUpdate() {
      return false;
    }
  }
  let starts = 0;
  const builder = new TreeBuilder('T').guard(Never, { abort: 'self', negate: true }).sequence();
  const { manager } = play(
    builder
      .do('Count', () => void starts++)
      .idle()
      .end()
      .build(),
  );
  for (let tick = 0; tick < 3; tick++) manager.update(1);
  expect(starts).toBe(expected);
});

it('restarts on a new value that passes the negated test', () => {
  const level = variable('level', 1);
  const options = { abort: 'self', negate: true, restartOnChange: true } as const;
  let starts = 0;
  const builder = new TreeBuilder('T').blackboardGuard(level, '>', 5, options).sequence();
  const { manager, tree } = play(
    builder
      .do('Count', () => starts++)
      .idle()
      .end()
      .build(),
  );
  for (const value of [1, 1, 2, 9]) {
    tree.blackboard.set(level, value);
    manager.update(1);
  }
  expect([starts, tree.status]).toEqual([2, 'failure']);
});

it('shows in outlines and explanations, also from a recording file', async () => {
  const definition = treeOf(GUARDS.function, { abort: 'self', negate: true });
  const { step, recorder, tree } = play(definition);
  step(false);
  step(true);
  expect(toOutline(definition)).toContain('negate=true');
  expect(explain(recorder, tree, 'rest').text).toContain('by "not Hears", which turned false');
  const recording = await loadRecording(saveRecording(recorder));
  expect(explain(recording, recording.trees[0], 'rest').text).toContain('by "not Hears"');
});

it('refuses what cannot be negated', async () => {
  expect(() => treeOf(GUARDS.class, { negate: 'yes' })).toThrow('"negate" must be');
  expect(() => treeOf(GUARDS.class, { negat: true })).toThrow('Did you mean "negate"?');
  expect(() => new TreeBuilder('T').condition(Hears, { negate: true } as never).build()).toThrow('Only guards');
  const promised = treeOf((builder, options) => builder.guard('Late', async () => true, options), { negate: true });
  expect(() => play(promised).step()).toThrow('returned a promise');
});

describe('a class with a param called negate', () => {
  class Renamed extends Conditional {
    negated = param(false);
    onUpdate() {
      return this.negated.value;
    }
  }
  const fileWith = (params) =>
    JSON.stringify({ format: 'ticktree', version: 1, name: 'T', root: { type: 'own', kind: 'conditional', params } });
  const registryOf = (Class) => new TaskRegistry().add('own', Class);

  it('is refused, with the name to give it', () => {
    expect(() => treeOf((builder) => builder.guard(OwnNegate), {})).toThrow('Rename it to "negated"');
    expect(() => loadTree(fileWith({ negate: true }), { registry: registryOf(OwnNegate) })).toThrow(
      'Rename it to "negated"',
    );
  });

  it('gets the values of its stored files once it is renamed', () => {
    const [registry, warnings] = [registryOf(Renamed), []];
    const definition = loadTree(fileWith({ negate: true }), {
      registry,
      onWarning: (each) => warnings.push(each.message),
    });
    const { tree, manager } = play(definition);
    manager.update(1);
    expect([tree.status, warnings]).toEqual(['success', [expect.stringContaining('is read as "negated"')]]);
    expect(JSON.parse(saveTree(definition, { registry })).root.params).toEqual({ negated: true });
    expect(() => loadTree(fileWith({ negate: true, negated: false }), { registry })).toThrow('no param "negate"');
  });

  it('has files that open and save unchanged without the class', () => {
    const definition = loadTree(fileWith({ negate: 'always' }), { unknown: 'keep', onWarning: () => {} });
    expect(JSON.parse(saveTree(definition)).root.params).toEqual({ negate: 'always' });
  });
});
