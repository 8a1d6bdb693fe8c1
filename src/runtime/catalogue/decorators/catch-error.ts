import { Decorator } from '../../base-tasks/decorator';
import type { TaskStatus } from '../../common/status';
import { param } from '../../definition/param';
import { CATCH } from '../../definition/private-hooks';
import { builtIn, type TaskMeta } from '../../definition/task-class';

/**
 * Passes on its child's result. An error below it aborts the child and fails this task, in place of halting the tree.
 * `store` gets the error's message, since text can be saved and an error cannot.
 */
export class CatchError extends Decorator {
  static override readonly meta: TaskMeta = builtIn('catchError');

  store = param.output<string>();

  /** What a child throws in a run unwinds no further than `runChild`, so this task can fail in the same tick. */
  override onUpdate(): TaskStatus {
    this.allowSleep();
    return this.runChild(0);
  }

  /** @internal */
  [CATCH](error: Error): void {
    this.interrupt(false);
    this.store.value = error.message;
  }
}
