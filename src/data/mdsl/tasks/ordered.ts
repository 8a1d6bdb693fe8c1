import type { TaskResult, TaskStatus } from '../../../runtime/common/status';
import { CompositeNode, metaOf } from './node';

/** Runs its children in order, resuming at the running one, for as long as they give one result. */
abstract class Ordered extends CompositeNode {
  private current = 0;

  protected override begin(): void {
    this.current = 0;
  }

  protected runWhile(goesOn: TaskResult): TaskStatus {
    for (; this.current < this.childCount; this.current++) {
      const status = this.runChild(this.current);
      if (status !== goesOn) return status;
    }
    return goesOn;
  }
}

export class MdslSequence extends Ordered {
  static readonly meta = metaOf('sequence', 'A sequence with guards and callbacks.');

  protected override work(): TaskStatus {
    return this.runWhile('success');
  }
}

export class MdslSelector extends Ordered {
  static readonly meta = metaOf('selector', 'A selector with guards and callbacks.');

  protected override work(): TaskStatus {
    return this.runWhile('failure');
  }
}
