import { Action } from '../../base-tasks/action';
import { isVariable } from '../../blackboard/variable';
import { copyPlain } from '../../common/plain-data';
import type { TaskStatus } from '../../common/status';
import { param } from '../../definition/param';
import { builtIn, type TaskMeta } from '../../definition/task-class';

/** Sets a variable to a constant or to another variable's value, and succeeds. A constant array or plain object is copied. */
export class SetVariable extends Action {
  static override readonly meta: TaskMeta = builtIn('setVariable');
  static override readonly stateless = true;

  variable = param.inOut<unknown>();
  value = param<unknown>(undefined);

  override onUpdate(): TaskStatus {
    const { value } = this.value;
    this.variable.value = isVariable(this.taskInfo.spec.options.value) ? value : copyPlain(value);
    return 'success';
  }
}
