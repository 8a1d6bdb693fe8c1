import { actingCrowd, atWork, journalled, type Journalled } from './journal';
import { moveToBack, Ring, unlink } from './ring';
import { throwAll } from './task-error';
import { describe } from './text';

/** One count for all lists, so that an entry which moves to another list keeps its turn. */
let added = 0;

/** An entry of a `Listeners` list. The engine's own listeners are subclasses, so that each is one object and no closure. */
export abstract class Subscription<First, Second = void> extends Ring {
  /** Null unless it is in a list. */
  list: Listeners<First, Second> | null = null;
  /** Its turn among the others. */
  serial = added++;

  abstract hear(first: First, second: Second): void;
}

export class FunctionSubscription<First, Second> extends Subscription<First, Second> {
  constructor(
    readonly listener: (first: First, second: Second) => void,
    /** The crowd whose task added it. What it adds or removes in its turn is that task's doing. */
    readonly owner: Journalled | null = actingCrowd(),
  ) {
    super();
    requireListener(listener);
  }

  hear(first: First, second: Second): void {
    const outer = atWork.listening;
    atWork.listening = this.owner;
    try {
      this.listener.call(undefined, first, second);
    } finally {
      atWork.listening = outer;
    }
  }
}

/**
 * Listeners in order of subscription. A ring, because thousands of agents may observe one global variable:
 * calling them allocates nothing, and leaving takes constant time, also in the middle of a call.
 */
export class Listeners<First, Second = void> extends Ring {
  /** How many calls are in progress. */
  calls = 0;
  /** The entries that were removed during those calls. They stay in the ring until then, since a call may be standing on one. */
  private removed: Subscription<First, Second>[] | null = null;

  /** For a listener of the game or of a task. If a task adds or removes it, a rewind undoes that. */
  subscribe(listener: (first: First, second: Second) => void): () => void {
    const entry = new FunctionSubscription(listener);
    this.insert(entry);
    return journalled((isOn) => (isOn ? this.insert(entry) : this.remove(entry)));
  }

  /** For a listener of the library or of a tool. Returns the function that removes it. */
  add(listener: (first: First, second: Second) => void): () => void {
    let entry: Subscription<First, Second> | null = new FunctionSubscription(listener, null);
    this.insert(entry);
    return () => {
      entry?.list?.remove(entry);
      entry = null;
    };
  }

  /** Gives an entry the place that its serial says: the last, unless it is coming back. */
  insert(entry: Subscription<First, Second>): void {
    let next: Ring = this as Ring;
    while (next.previous !== this && (next.previous as typeof entry).serial > entry.serial) next = next.previous;
    entry.list = this;
    moveToBack(next, entry);
  }

  remove(entry: Subscription<First, Second>): void {
    entry.list = null;
    if (this.calls > 0) (this.removed ??= []).push(entry);
    else unlink(entry);
  }

  /** Calls those that had subscribed before this call. One that throws does not keep the news from the rest. */
  call(first: First, second: Second): void {
    const end = added;
    let errors: unknown[] | undefined;
    this.calls++;
    for (let link = this.next; link !== this; link = link.next) {
      const entry = link as Subscription<First, Second>;
      if (entry.serial >= end) break;
      try {
        if (entry.list !== null) entry.hear(first, second);
      } catch (error) {
        (errors ??= []).push(error);
      }
    }
    if (--this.calls === 0 && this.removed !== null) {
      for (const entry of this.removed) if (entry.list === null) unlink(entry);
      this.removed = null;
    }
    if (errors) throwAll(errors);
  }
}

export function requireListener(listener: unknown): void {
  if (typeof listener !== 'function') throw new TypeError(`A listener must be a function, not ${describe(listener)}.`);
}
