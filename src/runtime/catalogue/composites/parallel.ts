import { isVariable } from '../../blackboard/variable';
import type { TaskStatus } from '../../common/status';
import { mustBe } from '../../common/text';
import { param } from '../../definition/param';
import { builtIn, type TaskMeta } from '../../definition/task-class';
import { Concurrent } from './concurrent';

/** How many of a parallel's children must give a result. */
export type Quorum = 'one' | 'all' | number;

/**
 * Runs its unfinished children in order. Ends as soon as `succeed` of them have succeeded or `fail` have failed,
 * without starting later ones; success is tested first. Fails if all have finished and neither count is reached.
 * Both counts are read at the start.
 */
export class Parallel extends Concurrent {
  static override readonly meta: TaskMeta = builtIn('parallel');

  succeed = param<Quorum>('all', { type: 'any' });
  fail = param<Quorum>('one', { type: 'any' });
  private successesNeeded = 0;
  private failuresNeeded = 0;

  static override validate({ succeed = 1, fail = 1 }: Readonly<Record<string, unknown>>): string | undefined {
    return (
      quorumProblem('succeed', isVariable(succeed) ? 1 : succeed) ?? quorumProblem('fail', isVariable(fail) ? 1 : fail)
    );
  }

  override onStart(): void {
    super.onStart();
    this.successesNeeded = countOf('succeed', this.succeed.value, this.childCount);
    this.failuresNeeded = countOf('fail', this.fail.value, this.childCount);
  }

  override onUpdate(): TaskStatus {
    this.allowSleep();
    return this.runUntil(this.successesNeeded, this.failuresNeeded);
  }
}

function countOf(name: string, quorum: Quorum, childCount: number): number {
  const problem = quorumProblem(name, quorum);
  if (problem) throw new RangeError(problem);
  return quorum === 'all' ? childCount : quorum === 'one' ? 1 : quorum;
}

function quorumProblem(name: string, quorum: unknown): string | undefined {
  if (quorum === 'one' || quorum === 'all' || (Number.isInteger(quorum) && (quorum as number) > 0)) return undefined;
  return mustBe(name, '"one", "all" or a whole number from 1', quorum);
}
