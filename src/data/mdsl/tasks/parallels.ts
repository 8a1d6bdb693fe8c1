import type { TaskStatus } from '../../../runtime/common/status';
import { CompositeNode, metaOf } from './node';

/** Runs every unfinished child and only then judges, whereas the built-in parallel stops at the child that decides. */
abstract class Together extends CompositeNode {
  private results: TaskStatus[] = [];

  override canRunParallelChildren(): boolean {
    return true;
  }

  protected override begin(): void {
    this.results.length = 0;
  }

  protected override work(): TaskStatus {
    const { results } = this;
    for (let index = 0; index < this.childCount; index++) {
      if ((results[index] ?? 'running') === 'running') results[index] = this.runChild(index);
    }
    return this.judge(results);
  }

  protected abstract judge(results: readonly TaskStatus[]): TaskStatus;
}

export class MdslParallel extends Together {
  static readonly meta = metaOf('parallel', 'Runs all children. Fails if one fails, and succeeds when all have.');

  protected override judge(results: readonly TaskStatus[]): TaskStatus {
    if (results.includes('failure')) return 'failure';
    return results.includes('running') ? 'running' : 'success';
  }
}

export class MdslRace extends Together {
  static readonly meta = metaOf('race', 'Runs all children. Succeeds if one succeeds, and fails when all have.');

  protected override judge(results: readonly TaskStatus[]): TaskStatus {
    if (results.includes('success')) return 'success';
    return results.includes('running') ? 'running' : 'failure';
  }
}

export class MdslAll extends Together {
  static readonly meta = metaOf('all', 'Runs all children to their end, and succeeds if any did.');

  protected override judge(results: readonly TaskStatus[]): TaskStatus {
    if (results.includes('running')) return 'running';
    return results.includes('success') ? 'success' : 'failure';
  }
}
