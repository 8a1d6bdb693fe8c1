import { Decorator } from '../../runtime/base-tasks/decorator';
import { param } from '../../runtime/definition/param';
import { builtIn, type TaskMeta } from '../../runtime/definition/task-class';

/** Lets its child finish `maxLoop` times, and fails from then on. Aborted runs do not count. The count lasts for the life of the tree. */
export class Limiter extends Decorator {
  static override readonly meta: TaskMeta = builtIn({
    type: 'behavior3.limiter',
    category: 'behavior3',
    description: 'Fails once its child has finished maxLoop times.',
  });

  maxLoop = param.required<number>({ type: 'count' });
  private completions = 0;

  override canExecute(): boolean {
    return this.lastChildStatus === 'inactive' && this.completions < this.maxLoop.value;
  }

  override onChildExecuted(): void {
    this.completions++;
  }

  override onReset(): void {
    this.completions = 0;
  }
}
