// A watched conditional that is not polled is only asked again when one of its variables changes. Between a save and a
// load nobody tells it, so the snapshot notes their values, and the restore compares them.
import type { Cell } from '../../runtime/blackboard/cell';
import { outermostOf } from '../../runtime/engine/embedded-tree';
import type { Node } from '../../runtime/engine/program/node';
import type { Runner } from '../../runtime/engine/state/runner';
import { textOf } from '../migration/identity';

/** An object is only noted as being one. */
export function inputsOf(runner: Runner, node: Node): string {
  const inputs = node.params.variables.filter(({ field }) => field.use !== 'output');
  return inputs.map(({ slot }) => textOf((runner.slots[slot] as Cell).value, 0)).join();
}

/** Whether an input is an object in a shared variable. One tree's snapshot cannot tell if that is still the same object. */
export function readsSharedObject(runner: Runner, node: Node): boolean {
  return node.params.variables.some(({ slot }) => {
    const cell = runner.slots[slot] as Cell;
    return Object(cell.value) === cell.value && outermostOf(runner).blackboard.cells.get(cell.key!.name) !== cell;
  });
}
