// What a swap does to variables: those that are still tuning follow the new definition.
import type { Blackboard } from '../../runtime/blackboard/blackboard';
import { Source } from '../../runtime/blackboard/cell';
import { initialValueOf, type VariableKey } from '../../runtime/blackboard/variable';
import { brandOf } from '../../runtime/common/brand';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import type { Runner } from '../../runtime/engine/state/runner';
import { follow, followAtNextUse } from '../migration/variables';
import { keysOf, type Keys } from '../state/summary';
import { isFrom, isTuning } from '../values/tuning';

type Successors = ReadonlyMap<AnyDefinition, AnyDefinition>;

/**
 * For an outermost tree. `before` are the keys that it had. Returns the `successors` with those that only show now, since a
 * variable's function makes them.
 */
export function followVariables(runner: Runner, before: Keys, successors: Successors): Successors {
  const keys = keysOf(runner);
  if (keys.size === 0 && !runner.variables) return successors;
  let all = successors;
  const { blackboard } = runner;
  keys.forEach((key, name) => {
    const home = blackboard.homeOf(key);
    if (home !== blackboard) return followShared(home, before.get(name), key);
    const cell = blackboard.cells.get(name);
    if (!cell?.key) return;
    const old = cell.value as AnyDefinition;
    follow(cell, cell.key, key);
    const next = cell.value as AnyDefinition;
    if (next !== old && brandOf(old) === 'definition' && brandOf(next) === 'definition' && old.name === next.name)
      all = new Map(all).set(old, next);
  });
  for (const [name, cell] of blackboard.cells.entries()) if (!keys.has(name)) followAtNextUse(cell);
  if (successors.size > 0) replaceTrees(runner, successors);
  return all;
}

/** For a variable of a squad or a global one. Other trees may have other keys for it, so only a change from `old` counts. */
export function followShared(board: Blackboard, old: VariableKey | undefined, key: VariableKey): void {
  if (!old || old.initial === key.initial) return;
  // A squad's variable that nobody has used yet would start with the squad's own key, so it is made now.
  const cell = board.declared.get(key.name) === key ? board.cells.get(key.name) : board.find(key.name);
  if (cell && cell.key !== key && isTuning(cell) && isFrom(old, cell.value)) follow(cell, old, key);
}

/** Sets the variables that hold an old definition to the new one, so that later starts, resets and snapshots use that. */
export function replaceTrees({ blackboard }: Runner, successors: Successors): void {
  for (const [name, { key, value, source }] of blackboard.cells.entries()) {
    const { startingValues } = blackboard;
    // A reset must not bring the old definition back. A function is only called if it may have made that one.
    const isAsked = key && source === Source.Set && successors.has(value as AnyDefinition);
    const initial = source === Source.Initial ? value : isAsked ? initialValueOf(key) : key?.initial;
    const next = successors.get((startingValues?.has(name) ? startingValues.get(name) : initial) as AnyDefinition);
    if (next) blackboard.startingValues = new Map(startingValues).set(name, next);
  }
  for (const board of [blackboard, ...blackboard.squads, blackboard.globals]) replaceOn(board, successors);
}

export function replaceOn({ cells }: Blackboard, successors: Successors): void {
  for (const [, cell] of cells.entries()) {
    const next = successors.get(cell.value as AnyDefinition);
    if (next) cell.value = next;
  }
}
