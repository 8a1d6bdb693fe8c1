// A watched conditional that is not polled observes the variables of its params, and is only asked again after a change.
import type { Cell } from '../blackboard/cell';
import { Subscription } from '../common/listeners';
import type { Node } from './program/node';
import { wake } from './sleep';
import type { Observer, Runner } from './state/runner';

class VariableObserver extends Subscription<unknown, unknown> implements Observer {
  constructor(
    private readonly runner: Runner,
    private readonly node: Node,
    readonly sibling: Observer | null,
  ) {
    super();
  }

  hear(): void {
    wake(this.runner, this.node);
  }
}

export function observe(runner: Runner, node: Node, cell: Cell): void {
  cell.audience.insert((runner.observers = new VariableObserver(runner, node, runner.observers)));
  // A listener that is in the middle of this variable's change has swapped the tree or changed its squads. A new observer would miss that change.
  if (cell.listeners!.calls > 0) wake(runner, node);
}

export function stopObserving(runner: Runner): void {
  for (let observer = runner.observers; observer !== null; observer = observer.sibling) observer.list?.remove(observer);
  runner.observers = null;
}
