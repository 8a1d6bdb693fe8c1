import type { TaskResult, TaskStatus } from '../../../runtime/common/status';
import { param } from '../../../runtime/definition/param';
import { DecoratorNode, metaOf } from './node';
import { draw, type Range } from './range';

/** Takes at most one lap a tick. Unlike the built-in loops, it ends in the tick after its last lap. */
abstract class Loop extends DecoratorNode {
  protected lapsLeft = 0;

  protected lap(goesOn: TaskResult): TaskStatus {
    if (this.lapsLeft === 0) return goesOn;
    // In mistreevous a loop is running before its child starts, so a guard that stops the first lap leads to `exit`.
    this.isUnderway = true;
    const status = this.runChild(0);
    if (status !== goesOn) return status;
    this.lapsLeft--;
    return 'running';
  }
}

export class MdslRepeat extends Loop {
  static readonly meta = metaOf('repeat', 'Repeats its child until it fails, or succeeds a tick after the last lap.');

  iterations = param<Range | undefined>(undefined);

  protected override begin(): void {
    this.lapsLeft = draw(this.iterations.value, this.random);
  }

  protected override work(): TaskStatus {
    return this.lap('success');
  }
}

export class MdslRetry extends Loop {
  static readonly meta = metaOf(
    'retry',
    'Repeats its child until it succeeds, or fails a tick after the last attempt.',
  );

  attempts = param<Range | undefined>(undefined);

  protected override begin(): void {
    this.lapsLeft = draw(this.attempts.value, this.random);
  }

  protected override work(): TaskStatus {
    return this.lap('failure');
  }
}
