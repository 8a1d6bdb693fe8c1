/** An entry of the wheel. Its owner keeps it and uses it again, so that setting a timer allocates nothing. */
export class Timer<Owner> {
  due = Infinity;
  /** -1 while it is not set. */
  bucket = -1;
  previous: Timer<Owner> | null = null;
  next: Timer<Owner> | null = null;

  constructor(readonly owner: Owner) {}
}

const BUCKETS = 1024;
const BUCKETS_PER_SECOND = 64;

/** Timers hashed by their due time, so that setting and cancelling one take constant time however many there are. */
export class TimerWheel<Owner> {
  private readonly buckets = new Array<Timer<Owner> | null>(BUCKETS).fill(null);
  /** The time up to which timers have been fired. */
  time = 0;

  constructor(private readonly fire: (owner: Owner) => void) {}

  /** Sets a timer for its `due` time. */
  set(timer: Timer<Owner>): void {
    this.cancel(timer);
    timer.bucket = bucketOf(Math.max(timer.due, this.time));
    timer.next = this.buckets[timer.bucket];
    if (timer.next) timer.next.previous = timer;
    this.buckets[timer.bucket] = timer;
  }

  cancel(timer: Timer<Owner>): void {
    if (timer.bucket < 0) return;
    if (timer.previous) timer.previous.next = timer.next;
    else this.buckets[timer.bucket] = timer.next;
    if (timer.next) timer.next.previous = timer.previous;
    timer.bucket = -1;
    timer.previous = timer.next = null;
  }

  /** Fires the timers that are due at `time`, in no particular order. */
  advance(time: number): void {
    const first = bucketOf(this.time);
    const span = Math.floor(time * BUCKETS_PER_SECOND) - Math.floor(this.time * BUCKETS_PER_SECOND);
    this.time = time;
    for (let step = 0; step < BUCKETS && !(step > span); step++) {
      for (let timer = this.buckets[(first + step) % BUCKETS], next; timer; timer = next) {
        next = timer.next;
        if (timer.due > time) continue;
        this.cancel(timer);
        this.fire(timer.owner);
      }
    }
  }
}

function bucketOf(time: number): number {
  return Math.floor(time * BUCKETS_PER_SECOND) & (BUCKETS - 1);
}
