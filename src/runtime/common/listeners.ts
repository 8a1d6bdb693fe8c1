import { actingCrowd, atWork, journalled, type Journalled } from './journal';
import { throwAll } from './task-error';
import { describe } from './text';

/** An entry of a `Listeners` list. The engine's own listeners are subclasses, so that each is one object and no closure. */
export abstract class Subscription<First, Second = void> {
  /** Null unless it is in a list. */
  list: Listeners<First, Second> | null = null;
  serial = 0;
  previous: Subscription<First, Second> | null = null;
  next: Subscription<First, Second> | null = null;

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

/** One count for all lists, so that an entry which moves to another list keeps its turn. */
let added = 0;

/**
 * Listeners in order of subscription. A linked list, because thousands of agents may observe one global variable:
 * calling them allocates nothing, and leaving takes constant time, also in the middle of a call.
 */
export class Listeners<First, Second = void> {
  private first: Subscription<First, Second> | null = null;
  private last: Subscription<First, Second> | null = null;
  /** How many calls are in progress. */
  calls = 0;
  /** The entries that were removed during those calls. They keep their `next` until then, since a call may be standing on one. */
  private removed: Subscription<First, Second>[] | null = null;

  /** For a listener of the game or of a task. If a task adds or removes it, a rewind undoes that. */
  subscribe(listener: (first: First, second: Second) => void): () => void {
    const entry = new FunctionSubscription(listener);
    this.insert(entry);
    return journalled((isOn) => (isOn ? this.putBack(entry) : this.remove(entry)));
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

  insert(entry: Subscription<First, Second>): void {
    entry.serial = added++;
    this.putBack(entry);
  }

  /** Gives an entry the place that its serial says. */
  putBack(entry: Subscription<First, Second>): void {
    let previous = this.last;
    while (previous && previous.serial > entry.serial) previous = previous.previous;
    entry.list = this;
    entry.previous = previous;
    entry.next = previous ? previous.next : this.first;
    if (previous) previous.next = entry;
    else this.first = entry;
    if (entry.next) entry.next.previous = entry;
    else this.last = entry;
  }

  /** A removed entry lets go of its neighbours, or whoever kept it would keep every entry that was removed after it. */
  remove(entry: Subscription<First, Second>): void {
    if (entry.previous) entry.previous.next = entry.next;
    else this.first = entry.next;
    if (entry.next) entry.next.previous = entry.previous;
    else this.last = entry.previous;
    entry.list = entry.previous = null;
    if (this.calls > 0) (this.removed ??= []).push(entry);
    else entry.next = null;
  }

  /** Calls those that had subscribed before this call. One that throws does not keep the news from the rest. */
  call(first: First, second: Second): void {
    const end = added;
    let errors: unknown[] | undefined;
    this.calls++;
    for (let entry = this.first; entry !== null && entry.serial < end; entry = entry.next) {
      try {
        if (entry.list !== null) entry.hear(first, second);
      } catch (error) {
        (errors ??= []).push(error);
      }
    }
    if (--this.calls === 0 && this.removed !== null) {
      for (const entry of this.removed) entry.next = null;
      this.removed = null;
    }
    if (errors) throwAll(errors);
  }
}

export function requireListener(listener: unknown): void {
  if (typeof listener !== 'function') throw new TypeError(`A listener must be a function, not ${describe(listener)}.`);
}
