import { Action } from '../../base-tasks/action';
import type { TaskStatus } from '../../common/status';
import { param } from '../../definition/param';
import { builtIn, type TaskMeta } from '../../definition/task-class';

/** Negates a boolean variable, and succeeds. */
export class ToggleVariable extends Action {
  static override readonly meta: TaskMeta = builtIn('toggleVariable');
  static override readonly stateless = true;

  variable = param.inOut<boolean>();

  override onUpdate(): TaskStatus {
    this.variable.value = !this.variable.value;
    return 'success';
  }
}
