import { expect, it } from 'vitest';
import { BehaviorManager } from 'ticktree';
import { findWarnings, record } from 'ticktree/debug';
import { TreeDefinition } from '../../src/runtime/definition/tree-definition';
import { viewOf } from '../../src/debug/view/tree-view';
import { prospectsOf } from '../../src/debug/warnings/prospects';
import { randomFrom } from '../model/random';
import { alarm, mood } from '../properties/probes';
import { randomTree } from '../properties/random-tree';
import { SEEDS, Witness } from '../support/witness';

const derive = (definition, root) => TreeDefinition.from({ ...definition.source, root });

/** The root that a tree has once `spec` stands in place of `task`. */
function rootWith({ parent, place }, spec) {
  if (!parent) return spec;
  const { options, children } = parent.spec;
  const change =
    parent.kind === 'subtree'
      ? { options: { ...options, definition: derive(options.definition, spec) } }
      : { children: children.with(place, spec) };
  return rootWith(parent, { ...parent.spec, ...change });
}

function withOptions(definition, index, options) {
  const task = definition.tasks[index];
  return derive(definition, rootWith(task, { ...task.spec, options: { ...task.spec.options, ...options } }));
}

/** Trees of the whole catalogue, and trees that are dense in aborts. Some get a disabled task or an extreme number. */
function definitionFor(seed) {
  const { chance, pick } = randomFrom(~seed);
  const isDense = (maker, kind) =>
    maker.options?.abort || /^(worker|slowStopper|check|do|idle|chance|inverter|repeat|parallel)$/.test(kind);
  let { definition } = randomTree(seed, seed % 2 ? isDense : undefined);
  for (const { index, spec, parent, place } of definition.tasks) {
    const extreme = ['count', 'attempts', 'probability'].find((key) => key in spec.options);
    if (extreme && chance(0.4)) definition = withOptions(definition, index, { [extreme]: pick([0, 1, mood]) });
    const mayGo = place > 0 && !definition.tasks.some((task) => task.spec.taskClass.meta?.type === 'triggerInterrupt');
    if (parent && mayGo && chance(0.1)) definition = withOptions(definition, index, { disabled: true });
  }
  return definition;
}

function play(definition, seed) {
  const { chance, between } = randomFrom(seed);
  const agent = new Witness(seed);
  const manager = new BehaviorManager({ seed, executionsPerTick: between(1, 3), logger() {} });
  const recorder = record(manager);
  const tree = manager.spawn(definition, agent);
  for (let frame = 0; frame < 30; frame++) {
    if (chance(0.4)) agent.payDebts();
    if (chance(0.2)) tree.send(alarm);
    if (chance(0.3)) tree.blackboard.set(mood, between(0, 2));
    if (tree.state !== 'running') tree.start();
    manager.update(0.25);
  }
  return recorder.of(tree).entries.filter(({ type }) => type === 'start' || type === 'end' || type === 'abort');
}

it('no warning is false: the engine never starts an unreachable task, and runs the same without a useless abort type', () => {
  const seen = { unreachable: 0, nothingToWatch: 0, nothingToAbort: 0 };
  for (let seed = 0; seed < SEEDS.length * 5; seed++) {
    const definition = definitionFor(seed);
    const trace = play(definition, seed);
    const prospects = prospectsOf(viewOf(definition));
    // A recording also holds the tasks inside dynamic subtrees, of which a definition can say nothing.
    const ownIds = new Set(definition.tasks.map(({ id }) => id));
    const surprises = trace.filter(
      ({ type, task, status }) =>
        type === 'end' &&
        ownIds.has(task) &&
        !prospects[definition.task(task).index][status === 'success' ? 'succeeds' : 'fails'],
    );
    expect(surprises, `seed ${seed}`).toEqual([]);

    const started = new Set(trace.map(({ task }) => task));
    let without = definition;
    for (const { code, id, message } of findWarnings(definition)) {
      seen[code]++;
      expect(message).not.toMatch(/undefined|: \./);
      if (code === 'unreachable') expect(started.has(id), `seed ${seed}: ${id}: ${message}`).toBe(false);
      else without = withOptions(without, definition.task(id).index, { abort: 'none', restartOnChange: undefined });
    }
    if (without !== definition) expect(play(without, seed), `seed ${seed}`).toEqual(trace);
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(100);
}, 300_000);
