import { Composite } from '../../base-tasks/composite';

/**
 * A sequence or selector that chooses the order of its children at each start. When a conditional abort
 * leads back into it, it keeps the order in which they ran.
 */
export abstract class Ordered extends Composite {
  private order: number[] = [];
  /**
   * The place in `order` of the current child, or -1 until the order is chosen. It is not chosen in `onStart`, because
   * `onConditionalAbort` may follow that, and needs the order of the previous run.
   */
  private position = -1;

  /** `order` holds every child's index, as written. Rearrange or shorten it. */
  protected abstract arrange(order: number[]): void;

  override onStart(): void {
    this.position = -1;
  }

  override onConditionalAbort(index: number): void {
    // The child is missing from the order only after a hot reload, which can resume a composite that has never run.
    if (!this.order.includes(index)) this.#choose();
    this.position = Math.max(0, this.order.indexOf(index));
    this.order[this.position] = index;
  }

  override canExecute(): boolean {
    if (this.position < 0) this.#choose();
    return (
      this.position < this.order.length &&
      this.lastChildStatus !== ((this.constructor as typeof Composite).stopsOn ?? 'failure')
    );
  }

  override currentChildIndex(): number {
    return this.order[this.position];
  }

  override onChildExecuted(): void {
    this.position++;
  }

  #choose(): void {
    const { order } = this;
    for (let index = 0; index < this.childCount; index++) order[index] = index;
    order.length = this.childCount;
    this.arrange(order);
    this.position = 0;
  }
}
