import { descriptorOf } from '../../data/descriptors/table';
import type { Blackboard } from '../../runtime/blackboard/blackboard';
import { hasPassed, TOLERANCE } from '../../runtime/common/time';
import { messageOf } from '../../runtime/common/text';
import { CATCH } from '../../runtime/definition/private-hooks';
import { builtInTypeOf } from '../../runtime/definition/task-class';
import type { Node } from '../../runtime/engine/program/node';
import { Status } from '../../runtime/engine/program/status';
import type { Traces } from '../../runtime/engine/program/traces';
import type { Runner } from '../../runtime/engine/state/runner';
import { forcedResultOf, instanceOf, isRunning } from '../../runtime/engine/state/task-state';
import { hasFailed } from '../../runtime/engine/state/tree-flags';
import { addTracer } from '../../runtime/engine/trace';
import type { ManagedRunner } from '../../runtime/manager/crowd';
import { lagOf } from '../../runtime/manager/schedule-saving';
import { forcingsOn } from '../forcing';
import { liveViewOf } from '../view/grafts';
import { innerPrefixOf, prefixesOf } from '../view/inner-trees';
import { clip, showValue } from '../view/shown-value';
import { viewOf } from '../view/tree-view';
import { tapBoard, tellMissing } from './board-tap';
import { claimReason, isClaim, type Labeller } from './claim-reasons';
import type { Happening } from './entries';
import { foundTasks, liveWatches } from './found-state';
import { ReasonTap } from './reason-tap';
import type { RecordedTree } from './recorded-tree';
import { tapSquads } from './squad-tap';
import type { Stopwatch } from './stopwatch';

type Waiting = [task: string, why: Traces['wait']];

/** Turns what one tree does into happenings. It only reads, and runs none of the user's code. */
export class TreeTap {
  private readonly removers: (() => void)[];
  private closeSquads: (() => void) | undefined;
  private waiting: Waiting[] = [];
  /** That of the latest watch to be checked. */
  private answer = Status.None;
  private readonly reasons: ReasonTap;
  /** By id, what each `catchError` caught last. */
  private readonly caught = new Map<string, string>();
  /** The tree and those inside it that the recorded view shows. */
  private prefixes = new Map<Runner, string>();
  /** The claims of those trees. */
  private claims: [runner: Runner, node: Node, task: string][] = [];
  /** By prefix, the task that ended a dynamic subtree. The engine stops the tree inside without naming a cause. */
  private readonly stoppers = new Map<string, string | undefined>();

  constructor(
    private readonly runner: ManagedRunner,
    private readonly recorded: RecordedTree,
    private readonly tell: (happening: Happening) => void,
    stopwatch: Stopwatch | undefined,
    rewound: boolean,
    /** The squads whose variables the recorder keeps for this tree. */
    private squads: readonly Blackboard[],
    private readonly labelOf: Labeller,
  ) {
    this.reasons = new ReasonTap(recorded.history.now, tell);
    this.sync(rewound);
    if (rewound)
      tellMissing(runner.blackboard, recorded.history.now.variables, (name, value) => this.tellVariable(name, value));
    this.removers = [
      tapBoard(runner.blackboard, (name, value) => this.tellVariable(name, value)),
      addTracer(runner, (traced, type, node, detail) => {
        if (traced !== runner && type === 'state') this.regraft();
        const prefix = traced === runner ? '' : this.prefixes.get(traced);
        if (prefix === undefined) return;
        const task = node ? prefix + node.info.id : undefined;
        stopwatch?.stop(recorded.costs, type, task, detail);
        this.reasons.before(type, task, detail);
        if (node) this.hearTask(traced, type, node, task!, detail);
        if (traced === runner) this.hearTree(type, task, detail);
        stopwatch?.start();
      }),
    ];
    this.followSquads();
  }

  close(): void {
    this.closeSquads?.();
    for (const remove of this.removers) remove();
  }

  /** It is called after each tick of the manager, since another tree's tick can change who holds a thing. */
  tellClaims(): void {
    for (const [runner, node, task] of this.claims) {
      if (isRunning(runner, node)) this.tellClaim(runner, node, task, false);
    }
  }

  private tellClaim(runner: Runner, node: Node, task: string, isEnding: boolean): void {
    const known = this.recorded.history.now.tasks.get(task)?.holders;
    this.reasons.setReason(task, ...claimReason(runner, node, isEnding, this.labelOf, known));
  }

  private findTrees(): void {
    this.prefixes = prefixesOf(this.runner);
    this.claims = [];
    this.prefixes.forEach((prefix, inner) => {
      for (const node of inner.program.instanced)
        if (isClaim(node)) this.claims.push([inner, node, prefix + node.info.id]);
    });
  }

  private sync(rewound: boolean): void {
    const { runner } = this;
    const view = liveViewOf(runner);
    const own = viewOf(runner.program.definition);
    if (own !== this.recorded.costsOf) this.recorded.costs.clear();
    this.recorded.costsOf = own;
    this.findTrees();
    const tasks = Array.from(this.prefixes).flatMap(([inner, prefix]) => foundTasks(inner, prefix));
    this.tell({ type: 'sync', view, tasks, ...(rewound && { rewound }) });
    this.tellForcings();
    this.tellClaims();
    this.tellState();
    if (runner.error) this.tell({ type: 'error', message: runner.error.message });
    // A variable gets its cell at its first use. Using it here would run a factory, or change what a snapshot holds.
    for (const key of runner.program.definition.variables) {
      const isUnused = runner.blackboard.homeOf(key) === runner.blackboard && !runner.blackboard.cells.get(key.name);
      if (isUnused && typeof key.initial !== 'function') this.tellVariable(key.name, showValue(key.initial));
    }
  }

  private followSquads(): void {
    const { recorded, squads: before } = this;
    const { blackboard } = this.runner;
    this.squads = blackboard.squads;
    if (!recorded.squadVariables && areSame(before, this.squads)) return;
    const names = (recorded.squadVariables ??= new Set());
    for (const squad of [...before, ...this.squads]) squad.declared.forEach((_, name) => names.add(name));
    this.closeSquads?.();
    this.closeSquads = tapSquads(blackboard, names, (name, value) => this.tellVariable(name, value));
  }

  /** Follows a tree that has come into a dynamic subtree, or has left it. */
  private regraft(): void {
    this.findTrees();
    const view = liveViewOf(this.runner);
    if (view !== this.recorded.history.now.view) this.tell({ type: 'sync', view, tasks: [], grafted: true });
  }

  /** Hears what a task of the tree, or of a tree inside it, does. */
  private hearTask(traced: Runner, type: keyof Traces, node: Node, task: string, detail: unknown): void {
    switch (type) {
      case 'start':
        this.noteStopper(traced, node, undefined);
        this.tell({ type, task });
        this.reasons.afterStart(task);
        // A watch's error can start a `catchError` again only for it to fail.
        if (this.caught.has(task) && forcedResultOf(traced, node)) this.reasons.setReason(task, this.caught.get(task));
        return;
      case 'error':
        if (!hasFailed(traced)) this.tellCaught(traced, node, task, detail as Error);
        return;
      case 'end':
        this.noteStopper(traced, node, task);
        if (this.claims.length > 0 && isClaim(node)) this.tellClaim(traced, node, task, true);
        return this.tell({ type, task, status: resultOf(detail as Status), opensAt: this.opensAt(traced, node) });
      case 'abort': {
        const [cause, prefix] = [detail as Traces['abort'], this.prefixes.get(traced)!];
        const by = cause ? prefix + cause.info.id : this.stoppers.get(prefix);
        this.noteStopper(traced, node, by);
        return this.tell({ type, task, by });
      }
      case 'check':
        this.answer = detail as Status;
        return;
      case 'fire':
        return this.tell({ type, task, status: resultOf(this.answer) });
      case 'wait':
        this.waiting.push([task, detail as Traces['wait']]);
    }
  }

  /** The error is also the reason that the catcher gives for failing, so explanations show it. */
  private tellCaught(traced: Runner, thrower: Node, task: string, { message, cause }: Error): void {
    let catcher = thrower.parent!;
    while (!(CATCH in catcher.info.spec.taskClass.prototype)) catcher = catcher.parent!;
    const caughtBy = this.prefixes.get(traced) + catcher.info.id;
    this.tell({ type: 'error', task, message, caughtBy });
    this.answer = Status.Failure;
    if (forcedResultOf(traced, catcher)) return;
    const reason = `${clip(thrower.info.name)} threw: ${clip(messageOf(cause))}`;
    this.caught.set(caughtBy, reason);
    this.reasons.setReason(caughtBy, reason);
    if (thrower.isWatched) this.reasons.setReason(task, reason);
  }

  private noteStopper(traced: Runner, node: Node, stopper: string | undefined): void {
    if (!traced.embedded || builtInTypeOf(node.info.spec.taskClass) !== 'dynamicSubtree') return;
    this.stoppers.set(this.prefixes.get(traced) + innerPrefixOf(traced, node), stopper);
  }

  /** Hears what the tree does as a whole. */
  private hearTree(type: keyof Traces, task: string | undefined, detail: unknown): void {
    switch (type) {
      case 'event': {
        const { name, args } = detail as Traces['event'];
        return this.tell({ type, name, args: args.map((value) => showValue(value)) });
      }
      case 'error':
        if (hasFailed(this.runner)) this.tell({ type, task, message: (detail as Error).message });
        return;
      case 'tick':
        return detail ? this.tellLag() : this.endTick();
      case 'state':
        return this.tellState();
      case 'forcings':
        return this.tellForcings();
      case 'squads':
        return this.followSquads();
      case 'swap':
        return this.sync(false);
    }
  }

  private tellForcings(): void {
    const tasks = forcingsOn(this.runner);
    if (!areSame(tasks.flat(), this.recorded.history.now.forced.flat())) this.tell({ type: 'forced', tasks });
  }

  private tellState(): void {
    this.tell({ type: 'state', state: this.runner.state });
    this.tellLag();
    this.tellWatches();
  }

  private tellVariable(name: string, value: string): void {
    if (this.recorded.history.now.variables.get(name) !== value) this.tell({ type: 'variable', name, value });
  }

  private tellLag(): void {
    const lag = lagOf(this.runner);
    const isNew = Math.abs(lag - this.recorded.history.now.lag) > TOLERANCE;
    if (isNew && this.runner.state === 'running') this.tell({ type: 'clock', lag });
  }

  private tellWatches(): void {
    const tasks = liveWatches(this.runner, '');
    this.prefixes.forEach((prefix, inner) => inner !== this.runner && tasks.push(...liveWatches(inner, prefix)));
    if (!areSame(tasks, this.recorded.history.now.watches)) this.tell({ type: 'watches', tasks });
  }

  private endTick(): void {
    this.reasons.endTick();
    this.tellWatches();
    const { waiting } = this;
    const before = this.recorded.history.now.waiting;
    if (waiting.length + before.length === 0) return;
    if (!areSame(waiting.flat(), before.flat())) this.tell({ type: 'waiting', tasks: waiting });
    this.waiting = [];
  }

  /** It is asked before the task's `onEnd`, so only a cooldown that was closed gives a time. */
  private opensAt(runner: Runner, node: Node): number | undefined {
    const read = descriptorOf(builtInTypeOf(node.info.spec.taskClass))?.opensAt;
    if (!read) return undefined;
    const opensAt = read(instanceOf(runner, node));
    return hasPassed(runner.time, opensAt) ? undefined : opensAt;
  }
}

function resultOf(code: Status): 'success' | 'failure' {
  return code === Status.Success ? 'success' : 'failure';
}

function areSame(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}
