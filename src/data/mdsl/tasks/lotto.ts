import type { TaskStatus } from '../../../runtime/common/status';
import { param } from '../../../runtime/definition/param';
import { CompositeNode, metaOf } from './node';

/** Draws one child in its first update, and ends with its result. A weight of 0 counts as 1. */
export class MdslLotto extends CompositeNode {
  static readonly meta = metaOf('lotto', 'Runs one child, drawn by weight.');

  weights = param<readonly number[] | undefined>(undefined);
  private drawn = 0;

  protected override begin(): void {
    let total = 0;
    for (let index = 0; index < this.childCount; index++) total += this.weightOf(index);
    let left = this.random() * total;
    for (this.drawn = 0; this.drawn < this.childCount - 1; this.drawn++) {
      left -= this.weightOf(this.drawn);
      if (left < 0) break;
    }
  }

  protected override work(): TaskStatus {
    return this.runChild(this.drawn);
  }

  private weightOf(index: number): number {
    return this.weights.value?.[this.childInfo(index).place] || 1;
  }
}
