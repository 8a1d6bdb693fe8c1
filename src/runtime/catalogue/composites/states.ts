import { eventName } from '../../blackboard/event';
import type { VariableKey } from '../../blackboard/variable';
import { cached } from '../../common/cached';
import type { TaskStatus } from '../../common/status';
import { hasPassed, requireSeconds } from '../../common/time';
import { param } from '../../definition/param';
import { MISTAKE, VARIABLES } from '../../definition/private-hooks';
import { builtIn, isOrExtends, type Options, type TaskMeta } from '../../definition/task-class';
import { nameOfSpec, type TaskSpec } from '../../definition/task-spec';
import { isTrue } from '../../engine/answers';
import { isLoopCutShort } from '../../engine/life-cycle';
import { nodeOf, runnerOf } from '../../engine/link';
import type { Node } from '../../engine/program/node';
import { instanceOf } from '../../engine/state/task-state';
import { comparisonMistake, holds } from '../conditionals/compare';
import { readValue, variablesIn } from '../read-value';
import { ByName, childNamed, keepOneRunning, sameNameProblem } from './by-name';
import { transitionProblem, type Transition } from './transition';

/**
 * A state machine. Each child is a state, known by its name, and each run begins in the first. Of the transitions that
 * can be taken the first is, and the old state ends before the new one starts. When a state ends and none can be taken,
 * the machine ends with that result. The state and its timer last one run.
 */
export class States extends ByName {
  static override readonly meta: TaskMeta = builtIn('states');

  transitions = param.required<readonly Transition[]>();
  current = param.output<string>();
  /** The state is kept by name, so that it outlasts a hot reload that adds or reorders states. */
  private state: string | null = null;
  private enteredAt = 0;
  /**
   * The names of the events that it has heard, oldest first, and when each was sent. From the first that a
   * transition names, it has all the tree's events. So of two machines, the one with more waiting has the older event.
   */
  private events: string[] = [];
  private sentAt: number[] = [];
  /** How many of those are done with. They are taken out in bulk, since taking one out moves all the rest. */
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
    this.#keepEvents(0);
  }

  override onEvent(name: string): void {
    if (!this.runId) this.#dropOldEvents();
    if (this.events.length === 0 && !this.transitions.value.some(({ on }) => on && eventName(on) === name)) return;
    if (this.runId) this.wake();
    this.events.push(name);
    this.sentAt.push(this.time);
  }

  override onStart(): void {
    this.state = null;
    this.#dropOldEvents();
  }

  override onUpdate(): TaskStatus {
    const { events } = this;
    const transitions = this.transitions.value;
    let index = keepOneRunning(this);
    if (index < 0) index = Math.max(0, childNamed(this, this.state));
    let hasRun = this.childInfo(index).name !== this.state;
    let status: TaskStatus = 'running';
    if (hasRun) status = this.#enter(index);
    else if (events.length > 0 && this.#hasOlderEventInside()) {
      hasRun = true;
      status = this.runChild(index);
    }
    // Only the end of a state lets in further events or tests, and the budget limits how often a state can end.
    // That is why transitions cannot loop within a tick.
    let eventsLeft = this.#waiting;
    for (let mayTest = true; !this.#isCutShort(); mayTest = status !== 'running') {
      if (status !== 'running') eventsLeft = this.#waiting;
      let byEvent = -1;
      let unheard = 0;
      while (unheard < eventsLeft && (byEvent = this.#find(events[this.dropped + unheard], status)) < 0) unheard++;
      const byTest = mayTest ? this.#find(undefined, status, byEvent) : -1;
      // A state that has ended leaves the events that it has no use for to the state after it.
      if (unheard > 0 && (status === 'running' || byTest < 0)) {
        this.#keepEvents(this.#waiting - unheard);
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
      this.abortChild(index);
      index = childNamed(this, transitions[place].to);
      if (byTest < 0) {
        this.#consumeEvent();
        eventsLeft--;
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

  /** The first transition on this event, or on none, that can be taken, or -1. The search stops at the place `end`. */
  #find(event: string | undefined, status: TaskStatus, end = -1): number {
    const transitions = this.transitions.value;
    for (let place = 0; place < transitions.length && place !== end && !this.#isCutShort(); place++) {
      const transition = transitions[place];
      const { on, when, after } = transition;
      if ((on ? eventName(on) : undefined) !== event || !this.#applies(transition, status)) continue;
      if (after !== undefined && !this.#hasLasted(readValue(this, after))) continue;
      if (childNamed(this, transition.to) >= 0 && (!when || this.#passes(when))) return place;
    }
    return -1;
  }

  /** Whether a transition leads out of the current state, given that state's status. */
  #applies({ from, to, on, when, after, result }: Transition, status: TaskStatus): boolean {
    const state = this.state!;
    const needsEnd = result || !(on || when || after !== undefined);
    if (needsEnd && (result ? status !== result : status === 'running')) return false;
    // A test from any state would otherwise restart its own target in every tick.
    if (from === undefined) return !!needsEnd || to !== state;
    return typeof from === 'string' ? from === state : from.includes(state);
  }

  #passes(when: NonNullable<Transition['when']>): boolean {
    if (typeof when === 'function') return isTrue(when(this.agent, this.context));
    if ('name' in when) return !!readValue(this, when);
    return holds(readValue(this, when[0]), when[1], readValue(this, when[2]));
  }

  #hasLasted(seconds: number): boolean {
    return hasPassed(this.time - this.enteredAt, requireSeconds('"after"', seconds));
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

  /** Whether a running machine inside this one has to handle an event before this one handles its own. */
  #hasOlderEventInside(): boolean {
    const runner = runnerOf(this);
    return machinesIn(nodeOf(this)).some((node) => {
      const other = instanceOf(runner, node) as unknown as States;
      return other.runId && other.#waiting > this.#waiting;
    });
  }

  /**
   * Drops the event that has been acted on. Machines that may start because of it drop it too, with all that came before.
   * Those are the idle ones inside this one, and in the other branches of each ancestor that runs one branch at a time.
   */
  #consumeEvent(): void {
    const runner = runnerOf(this);
    const left = this.#waiting - 1;
    this.#keepEvents(left);
    let passed: readonly Node[] = [];
    for (let fork: Node | null = nodeOf(this); fork; fork = fork.parent) {
      const machines = machinesIn(fork);
      if (!fork.facts.isParallel || isOrExtends(fork.info.spec.taskClass, ByName)) {
        for (let at = 0; at < machines.length; at++) {
          const other = instanceOf(runner, machines[at]) as unknown as States;
          if (machines[at] === passed[0]) at += passed.length - 1;
          else if (!other.runId) other.#keepEvents(left);
        }
      }
      passed = machines;
    }
  }

  /** A machine that starts hears only what was sent since the tree's previous tick. */
  #dropOldEvents(): void {
    while (this.#waiting > 0 && !hasPassed(this.sentAt[this.dropped], this.time - this.deltaTime)) {
      this.#keepEvents(this.#waiting - 1);
    }
  }

  /** How many events have yet to be handled. */
  get #waiting(): number {
    return this.events.length - this.dropped;
  }

  /** Drops all but the latest `count` events. With none waiting, the lists are empty. */
  #keepEvents(count: number): void {
    this.dropped = Math.max(this.dropped, this.events.length - count);
    if (this.dropped < this.#waiting) return;
    this.events.splice(0, this.dropped);
    this.sentAt.splice(0, this.dropped);
    this.dropped = 0;
  }

  /** Whether a hook has stopped the tree or interrupted this task, after which no more of the game's code may run. */
  #isCutShort(): boolean {
    return isLoopCutShort(runnerOf(this), nodeOf(this));
  }
}

/** The machines at or below a task, in depth-first order. Those of a dynamic subtree are not among them. */
const machinesIn: (node: Node) => readonly Node[] = /* @__PURE__ */ cached((node: Node) => {
  const below = node.children.flatMap(machinesIn);
  return isOrExtends(node.info.spec.taskClass, States) ? [node, ...below] : below;
});
