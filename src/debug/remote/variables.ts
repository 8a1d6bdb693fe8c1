import { showValue } from '../view/shown-value';
import { RUNNER, type BaseTree } from '../../runtime/manager/base-tree';
import { toText } from '../view/typed-value';
import type { LiveVariable } from './protocol';

/** In characters. A longer value is shown, and cannot be edited. */
const LONGEST_TYPED = 50_000;

/** The variables that a tree can see. `blackboard.get` would make an unused one's cell, and run its factory. */
export function variablesOf(tree: BaseTree): LiveVariable[] {
  const { blackboard } = tree[RUNNER];
  const boards = [blackboard, ...tree.squads, blackboard.globals];
  const names = new Set(
    boards.flatMap(({ declared, cells }) => [...Array.from(declared.keys()), ...cells.entries().map(([name]) => name)]),
  );
  return Array.from(names).map((name) => {
    const home = blackboard.homeOf(name);
    const scope = home === blackboard ? undefined : home === blackboard.globals ? 'global' : 'squad';
    const cell = home.cells.get(name);
    const initial = (home.declared.get(name) ?? blackboard.declared.get(name))?.initial;
    if (!cell?.hasValue && typeof initial === 'function')
      return { name, scope, text: 'not made yet', typed: 'undefined' };
    const value = cell?.hasValue ? cell.value : initial;
    return { name, scope, text: showValue(value), typed: typedOf(value) };
  });
}

function typedOf(value: unknown): string | undefined {
  try {
    const typed = toText(value);
    return typed !== undefined && typed.length <= LONGEST_TYPED ? typed : undefined;
  } catch {
    // A revoked proxy, or one that refuses to be read.
    return undefined;
  }
}
