// Fields that `for…in` does not list: those with a symbol for a key, and those that are not enumerable.
import type { Node } from '../../runtime/engine/program/node';
import type { Program } from '../../runtime/engine/program/program';
import type { Runner } from '../../runtime/engine/state/runner';
import { instanceOf } from '../../runtime/engine/state/task-state';

export type HiddenKeys = readonly (string | symbol)[];

/** Those that can be written, and are not the library's own. */
export function hiddenKeysOf(object: object): HiddenKeys {
  if (ArrayBuffer.isView(object)) return [];
  const keys = Array.isArray(object) ? Object.getOwnPropertySymbols(object) : Reflect.ownKeys(object);
  return keys.filter((key) => {
    const { writable, enumerable } = Object.getOwnPropertyDescriptor(object, key)!;
    return writable && (typeof key === 'string' ? !enumerable : !Symbol.keyFor(key)?.startsWith('ticktree.'));
  });
}

type TaskKeys = readonly (readonly [node: Node, keys: HiddenKeys])[];

const known = new WeakMap<Program, TaskKeys>();

/** The tasks of a tree that have such fields, and do not save themselves. Looking is slow, so one agent answers for all. */
export function hiddenTaskKeysOf(runner: Runner): TaskKeys {
  return known.get(runner.program) ?? findTaskKeys(runner);
}

function findTaskKeys(runner: Runner): TaskKeys {
  const found = runner.program.instanced
    .filter(({ facts, overrides }) => !facts.isBuiltIn && !overrides.onSave)
    .map((node) => [node, hiddenKeysOf(instanceOf(runner, node))] as const)
    .filter(([, keys]) => keys.length > 0);
  known.set(runner.program, found);
  return found;
}
