import { Decorator } from '../../base-tasks/decorator';
import { isVariable } from '../../blackboard/variable';
import { mustBe } from '../../common/text';
import { param } from '../../definition/param';
import { ARRIVE, HOLDINGS, type Arrival, type Holdings } from '../../definition/private-hooks';
import { builtIn, type TaskMeta, type Options } from '../../definition/task-class';

/**
 * Runs its child once for each element that is in the array at the start, and still is when its turn comes.
 * A lap that fails makes it fail, unless it has `continueOnFailure`. An unset array is empty. Each run starts from the first element.
 */
export class ForEach extends Decorator {
  static override readonly meta: TaskMeta = builtIn('forEach');

  array = param.required<readonly unknown[] | null | undefined>();
  item = param.output<unknown>();
  index = param.output<number>();
  continueOnFailure = param(false);
  /** The elements still to visit, last first. */
  private pending: unknown[] = [];
  private total = 0;

  static override validate({ array }: Options): string | undefined {
    return Array.isArray(array) || isVariable(array) ? undefined : mustBe('array', 'an array', array);
  }

  override onStart(): void {
    const array = this.#elements();
    this.total = array.length;
    for (let index = array.length - 1; index >= 0; index--) this.pending.push(array[index]);
  }

  // After a conditional abort the engine reuses the conditional's answer, which was about the element in `item`.
  // So the loop resumes at that element, or fails if the array no longer holds it.
  override onConditionalAbort(): void {
    this.pending.length = this.pending.lastIndexOf(this.item.value) + 1;
    if (this.pending.length === 0) this.interrupt('failure');
  }

  override canExecute(): boolean {
    if (this.lastChildStatus === 'failure' && !this.continueOnFailure.value) return false;
    while (this.pending.length > 0 && this.#indexOfNext() < 0) this.pending.pop();
    if (this.pending.length === 0) this.interrupt('success');
    return this.pending.length > 0;
  }

  override onChildStarted(): void {
    const index = this.#indexOfNext();
    this.item.value = this.pending.pop();
    this.index.value = index;
  }

  override onEnd(): void {
    this.pending.length = 0;
  }

  /** @internal */
  [HOLDINGS](holdings: Holdings): void {
    this.pending = holdings.ofVariable(this.taskInfo.spec.options.array, this.pending) as unknown[];
  }

  /** @internal Elements are known by their identity, so those of a constant that was replaced are looked up in the array. */
  [ARRIVE](arrival: Arrival): void {
    const array = this.array.value;
    if (!Array.isArray(array) || arrival.isCopy(array)) return;
    this.pending = this.pending.map((element, at) => {
      if (!arrival.isStray(element)) return element;
      const inPlace: unknown = array[this.total - 1 - at];
      if (arrival.isSame(element, inPlace)) return inPlace;
      // If no element is equal and the length is the same, the one in its place has been tuned or changed.
      return array.find((each) => arrival.isSame(element, each)) ?? (array.length === this.total ? inPlace : element);
    });
  }

  #indexOfNext(): number {
    const array = this.#elements();
    const next = this.pending[this.pending.length - 1];
    const original = this.total - this.pending.length;
    return original < array.length && Object.is(array[original], next) ? original : array.indexOf(next);
  }

  #elements(): readonly unknown[] {
    const array = this.array.value ?? [];
    if (!Array.isArray(array)) throw new TypeError(mustBe('array', 'an array', array));
    return array;
  }
}
