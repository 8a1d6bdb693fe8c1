import { Composite } from '../../base-tasks/composite';
import type { TaskStatus } from '../../common/status';
import { param } from '../../definition/param';
import { builtIn, type TaskMeta } from '../../definition/task-class';

/**
 * A sequence that, after an abort, goes on from the child that was running. With `resumeAfterFailure`, it also goes on
 * from a child that failed. It keeps its place until it ends in another way, or its tree is started again.
 */
export class ResumingSequence extends Composite {
  static override readonly meta: TaskMeta = builtIn('resumingSequence');

  resumeAfterFailure = param(false);
  private position = 0;

  override onBehaviorStart(): void {
    this.position = 0;
  }

  override onConditionalAbort(index: number): void {
    this.position = index;
  }

  override canExecute(): boolean {
    return this.position < this.childCount && this.lastChildStatus !== 'failure';
  }

  override currentChildIndex(): number {
    return this.position;
  }

  override onChildExecuted(status: TaskStatus, index: number): void {
    this.position = status === 'success' ? index + 1 : index;
  }

  override onEnd(status: TaskStatus): void {
    const resumes = status === 'inactive' || (status === 'failure' && this.resumeAfterFailure.value);
    if (!resumes || this.position >= this.childCount) this.position = 0;
  }
}
