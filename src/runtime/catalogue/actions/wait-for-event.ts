import { Action } from '../../base-tasks/action';
import { eventName } from '../../blackboard/event';
import type { TaskStatus } from '../../common/status';
import { param } from '../../definition/param';
import { HOLDINGS, type Holdings } from '../../definition/private-hooks';
import { builtIn, type Options, type TaskMeta } from '../../definition/task-class';
import { command } from '../../engine/commands';
import { outermostOf } from '../../engine/embedded-tree';
import { runnerOf } from '../../engine/link';
import {
  heldArguments,
  passes,
  storeArguments,
  storeProblem,
  type Arguments,
  type EventTest,
  type Store,
} from '../event-arguments';
import { rivalsOf } from '../rivals';

/**
 * Sleeps until an event comes that passes `where`, stores its arguments and succeeds. It also hears an event that was
 * sent earlier in the tick in which it starts, and one that followed the event which ended the wait before it.
 */
export class WaitForEvent extends Action {
  static override readonly meta: TaskMeta = builtIn('waitForEvent');

  event = param.required<{ readonly name: string } | string>({ type: 'event' });
  store = param<Store>([]);
  where = param<EventTest | undefined>(undefined, { type: 'function' });
  /** The arguments of the event that it has heard: the first one in a run, and otherwise the latest. */
  private latch: Arguments | null = null;

  static override validate({ store }: Options): string | undefined {
    return storeProblem(store);
  }

  override onEvent(name: string, args: Arguments): void {
    if (name !== eventName(this.event.value) || (this.runId && this.latch) || !passes(this, this.where.value, args))
      return;
    this.latch = args;
    if (this.runId) this.wake();
    else this.#forgetSoon();
  }

  override onUpdate(): TaskStatus {
    if (this.latch) {
      storeArguments(this, this.store.value, this.latch);
      return 'success';
    }
    this.sleep();
    return 'running';
  }

  /** One event ends one wait. The events after it are left to the next wait, unless this one was aborted. */
  override onEnd(status: TaskStatus): void {
    for (const other of this.latch ? rivalsOf(this, WaitForEvent) : []) {
      if (status !== 'success' || other.latch === this.latch) other.latch = null;
      else other.#forgetSoon();
    }
    this.latch = null;
  }

  /** @internal */
  [HOLDINGS](holdings: Holdings): void {
    this.latch &&= heldArguments(holdings, [this.store.value], this.latch);
  }

  override onBehaviorStart(): void {
    this.latch = null;
  }

  /** Forgets the event when the tick ends, or at once outside a tick, unless another wait is about to end. */
  #forgetSoon(): void {
    command(outermostOf(runnerOf(this)), () => {
      if (![this, ...rivalsOf(this, WaitForEvent)].some((each) => each.runId && each.latch)) this.latch = null;
    });
  }
}
