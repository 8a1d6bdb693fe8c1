import { Composite } from '../../base-tasks/composite';
import type { TaskStatus } from '../../common/status';
import { param } from '../../definition/param';
import { builtIn, type TaskMeta } from '../../definition/task-class';

/**
 * Runs its first child, and repeats its second in the background meanwhile. The result is the first child's.
 * With `finish: 'delayed'` it waits for the background's current run, which it otherwise aborts.
 */
export class SimpleParallel extends Composite {
  static override readonly meta: TaskMeta = builtIn('simpleParallel');

  finish = param<'immediate' | 'delayed'>('immediate', { choices: ['immediate', 'delayed'] });
  private main: TaskStatus = 'running';

  override maxChildren(): number {
    return 2;
  }

  override canRunParallelChildren(): boolean {
    return true;
  }

  override onStart(): void {
    this.main = 'running';
  }

  override onUpdate(): TaskStatus {
    if (this.main === 'running') this.main = this.runChild(0);
    if (this.childCount === 1) return this.main;
    const isWanted = this.main === 'running' || (this.finish.value === 'delayed' && this.isChildRunning(1));
    return isWanted && this.runChild(1) === 'running' ? 'running' : this.main;
  }
}
