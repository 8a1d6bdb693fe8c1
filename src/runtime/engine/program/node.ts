import type { Aliases } from '../../blackboard/scoped-blackboard';
import type { AbortType } from '../../common/status';
import { abortScopeOf } from '../../definition/abort-scope';
import type { TaskInfo } from '../../definition/flatten';
import { NO_OVERRIDES, type Overrides } from '../../definition/hooks';
import { DIRECT, type ClassHooks } from '../../definition/private-hooks';
import { factsOf, type ClassFacts } from '../../definition/task-class';
import { isNegated, type TaskKind } from '../../definition/task-spec';
import { planParams, type ParamPlan } from './params';
import { Status } from './status';
import type { TaskInstance } from './task-instance';

/** What an update of a task does. The leaves come first, and each kind of parent has a file in `../loops`. */
export const enum Mode {
  Action,
  /** An action whose answer is ignored. */
  Do,
  Conditional,
  /** A parent that overrides no hook of the loop: a sequence, a selector, a guard, a service. */
  InOrder,
  /** A parent that steers the engine's loop through hooks, one child at a time. */
  OneByOne,
  /** A parent that steers the engine's loop through hooks, with several children running at once. */
  InParallel,
  /** A parent that runs its children itself, in `onUpdate`. */
  OwnUpdate,
}

/**
 * An enabled task, as the engine runs it: all that is the same for every agent.
 * For speed, every kind of task has this one class, so that reading a property never depends on the kind.
 */
export class Node {
  readonly mode: Mode;
  readonly kind: TaskKind;
  readonly abort: AbortType;
  readonly facts: ClassFacts;
  /** The hooks that the engine calls. */
  readonly overrides: Overrides;
  readonly params: ParamPlan;
  /** For a leaf or a guard that was written as a function, that function. `createProgram` wraps that of a negated guard. */
  fn: ((agent: unknown, context: unknown) => unknown) | null;
  /** Inside a subtree that has bindings, the variables that stand in for its own. */
  readonly aliases: Aliases | null;
  readonly children: Node[] = [];
  /** Its index among its parent's children. */
  readonly place: number;
  /** The child of its parent that comes after it. */
  next: Node | null = null;
  /** The tasks below it are those from `index + 1` up to, but not including, `end`. */
  end = 0;
  /** The result of a child that ends this parent: failure for a sequence, and success for a selector. */
  readonly stopsOn: Status;
  /** False for a conditional that is only asked again once something has changed. */
  readonly isPolled: boolean;
  readonly isInstant: boolean;
  readonly isGuard: boolean;
  /** It is a guard that opens while its test is false. */
  readonly isNegated: boolean;
  /** It is a guard whose class is a decorator, as a cooldown with an abort type is. It is open from its `opensAt`. */
  readonly isGate: boolean;
  /** While its child runs, it does nothing but pass "running" on. */
  readonly isPassive: boolean;

  /** It records a watch. */
  readonly isWatched: boolean;
  /** It, or a task below it, records a watch. */
  hasWatches: boolean;
  /** It is a composite that runs one child at a time, so a watch below it may abort that child. */
  readonly canHold: boolean;
  /** The task whose abort type applies to this one's watch. */
  readonly owner: Node | null;
  /** The owner may hold the watch. */
  readonly abortsSelf: boolean;
  /** The index of the outermost task that may hold the watch. */
  readonly reach: number;

  /** Where each agent keeps its own instance, or -1. */
  taskSlot = -1;
  /** The instance that all agents share, if they have none of their own. */
  shared: TaskInstance | null = null;

  // Set by `layOut`, and -1 for a task that has no such state.
  watchSlot = -1;
  budgetSlot = -1;
  hookSlot = -1;
  wakeSlot = -1;
  serviceSlot = -1;

  // Set by `prepareShortCuts`.
  /** Its start calls no hook and asks no test. */
  startsPlainly = false;
  /** Its end calls no hook, and never waits. */
  endsPlainly = false;
  /** Its watch is asked in every tick, and fires on a change and on nothing else. */
  isAlwaysChecked = false;
  /** Its class's `onUpdate`, if asking it takes no more than to call that. Looking it up among many classes is slow. */
  update: (() => unknown) | null = null;
  /** Where a tick can resume while it runs: at itself, or else at its outermost ancestor that is not passive. */
  resumesAt = 0;

  constructor(
    readonly index: number,
    readonly parent: Node | null,
    readonly info: TaskInfo,
  ) {
    const { kind, taskClass, options } = info.spec;
    const facts = (this.facts = factsOf(taskClass));
    this.kind = kind;
    this.abort = options.abort ?? 'none';
    const scope = abortScopeOf<Node>(this);
    this.canHold = kind === 'composite' && !facts.isParallel;
    this.hasWatches = this.isWatched = scope !== null;
    this.owner = scope?.owner ?? null;
    this.abortsSelf = scope?.abortsSelf ?? false;
    this.reach = scope?.reach.index ?? index;

    const { computed } = (this.params = planParams(facts, info));
    let direct: Mode | undefined = (taskClass as ClassHooks)[DIRECT];
    // A watched condition whose function is a computed value runs as a class does, so that it can observe variables.
    const mayObserve = direct === Mode.Conditional && this.isWatched && computed.length > 0;
    this.isPolled = (facts.isPolled && !mayObserve) || computed.some(({ key }) => key.isPolled);
    if (!this.isPolled) direct = undefined;
    this.aliases = info.scope.aliases;
    this.fn = direct === undefined ? null : (options.run as Node['fn']);
    this.overrides = direct === undefined ? facts.overrides : NO_OVERRIDES;
    this.isGuard = kind === 'guard';
    this.mode = this.isGuard ? Mode.InOrder : (direct ?? modeOf(facts));
    this.place = parent ? parent.children.push(this) - 1 : 0;
    if (this.place > 0) parent!.children[this.place - 1].next = this;
    this.stopsOn = facts.stopsOn === 'success' ? Status.Success : Status.Failure;
    this.isNegated = isNegated(info.spec);
    this.isGate = this.isGuard && facts.kind === 'decorator';
    this.isInstant = options.instant ?? true;
    this.isPassive = this.mode === Mode.InOrder || (this.mode === Mode.OneByOne && !this.overrides.overrideStatus);
  }
}

export function isLeaf(node: Node): boolean {
  return node.mode <= Mode.Conditional;
}

function modeOf({ kind, overrides, isParallel }: ClassFacts): Mode {
  if (kind === 'action') return Mode.Action;
  if (kind === 'conditional') return Mode.Conditional;
  if (overrides.onUpdate) return Mode.OwnUpdate;
  if (isParallel) return Mode.InParallel;
  const steers =
    overrides.canExecute ||
    overrides.currentChildIndex ||
    overrides.onChildStarted ||
    overrides.onChildExecuted ||
    overrides.decorate ||
    overrides.overrideStatus;
  return steers ? Mode.OneByOne : Mode.InOrder;
}
