import { Conditional, type AbortsOn } from '../../base-tasks/conditional';
import { eventName } from '../../blackboard/event';
import { isKey, type Writable } from '../../blackboard/variable';
import { isSameList } from '../../common/lists';
import { TOLERANCE } from '../../common/time';
import { param } from '../../definition/param';
import { HOLDINGS, type Holdings } from '../../definition/private-hooks';
import { builtIn, type TaskMeta } from '../../definition/task-class';

/**
 * Succeeds once for an event that arrived since it was last asked, and stores the latest arguments in the `store`
 * variables. It forgets an event once it has succeeded for it, when the tree is started, or after `maxAge` seconds.
 * With a `queueSize` above 1 it keeps that many of the latest events, and succeeds once for each, oldest first.
 */
export class HasReceivedEvent extends Conditional {
  static override readonly meta: TaskMeta = builtIn('hasReceivedEvent');
  static override readonly polled = false;

  // A consumed event reads as failure, and that change must not abort the branch that it started.
  override abortsOn: AbortsOn = 'success';
  event = param.required<{ readonly name: string } | string>({ type: 'event' });
  store = param<readonly (Writable<unknown> | null | undefined)[]>([]);
  maxAge = param(Infinity, { type: 'seconds' });
  queueSize = param(1, { type: 'count' });
  /** The oldest event that is kept. */
  private latch: readonly unknown[] | null = null;
  private latchedAt = 0;
  /** The events that came after it. Most tasks never have any, and so need no array. */
  private laterEvents: [args: readonly unknown[], time: number][] | null = null;

  static override validate({ store = [], queueSize }: Readonly<Record<string, unknown>>): string | undefined {
    if (queueSize === 0) return '"queueSize" must be 1 or more.';
    if (Array.isArray(store) && store.every((key) => isKey(key) || key === null || key === undefined)) return undefined;
    return '"store" takes a variable or null for each argument.';
  }

  override onEvent(name: string, args: readonly unknown[]): void {
    if (name !== eventName(this.event.value)) return;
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
    this.store.value.forEach((key, index) => key && this.blackboard.set(key, latch[index]));
    return true;
  }

  /** @internal */
  [HOLDINGS](holdings: Holdings): void {
    if (!this.latch) return;
    this.latch = this.#shownTo(holdings, this.latch);
    for (const later of this.laterEvents ?? []) later[0] = this.#shownTo(holdings, later[0]);
  }

  /** Other tasks may have the same array of arguments, so it is not changed in place. */
  #shownTo(holdings: Holdings, args: readonly unknown[]): readonly unknown[] {
    const held = args.map((value, index) => holdings.ofVariable(this.store.value[index], value));
    return isSameList(held, args) ? args : held;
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
