import { Source, type Cell } from '../../blackboard/cell';
import { eventName } from '../../blackboard/event';
import type { VariableKey } from '../../blackboard/variable';
import type { TaskStatus } from '../../common/status';
import { hasPassed, requireSeconds } from '../../common/time';
import { param } from '../../definition/param';
import { ARRIVE, HOLDINGS, MISTAKE, VARIABLES, type Arrival, type Holdings } from '../../definition/private-hooks';
import { builtIn, type Options, type TaskMeta } from '../../definition/task-class';
import { nameOfSpec, type TaskSpec } from '../../definition/task-spec';
import { isTrue } from '../../engine/answers';
import { isLoopCutShort } from '../../engine/life-cycle';
import { nodeOf, runnerOf } from '../../engine/link';
import { comparisonMistake, holds } from '../conditionals/compare';
import { heldArguments, passes, storeArguments, type Arguments, type EventTest, type Store } from '../event-arguments';
import { readValue, variablesIn } from '../read-value';
import { rivalsOf } from '../rivals';
import { ByName, childNamed, keepOneRunning, sameNameProblem } from './by-name';
import { transitionProblem, type Transition } from './transition';

/** With more events than this waiting, a machine drops the oldest. */
const MOST_EVENTS = 1000;

/**
 * A state machine. Each child is a state, known by its name, and each run begins in the first. Of the transitions that
 * can be taken the first is, and the old state ends before the new one starts. When a state ends and none can be taken,
 * the machine ends with that result. The state and its timer last one run. With `resume`, the run after an abort
 * begins in the state that was aborted, unless the tree has been started again.
 */
export class States extends ByName {
  static override readonly meta: TaskMeta = builtIn('states');

  transitions = param.required<readonly Transition[]>();
  current = param.output<string>();
  resume = param(false);
  /** The state is kept by name, so that it outlasts a hot reload that adds or reorders states. */
  private state: string | null = null;
  private enteredAt = 0;
  /** The events that are waiting, oldest first. Only those that a transition names are kept. The four lists go together. */
  private events: string[] = [];
  private sentAt: number[] = [];
  /** Empty unless a transition uses them, since a save would have to hold them. */
  private args: Arguments[] = [];
  /** How many events of any name the tree has had since each, so that two machines can tell whose is older. */
  private ages: number[] = [];
  /** Only an older save sets it: how many of its events were done with. */
  private dropped = 0;

  /** @internal */
  static [VARIABLES]({ transitions }: Options): VariableKey[] {
    return variablesIn(transitions);
  }

  /** @internal */
  static [MISTAKE]({ transitions }: Options): string | undefined {
    return (transitions as Transition[])
      .map(({ when }, place) => {
        const mistake = Array.isArray(when) ? comparisonMistake(when[0], when[1], when[2]) : undefined;
        return mistake && `Transition ${place + 1}: ${mistake}`;
      })
      .find(Boolean);
  }

  static override validate({ transitions }: Options, children: readonly TaskSpec[]): string | undefined {
    if (!Array.isArray(transitions)) return '"transitions" takes an array of { from, to }.';
    const names = new Set(children.map(nameOfSpec));
    for (let place = 0; place < transitions.length; place++) {
      const problem = transitionProblem(transitions[place], names);
      if (problem) return `Transition ${place + 1}: ${problem}`;
    }
    return sameNameProblem(children);
  }

  override onBehaviorStart(): void {
    this.state = null;
    this.#drop(Infinity);
  }

  override onEvent(name: string, args: Arguments): void {
    const users = this.#transitionsOn(name);
    if (!this.runId) this.#dropOldEvents();
    for (let at = 0; at < this.ages.length; at++) this.ages[at]++;
    if (users.length === 0) return;
    if (this.runId) this.wake();
    this.sentAt.push(this.time);
    this.args.push(users.some(({ where, store }) => where || store) ? args : []);
    this.ages.push(0);
    if (this.events.push(name) > MOST_EVENTS) this.#drop(1);
  }

  override onStart(): void {
    this.#dropOldEvents();
    if (!this.resume.value) this.state = null;
    this.enteredAt = this.time;
    this.#showState();
  }

  override onEnd(status: TaskStatus): void {
    if (status !== 'inactive') this.state = null;
  }

  /** @internal */
  [HOLDINGS](holdings: Holdings): void {
    this.args.forEach((args, at) => {
      this.args[at] = heldArguments(holdings, this.#transitionsOn(this.events[at]).map(storeOf), args);
    });
  }

  /** @internal */
  [ARRIVE]({ formerCells }: Arrival): void {
    // An older save has only the names and times of its events.
    while (this.args.length < this.events.length) this.ages.push(this.events.length - this.args.push([]));
    this.#drop(this.dropped);
    this.dropped = 0;
    // A load must leave alone what the game, or another machine, has written to the variable.
    if (formerCells || (this.current as unknown as Cell).source !== Source.Set) this.#showState();
  }

  override onUpdate(): TaskStatus {
    const { events } = this;
    const transitions = this.transitions.value;
    let index = keepOneRunning(this);
    if (index < 0) index = Math.max(0, childNamed(this, this.state));
    let hasRun = this.childInfo(index).name !== this.state;
    let status: TaskStatus = 'running';
    if (hasRun) status = this.#enter(index);
    else if (events.length > 0 && rivalsOf(this, States).some((other) => other.runId && other.ages[0] > this.ages[0])) {
      // A machine inside this one has an older event to handle.
      hasRun = true;
      status = this.runChild(index);
    }
    // Only the end of a state lets in further events or tests, and the budget limits how often a state can end.
    // That is why transitions cannot loop within a tick.
    let eventsLeft = events.length;
    for (let mayTest = true; !this.#isCutShort(); mayTest = status !== 'running') {
      if (status !== 'running') eventsLeft = events.length;
      let byEvent = -1;
      let unheard = 0;
      while (unheard < eventsLeft && (byEvent = this.#find(unheard, status)) < 0) unheard++;
      const byTest = mayTest ? this.#find(-1, status, byEvent) : -1;
      // A state that has ended leaves the events that it has no use for to the state after it.
      if (unheard > 0 && (status === 'running' || byTest < 0)) {
        this.#drop(unheard);
        eventsLeft -= unheard;
      }
      const place = byTest < 0 ? byEvent : byTest;
      if (place < 0 && hasRun) break;
      hasRun = true;
      if (place < 0) {
        status = this.runChild(index);
        continue;
      }
      // Explanations read the number from this text.
      this.context.because(`transition ${place + 1}, from ${this.state} to ${transitions[place].to}`);
      const [args] = this.args;
      this.abortChild(index);
      index = childNamed(this, transitions[place].to);
      if (byTest < 0) {
        // Machines that may start because of this event drop it too, with all that came before it.
        for (const other of rivalsOf(this, States))
          while (!other.runId && other.ages[0] >= this.ages[0]) other.#drop(1);
        this.#drop(1);
        eventsLeft--;
        if (!this.#isCutShort()) storeArguments(this, storeOf(transitions[place]), args);
      }
      status = this.#enter(index);
    }
    if (events.length === 0) this.#sleepUntilDue();
    return status;
  }

  #enter(index: number): TaskStatus {
    if (this.#isCutShort()) return 'running';
    this.enteredAt = this.time;
    this.current.value = this.state = this.childInfo(index).name;
    return this.runChild(index);
  }

  #showState(): void {
    if (this.runId && childNamed(this, this.state) >= 0) this.current.value = this.state!;
  }

  #transitionsOn(name: string): Transition[] {
    return this.transitions.value.filter(({ on }) => on && eventName(on) === name);
  }

  /**
   * The first transition that can be taken on the waiting event `at`, or on none if that is -1. The search stops at the
   * place `end`, and gives -1 if it finds nothing.
   */
  #find(at: number, status: TaskStatus, end = -1): number {
    const transitions = this.transitions.value;
    const event = at < 0 ? undefined : this.events[at];
    let isHeld: unknown;
    for (let place = 0, asked = 0; place < transitions.length && place !== end; place++) {
      const transition = transitions[place];
      const { to, on, where, when, after } = transition;
      if ((on && eventName(on)) !== event || !this.#applies(transition, status) || this.#isCutShort()) continue;
      if (
        after !== undefined &&
        !hasPassed(this.time - this.enteredAt, requireSeconds('"after"', readValue(this, after)))
      )
        continue;
      if (isFromAnyState(transition)) {
        // An earlier test from any state that holds for the current state would only lead back here. It is not asked
        // until it matters, so that the tree can sleep.
        while (!isHeld && asked < place) {
          const earlier = transitions[asked++];
          isHeld = isFromAnyState(earlier) && earlier.to === this.state && earlier.when && this.#passes(earlier.when);
        }
        if (isHeld) continue;
      }
      if (childNamed(this, to) < 0 || (where && !passes(this, where as EventTest, this.args[at]))) continue;
      if (!when || this.#passes(when)) return place;
    }
    return -1;
  }

  /** Whether a transition leads out of the current state, given that state's status. */
  #applies(transition: Transition, status: TaskStatus): boolean {
    const { from, to, result } = transition;
    const state = this.state!;
    if (needsEnd(transition) && (result ? status !== result : status === 'running')) return false;
    // A test from any state would otherwise restart its own target in every tick.
    if (from === undefined) return needsEnd(transition) || to !== state;
    return typeof from === 'string' ? from === state : from.includes(state);
  }

  #passes(when: NonNullable<Transition['when']>): unknown {
    if (this.#isCutShort()) return false;
    if (typeof when === 'function') return isTrue(when(this.agent, this.context));
    if (!('name' in when)) return holds(readValue(this, when[0]), when[1], readValue(this, when[2]));
    const { value, key } = this.blackboard.cell(when as VariableKey);
    // 0 is an entity's id like any other.
    return value === 0 ? (when as VariableKey).entity || key!.entity : value;
  }

  /** Lets the tree sleep until the next `after`. A test, or a time in a variable, has to be looked at in every tick. */
  #sleepUntilDue(): void {
    const transitions = this.transitions.value;
    let seconds = Infinity;
    for (let place = 0; place < transitions.length; place++) {
      const { on, after } = transitions[place];
      if (on || !this.#applies(transitions[place], 'running')) continue;
      if (typeof after !== 'number') return;
      seconds = Math.min(seconds, after);
    }
    seconds += this.enteredAt - this.time;
    if (seconds > 0) this.allowSleep(seconds);
  }

  /** A machine that starts hears only what was sent since the tree's previous tick. */
  #dropOldEvents(): void {
    while (this.events.length > 0 && !hasPassed(this.sentAt[0], this.time - this.deltaTime)) this.#drop(1);
  }

  /** Drops the oldest events. */
  #drop(count: number): void {
    while (count-- > 0 && this.events.length > 0)
      for (const list of [this.events, this.sentAt, this.args, this.ages]) list.shift();
  }

  /** Whether a hook has stopped the tree or interrupted this task, after which no more of the game's code may run. */
  #isCutShort(): boolean {
    return isLoopCutShort(runnerOf(this), nodeOf(this));
  }
}

function needsEnd({ on, when, after, result }: Transition): boolean {
  return !!result || !(on || when || after !== undefined);
}

/** Whether it leads from any state by a test or a time alone. */
function isFromAnyState(transition: Transition): boolean {
  return transition.from === undefined && !transition.on && !needsEnd(transition);
}

function storeOf({ store }: Transition): Store {
  return [store].flat() as Store;
}
