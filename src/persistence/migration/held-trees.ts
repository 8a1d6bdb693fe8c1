// The definitions that a definition holds as values, such as a `$tree` that a variable starts with. They are its tuning:
// a load finds them in it, and a swap reloads them with it.
import { brandOf } from '../../runtime/common/brand';
import { reachOf } from '../../runtime/common/reach';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import { constantsOf } from '../state/summary';

/** Each definition with its place in the one that holds it. */
export type HeldTrees = ReadonlyMap<AnyDefinition, string>;

const known = new WeakMap<AnyDefinition, HeldTrees>();

/** At any depth. */
export function heldBy(definition: AnyDefinition): HeldTrees {
  if (known.has(definition)) return known.get(definition)!;
  const held = new Map<AnyDefinition, string>();
  known.set(definition, held);
  const add = (object: object, place: string): void => {
    const tree = object as AnyDefinition;
    if (brandOf(tree) !== 'definition' || held.has(tree)) return;
    held.set(tree, place);
    heldBy(tree).forEach((inner, other) => held.has(other) || held.set(other, `${place} ${inner}`));
  };
  for (const { name, initial } of definition.variables) {
    reachOf(initial).forEach((path, object) => add(object, JSON.stringify([name, ...path])));
  }
  constantsOf(definition).forEach(([index, ...path], object) => {
    const task = definition.tasks[Number(index)];
    // The tasks of a subtree are the tree's own.
    if (task && (task.kind !== 'subtree' || path[0] !== 'definition')) add(object, JSON.stringify([task.id, ...path]));
  });
  return held;
}

/** The tree in `holder` that takes over from one which had this name and place in an earlier version of it. */
export function successorIn(holder: AnyDefinition, name: string, place: string | undefined): AnyDefinition | undefined {
  const held = Array.from(heldBy(holder));
  const named = held.filter(([tree]) => tree.name === name);
  return ((named.length > 0 ? named : held).find(([, at]) => at === place) ?? named[0])?.[0];
}
