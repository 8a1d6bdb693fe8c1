import { Conditional, type AbortsOn } from '../../base-tasks/conditional';
import { eventName } from '../../blackboard/event';
import { TOLERANCE } from '../../common/time';
import { param } from '../../definition/param';
import { HOLDINGS, type Holdings } from '../../definition/private-hooks';
import { builtIn, type TaskMeta } from '../../definition/task-class';
import { heldArguments, passes, storeArguments, storeProblem, type EventTest, type Store } from '../event-arguments';

/**
 * Succeeds once for an event that arrived since it was last asked, and stores the latest arguments in the `store`
 * variables. It forgets an event once it has succeeded for it, when the tree is started, or after `maxAge` seconds.
 * With a `queueSize` above 1 it keeps that many of the latest events, and succeeds once for each, oldest first.
 * `where` is asked as an event is sent, and an event that fails it is not heard.
 */
export class HasReceivedEvent extends Conditional {
  static override readonly meta: TaskMeta = builtIn('hasReceivedEvent');
  static override readonly polled = false;

  // A consumed event reads as failure, and that change must not abort the branch that it started.
  override abortsOn: AbortsOn = 'success';
  event = param.required<{ readonly name: string } | string>({ type: 'event' });
  store = param<Store>([]);
  where = param<EventTest | undefined>(undefined, { type: 'function' });
  maxAge = param(Infinity, { type: 'seconds' });
  queueSize = param(1, { type: 'count' });
  /** The oldest event that is kept. */
  private latch: readonly unknown[] | null = null;
  private latchedAt = 0;
  /** The events that came after it. Most tasks never have any, and so need no array. */
  private laterEvents: [args: readonly unknown[], time: number][] | null = null;

  static override validate({ store, queueSize }: Readonly<Record<string, unknown>>): string | undefined {
    return queueSize === 0 ? '"queueSize" must be 1 or more.' : storeProblem(store);
  }

  override onEvent(name: string, args: readonly unknown[]): void {
    if (name !== eventName(this.event.value) || !passes(this, this.where.value, args)) return;
    const size = this.queueSize.value;
    while (this.latch && (this.laterEvents?.length ?? 0) + 1 >= size) this.#dropOldest();
    if (this.latch) (this.laterEvents ??= []).push([args, this.time]);
    else {
      this.latch = args;
      this.latchedAt = this.time;
    }
    this.wake();
  }

  override onUpdate(): boolean {
    while (this.latch && this.time - this.latchedAt > this.maxAge.value + TOLERANCE) this.#dropOldest();
    const { latch } = this;
    if (!latch) return false;
    this.#dropOldest();
    // A watch has to be asked again for the next event.
    if (this.latch) this.wake();
    storeArguments(this, this.store.value, latch);
    return true;
  }

  /** @internal */
  [HOLDINGS](holdings: Holdings): void {
    this.latch &&= heldArguments(holdings, [this.store.value], this.latch);
    for (const later of this.laterEvents ?? []) later[0] = heldArguments(holdings, [this.store.value], later[0]);
  }

  override onBehaviorStart(): void {
    this.latch = this.laterEvents = null;
  }

  #dropOldest(): void {
    const next = this.laterEvents?.shift();
    if (this.laterEvents?.length === 0) this.laterEvents = null;
    this.latch = next ? next[0] : null;
    if (next) this.latchedAt = next[1];
  }
}
