import { Composite } from '../../base-tasks/composite';

/**
 * A sequence or selector that chooses the order of its children at each start. When a conditional abort
 * leads back into it, it keeps the order in which they ran.
 */
export abstract class Ordered extends Composite {
  private order: number[] = [];
  /** -1 until the order is chosen. That waits for the first child, since only then is a re-entry ruled out. */
  private position = -1;

  /** `order` holds every child's index, as written. Rearrange or shorten it. */
  protected abstract arrange(order: number[]): void;

  override onStart(): void {
    this.position = -1;
  }

  override onConditionalAbort(index: number): void {
    this.position = this.order.indexOf(index);
  }

  override canExecute(): boolean {
    const { order } = this;
    if (this.position < 0) {
      for (let index = 0; index < this.childCount; index++) order[index] = index;
      order.length = this.childCount;
      this.arrange(order);
      this.position = 0;
    }
    return (
      this.position < order.length &&
      this.lastChildStatus !== ((this.constructor as typeof Composite).stopsOn ?? 'failure')
    );
  }

  override currentChildIndex(): number {
    return this.order[this.position];
  }

  override onChildExecuted(): void {
    this.position++;
  }
}
