import { eventName } from '../../blackboard/event';
import { isVariable } from '../../blackboard/variable';
import { mustBe } from '../../common/text';
import { param } from '../../definition/param';
import { builtIn, type TaskMeta, type Options } from '../../definition/task-class';
import { readValue } from '../read-value';
import { addressedTrees, Addressing } from './addressing';

/** Sends an event to the addressed trees, or else to its own. Each argument is a constant or a variable. Fails if no tree is found. */
export class SendEvent extends Addressing {
  static override readonly meta: TaskMeta = builtIn('sendEvent');
  static override readonly stateless = true;

  event = param.required<{ readonly name: string } | string>({ type: 'event' });
  args = param<readonly unknown[]>([]);

  static override validate({ args = [] }: Options): string | undefined {
    return Array.isArray(args) || isVariable(args) ? undefined : mustBe('args', 'an array', args);
  }

  override onUpdate(): boolean {
    const name = eventName(this.event.value);
    const args = this.args.value.map((value) => readValue(this, value));
    const trees = addressedTrees(this) ?? [this.tree];
    for (const tree of trees) tree.send(name, ...args);
    return trees.length > 0;
  }
}
