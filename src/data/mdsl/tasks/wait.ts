import type { TaskStatus } from '../../../runtime/common/status';
import { param } from '../../../runtime/definition/param';
import { ActionNode, metaOf } from './node';
import { draw, type Range } from './range';

/**
 * Succeeds after `duration` milliseconds, or never. Unlike the built-in wait, it counts the time of the tick in which it
 * starts and allows nothing for rounding, so that it ends in the same tick as in mistreevous.
 */
export class MdslWait extends ActionNode {
  static readonly meta = metaOf('wait', 'Waits for a number of milliseconds, counting the tick in which it starts.');

  duration = param<Range | undefined>(undefined);
  private target = 0;
  private waited = 0;

  protected override begin(): void {
    this.target = draw(this.duration.value, this.random);
    this.waited = 0;
  }

  protected override work(): TaskStatus {
    this.waited += this.deltaTime * 1000;
    return this.waited >= this.target ? 'success' : 'running';
  }
}
