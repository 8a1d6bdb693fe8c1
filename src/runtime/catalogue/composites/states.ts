import { eventName } from '../../blackboard/event';
import type { VariableKey } from '../../blackboard/variable';
import type { TaskStatus } from '../../common/status';
import { hasPassed, requireSeconds } from '../../common/time';
import { param } from '../../definition/param';
import { VARIABLES } from '../../definition/private-hooks';
import { builtIn, type Options, type TaskMeta } from '../../definition/task-class';
import { nameOfSpec, type TaskSpec } from '../../definition/task-spec';
import { isTrue } from '../../engine/answers';
import { isLoopCutShort } from '../../engine/life-cycle';
import { nodeOf, runnerOf } from '../../engine/link';
import type { Node } from '../../engine/program/node';
import { instanceOf } from '../../engine/state/task-state';
import { holds } from '../conditionals/compare';
import { readValue, variablesIn } from '../read-value';
import { ByName, sameNameProblem } from './by-name';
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
   * The names of the events that have yet to be handled, oldest first, and when each was sent. From the first that a
   * transition names, it has all the tree's events. So of two machines, the one with more has the older event.
   */
  private events: string[] = [];
  private sentAt: number[] = [];

  /** @internal */
  /** @internal */
  static [VARIABLES]({ transitions }: Options): VariableKey[] {
    return variablesIn(transitions);
  }

  static override validate({ transitions }: Options, children: readonly TaskSpec[]): string | undefined {
    if (!Array.isArray(transitions)) return '"transitions" takes an array of { from, to, on, when, after, result }.';
    const names = children.map(nameOfSpec);
    for (let place = 0; place < transitions.length; place++) {
      const problem = transitionProblem(transitions[place], names);
      if (problem) return `Transition ${place + 1}: ${problem}`;
    }
    return sameNameProblem(children);
  }

  override onBehaviorStart(): void {
    this.dropEvents(Infinity);
  }

  override onEvent(name: string): void {
    if (!this.runId) this.dropOldEvents();
    if (this.events.length === 0 && !this.transitions.value.some(({ on }) => on && eventName(on) === name)) return;
    if (this.runId) this.wake();
    this.events.push(name);
    this.sentAt.push(this.time);
  }

  override onStart(): void {
    this.state = null;
    this.dropOldEvents();
  }

  override onUpdate(): TaskStatus {
    const { events } = this;
    const transitions = this.transitions.value;
    let index = this.keepOneRunning();
    if (index < 0) index = Math.max(0, this.childNamed(this.state));
    let hasRun = this.childInfo(index).name !== this.state;
    let status: TaskStatus = 'running';
    if (hasRun) status = this.enter(index);
    else if (events.length > 0 && this.hasOlderEventInside()) {
      hasRun = true;
      status = this.runChild(index);
    }
    // Only the end of a state lets in further events or tests, and the budget limits how often a state can end.
    // That is why transitions cannot loop within a tick.
    let eventsLeft = events.length;
    for (let mayTest = true; !this.isCutShort(); mayTest = status !== 'running') {
      if (status !== 'running') eventsLeft = events.length;
      let byEvent = -1;
      let unheard = 0;
      while (unheard < eventsLeft && (byEvent = this.find(events[unheard], status)) < 0) unheard++;
      const byTest = mayTest ? this.find(undefined, status, byEvent) : -1;
      // A state that has ended leaves the events that it has no use for to the state after it.
      if (unheard > 0 && (status === 'running' || byTest < 0)) {
        this.dropEvents(unheard);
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
      index = this.childNamed(transitions[place].to);
      if (byTest < 0) {
        this.consumeEvent();
        eventsLeft--;
      }
      status = this.enter(index);
    }
    if (events.length === 0) this.sleepUntilDue();
    return status;
  }

  private enter(index: number): TaskStatus {
    if (this.isCutShort()) return 'running';
    this.enteredAt = this.time;
    this.current.value = this.state = this.childInfo(index).name;
    return this.runChild(index);
  }

  /** The first transition on this event, or on none, that can be taken, or -1. The search stops at the place `end`. */
  private find(event: string | undefined, status: TaskStatus, end = -1): number {
    const transitions = this.transitions.value;
    for (let place = 0; place < transitions.length && place !== end && !this.isCutShort(); place++) {
      const transition = transitions[place];
      const { on, when, after } = transition;
      if ((on ? eventName(on) : undefined) !== event || !this.applies(transition, status)) continue;
      if (after !== undefined && !this.hasLasted(readValue(this.blackboard, after))) continue;
      if (this.childNamed(transition.to) >= 0 && (!when || this.passes(when))) return place;
    }
    return -1;
  }

  /** Whether a transition leads out of the current state, given that state's status. */
  private applies({ from, to, on, when, after, result }: Transition, status: TaskStatus): boolean {
    const state = this.state!;
    const needsEnd = result || !(on || when || after !== undefined);
    if (needsEnd && (result ? status !== result : status === 'running')) return false;
    // A test from any state would otherwise restart its own target in every tick.
    if (from === undefined) return !!needsEnd || to !== state;
    return typeof from === 'string' ? from === state : from.includes(state);
  }

  private passes(when: NonNullable<Transition['when']>): boolean {
    if (typeof when === 'function') return isTrue(when(this.agent, this.context));
    const { blackboard } = this;
    if ('name' in when) return !!blackboard.get(when);
    return holds(readValue(blackboard, when[0]), when[1], readValue(blackboard, when[2]));
  }

  private hasLasted(seconds: number): boolean {
    return hasPassed(this.time - this.enteredAt, requireSeconds('"after"', seconds));
  }

  /** Lets the tree sleep until the next `after`. A test, or a time in a variable, has to be looked at in every tick. */
  private sleepUntilDue(): void {
    const transitions = this.transitions.value;
    let seconds = Infinity;
    for (let place = 0; place < transitions.length; place++) {
      const { on, after } = transitions[place];
      if (on || !this.applies(transitions[place], 'running')) continue;
      if (typeof after !== 'number') return;
      seconds = Math.min(seconds, after);
    }
    seconds += this.enteredAt - this.time;
    if (seconds > 0) this.allowSleep(seconds);
  }

  /** Whether a running machine inside this one has to handle an event before this one handles its own. */
  private hasOlderEventInside(): boolean {
    return this.machines().some(
      (other) => other.runId && other.events.length > this.events.length && contains(nodeOf(this), nodeOf(other)),
    );
  }

  /** Drops the event that has been acted on. Machines that start because of it drop it too, with all that came before. */
  private consumeEvent(): void {
    const left = this.events.length - 1;
    for (const other of this.machines()) {
      let fork = nodeOf(other);
      while (!contains(fork, nodeOf(this))) fork = fork.parent!;
      const isBeside = fork.facts.isParallel && !(instanceOf(runnerOf(this), fork) instanceof ByName);
      if (other === this || !(other.runId || isBeside)) other.dropEvents(other.events.length - left);
    }
  }

  /** Those of a dynamic subtree are apart from those of the tree around it. */
  private machines(): States[] {
    return this.tree.findTasks(States).filter((other) => runnerOf(other) === runnerOf(this));
  }

  /** A machine that starts hears only what was sent since the tree's previous tick. */
  private dropOldEvents(): void {
    while (this.events.length > 0 && !hasPassed(this.sentAt[0], this.time - this.deltaTime)) this.dropEvents(1);
  }

  private dropEvents(count: number): void {
    this.events.splice(0, count);
    this.sentAt.splice(0, count);
  }

  /** Whether a hook has stopped the tree or interrupted this task, after which no more of the game's code may run. */
  private isCutShort(): boolean {
    return isLoopCutShort(runnerOf(this), nodeOf(this));
  }
}

function contains(outer: Node, inner: Node): boolean {
  return outer.index <= inner.index && inner.index < outer.end;
}
