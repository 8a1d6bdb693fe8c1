// A naive state machine, written from the rules in docs/states.md. It keeps every event, asks every test and never sleeps.

/** A state is `{ name, lasts, result }`: it ends with `result` once `lasts` seconds have passed. Each tick is one second. */
export class Machine {
  log = [];
  variables = { health: 5, foe: null, damage: 0, current: '' };
  time = 0;
  isRunning = false;
  state = null;
  enteredAt = 0;
  /** When the state's task started, or null if it is not running. */
  startedAt = null;
  events = [];

  constructor({ states, transitions, resume }) {
    Object.assign(this, { states, transitions, resume });
  }

  /** `isStunned` aborts the machine, or keeps it from starting. */
  tick(isStunned) {
    this.time++;
    this.haveRun = new Set();
    if (isStunned) {
      this.abortState();
      this.isRunning = false;
      if (!this.resume) this.state = null;
    } else if (this.run() !== 'running') {
      this.isRunning = false;
      this.state = null;
    }
    if (!this.isRunning) this.events = [];
  }

  run() {
    if (!this.isRunning) this.enteredAt = this.time;
    this.isRunning = true;
    let hasRun = this.state === null;
    let status = hasRun ? this.enter(this.states[0].name) : 'running';
    let mayTest = true;
    for (;;) {
      const next = this.next(status, mayTest);
      if (!next && hasRun) return status;
      if (next) {
        this.abortState();
        if (next.transition.store) this.variables.damage = next.event.damage;
      }
      status = next ? this.enter(next.transition.to) : this.runState();
      hasRun = true;
      mayTest = status !== 'running';
    }
  }

  /** The transition to take, if any. It drops the events that are done with. */
  next(status, mayTest) {
    const first = (event) =>
      this.transitions.find((each) => each.on === event?.name && this.allows(each, status, event));
    const event = this.events.find(first);
    const byEvent = event && first(event);
    const byTest = mayTest && first(undefined);
    const testWins = byTest && (!byEvent || this.transitions.indexOf(byTest) < this.transitions.indexOf(byEvent));
    if (status === 'running' || !testWins) this.events = event ? this.events.slice(this.events.indexOf(event)) : [];
    if (testWins) return { transition: byTest };
    return byEvent && { transition: byEvent, event: this.events.shift() };
  }

  allows(transition, status, event) {
    const { from, to, on, where, when, after, result } = transition;
    const waitsForEnd = result !== undefined || [on, when, after].every((trigger) => trigger === undefined);
    if (waitsForEnd && (status === 'running' || (result ?? status) !== status)) return false;
    if (from !== undefined && !from.includes(this.state)) return false;
    if (from === undefined && !waitsForEnd && (to === this.state || (!on && this.isHeldBefore(transition))))
      return false;
    if (where !== undefined && event.damage < where) return false;
    return this.time - this.enteredAt >= (after ?? 0) && this.holds(when);
  }

  isHeldBefore(transition) {
    return this.transitions
      .slice(0, this.transitions.indexOf(transition))
      .some(
        ({ from, to, on, when, result }) => !from && !on && !result && to === this.state && when && this.holds(when),
      );
  }

  /** A test is `'foe'`, or a number that the health must be below. */
  holds(when) {
    if (when === undefined) return true;
    return when === 'foe' ? this.variables.foe !== null : this.variables.health < when;
  }

  enter(name) {
    this.state = this.variables.current = name;
    this.enteredAt = this.time;
    return this.runState();
  }

  runState() {
    if (this.haveRun.has(this.state)) return 'running';
    this.haveRun.add(this.state);
    if (this.startedAt === null) {
      this.startedAt = this.time;
      this.log.push(`start ${this.state} with ${this.variables.damage}`);
    }
    const { lasts, result } = this.states.find(({ name }) => name === this.state);
    if (this.time - this.startedAt < lasts) return 'running';
    this.endState(result);
    return result;
  }

  abortState() {
    if (this.startedAt !== null) this.endState('inactive');
  }

  endState(status) {
    this.startedAt = null;
    this.log.push(`end ${this.state}: ${status}`);
  }
}
