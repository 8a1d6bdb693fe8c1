import { Composite } from '../../base-tasks/composite';
import type { TaskStatus } from '../../common/status';

/** The base of the parallel composites: each child runs to its end once, and the results are counted. Each run counts afresh. */
export abstract class Concurrent extends Composite {
  private results: TaskStatus[] = [];

  override canRunParallelChildren(): boolean {
    return true;
  }

  override onStart(): void {
    const { childCount } = this;
    // An array that grows by itself takes room for 17 elements.
    if (this.results.length < childCount) this.results = new Array(childCount);
    for (let index = 0; index < childCount; index++) this.results[index] = 'running';
  }

  /** Leaves a child out of this run, as if it had succeeded. */
  protected skip(index: number): void {
    this.results[index] = 'success';
  }

  /** Runs the unfinished children in order, until `successesNeeded` have succeeded or `failuresNeeded` have failed. */
  protected runUntil(successesNeeded: number, failuresNeeded: number): TaskStatus {
    const { results, childCount } = this;
    let successes = 0;
    let failures = 0;
    for (let index = 0; index < childCount; index++) {
      if (results[index] === 'success') successes++;
      else if (results[index] === 'failure') failures++;
    }
    for (let index = 0; index < childCount && successes < successesNeeded && failures < failuresNeeded; index++) {
      if (results[index] !== 'running') continue;
      const status = (results[index] = this.runChild(index));
      if (status === 'success') successes++;
      else if (status === 'failure') failures++;
    }
    if (successes >= successesNeeded) return 'success';
    return failures >= failuresNeeded || successes + failures === childCount ? 'failure' : 'running';
  }
}
