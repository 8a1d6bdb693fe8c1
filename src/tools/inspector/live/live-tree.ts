import type { LiveVariable } from '../../../debug/remote/protocol';
import { variablesOf } from '../../../debug/remote/variables';
import { parseValue } from '../../../debug/view/typed-value';
import { RUNNER, type BaseTree } from '../../../runtime/manager/base-tree';
import type { VariableRow } from '../../ui/blackboard-panel';

/** The selected tree of a running game, as it is now. */
export interface LiveTree {
  /** No other tree of this page has the same. */
  readonly key: number;
  readonly isDestroyed: boolean;
  variables(): VariableRow[];
  /** These two are left out if the game cannot be changed. */
  readonly set?: (name: string, value: unknown) => void;
  readonly send?: (name: string, args: unknown[]) => void;
}

/** Stands for a value that cannot be typed, such as an instance of the game's own class. */
const OPAQUE = Symbol('opaque');

export function rowOf({ typed, ...row }: LiveVariable): VariableRow {
  try {
    return { ...row, value: typed === undefined ? OPAQUE : parseValue(typed) };
  } catch {
    return { ...row, value: OPAQUE };
  }
}

/** For a tree that the page itself runs. */
export function liveTreeOf(tree: BaseTree): LiveTree {
  return {
    key: tree[RUNNER].serial,
    isDestroyed: tree.state === 'destroyed',
    variables: () => variablesOf(tree).map(rowOf),
    set: (name, value) => tree.blackboard.set(name, value),
    send: (name, args) => tree.send(name, ...args),
  };
}
