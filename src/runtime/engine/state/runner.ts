import type { Blackboard } from '../../blackboard/blackboard';
import type { Cell } from '../../blackboard/cell';
import type { Aliases } from '../../blackboard/scoped-blackboard';
import { TreeBlackboard } from '../../blackboard/tree-blackboard';
import type { Listeners, Subscription } from '../../common/listeners';
import { RandomStream } from '../../common/random';
import type { TreeState } from '../../common/status';
import type { TaskError } from '../../common/task-error';
import { LONG_TIME } from '../../common/time';
import type { TreeSettings } from '../../definition/settings';
import type { AnyDefinition } from '../../definition/tree-definition';
import type { Node } from '../program/node';
import type { Program } from '../program/program';
import { Status } from '../program/status';
import type { TaskInstance } from '../program/task-instance';
import type { Traces } from '../program/traces';
import { Flag, Header } from './layout';
import { moveBlock, type Block } from './pool';

/** All that the engine knows of the `BehaviorTree` that users hold. */
export interface PublicTree {
  send(name: string, ...args: unknown[]): void;
}

/** What the engine needs from whatever ticks a tree: a manager, or the dynamic subtree that runs it. */
export interface Host<Hosted = Runner> {
  readonly executionsPerTick: number;
  readonly globals: Blackboard;
  /** What `context.world` gives. */
  readonly world: unknown;
  readonly seed: number;
  readonly active: ActiveLink;
  /** For the host of a dynamic subtree, the tree that it is inside. */
  readonly outer: Runner | null;
  readonly scheduler: Skipper<Hosted>;
  readonly programOf: (definition: AnyDefinition) => Program;
  /** Makes an agent's instance of a task, at its first use. */
  instantiate(runner: Runner, node: Node): TaskInstance;
  stateChanged(runner: Hosted, previous: TreeState): void;
  /** A tree may have another name or group. */
  relabelled?(runner: Hosted): void;
  /** Does `work` to the end, and only then throws the reported errors that no handler took. */
  isolate(work: () => void): void;
  /** Hears of the error that halted a tree. It is only called inside `isolate`. */
  report(error: TaskError, runner: Hosted): void;
}

/** The part of a host that can leave a tree unticked for a while. */
export interface Skipper<Hosted = Runner> {
  /** The clock that a skipped tree would have. Asking changes nothing, so it cannot even change the rounding. */
  timeOf(runner: Hosted): number;
  deltaTimeOf(runner: Hosted): number;
  /** Brings the clock of a skipped tree up to date, and goes back to ticking it. */
  stopSkipping(runner: Hosted): void;
}

/** How a task instance finds the agent that it works for. The link of an agent's own task is its runner. */
export interface Link {
  readonly runner: Runner | null;
}

/** The link of a manager's shared tasks. While one of their hooks runs, it points at the tree that called it. */
export interface ActiveLink extends Link {
  runner: Runner | null;
  /** How many trees have a hook on the call stack. */
  depth: number;
}

/** What the engine itself reads of the `Context` that a tree's functions are given. */
export interface AgentContext {
  readonly blackboard: Blackboard;
}

export type Command = (runner: Runner) => void;

/** Sees what a tree does. It must change nothing, and must not throw. */
export interface Tracer {
  (runner: Runner, type: keyof Traces, node: Node | null, detail: unknown): void;
  /** One tracer of a tree may have this, to answer in place of tasks. `None` lets the task answer. */
  standIn?: (runner: Runner, node: Node, isAsked?: boolean) => Status;
}

/** Tells a watched conditional that one of its variables has changed. */
export interface Observer extends Subscription<unknown, unknown> {
  /** The same agent's next observer. */
  readonly sibling: Observer | null;
}

/** What most agents never need. */
export class Extras {
  /** The commands that were given while the tree was busy. */
  readonly commands: Command[] = [];
  /** The latest swap that was asked for while the tree was busy. */
  swap: Command | null = null;
  /** For each `deferAbort` that has not finished, a token and the path of its task. */
  slowAborts: Map<object, string> | null = null;
  /** The listeners to its events, by the event's name. */
  listeners: Map<string, Listeners<readonly unknown[]>> | null = null;
  error: TaskError | undefined = undefined;
  embedded: Map<object, Runner> | null = null;
  /** For a tree of `manager.run`: hears of each change of its state. */
  declare stateChanged?: () => void;
  /** For a tree of `manager.run`: what its promise settled with. An error that went there is not thrown too. */
  declare settled?: unknown;
  /** A context for each subtree that has bindings. */
  contexts: Map<Aliases, AgentContext> | null = null;
  /** What `findTasks` has found, by class. */
  found: Map<unknown, readonly unknown[]> | null = null;
  /** What `findTasks` has given out in place of shared tasks. */
  views: Map<Node, TaskInstance> | null = null;
}

const NO_SLOTS: Runner['slots'] = [];

/**
 * All of one agent's state. The engine's functions work on it, and `BehaviorTree` is its public face.
 * A new field that outlasts a tick needs a row in the table of state, and a line in `copy.ts`.
 */
export class Runner implements Block, Link {
  readonly host: Host<this> = null!;
  // `layout.ts` says what these four hold.
  flags = 0;
  ints: Int32Array = null!;
  doubles: Float64Array = null!;
  base = 0;

  /** The root's status after its latest run. */
  status = Status.None;
  /** The length of the watch list, gaps included. */
  watchCount = 0;
  /** For a short cut: the index of the node at which the next tick can resume. */
  resumeAt = 0;
  /** The index of the node whose hook was called last, to blame for an error. */
  current = 0;
  /** The agent's own task instances, by `taskSlot`, and then the cells of its program's `bound` variables. */
  slots: (TaskInstance | Cell | null)[] = NO_SLOTS;
  tracers: readonly Tracer[] | null = null;
  /** Null until a function or a task asks for it. */
  context: AgentContext | null = null;

  // For speed, the fields that every tick reads are all above, side by side. A field lies where it is first assigned.
  state: TreeState = 'idle';
  tree: PublicTree = null!;

  // Many agents never need these, so each is made at its first use.
  board: TreeBlackboard | null = null;
  randomStream: RandomStream | null = null;
  /** The first of those through which its conditionals observe variables. */
  observers: Observer | null = null;
  extras: Extras | null = null;
  settings: Readonly<TreeSettings>;
  /** How many trees its manager had spawned before it. */
  readonly serial: number = 0;

  constructor(
    host: Host<never>,
    public program: Program,
    readonly agent: unknown,
    settings: Readonly<TreeSettings>,
    serial: number,
  ) {
    this.host = host;
    this.settings = settings;
    this.serial = serial;
    program.pool.assign(this);
  }

  get runner(): this {
    return this;
  }

  /** Counts ticks, and wraps. */
  get ticks(): number {
    return this.ints[this.base + Header.Ticks];
  }

  set ticks(ticks: number) {
    this.ints[this.base + Header.Ticks] = ticks;
  }

  /** The host advances it. It lags while the tree is skipped, so outside a tick read `now`. */
  get time(): number {
    return this.doubles[(this.base + Header.Time) >> 1];
  }

  set time(time: number) {
    this.doubles[(this.base + Header.Time) >> 1] = time;
  }

  get deltaTime(): number {
    return this.doubles[(this.base + Header.DeltaTime) >> 1];
  }

  set deltaTime(seconds: number) {
    this.doubles[(this.base + Header.DeltaTime) >> 1] = seconds;
  }

  /** The host's own clock, as it was when the host last gave this tree time. */
  get since(): number {
    return this.doubles[(this.base + Header.HostTime) >> 1];
  }

  set since(time: number) {
    this.doubles[(this.base + Header.HostTime) >> 1] = time;
  }

  /** The tree's time, even while it is skipped. */
  get now(): number {
    return this.flags & Flag.Skipped ? this.host.scheduler.timeOf(this) : this.time;
  }

  /** The runners of its dynamic subtrees, by the task that runs each. */
  get embedded(): Map<object, Runner> | null {
    return this.extras?.embedded ?? null;
  }

  /** What halted the tree, until it is started again. */
  get error(): TaskError | undefined {
    return this.extras?.error;
  }

  set error(error: TaskError | undefined) {
    if (error !== this.error) extrasOf(this).error = error;
  }

  /** Its blackboard, or null if it has no variable yet. */
  get variables(): TreeBlackboard | null {
    return this.program.bound.length > 0 && this.host.outer === null ? this.blackboard : this.board;
  }

  get blackboard(): TreeBlackboard {
    return this.board ?? createBoard(this);
  }

  get random(): RandomStream {
    return (this.randomStream ??= new RandomStream(this.host.seed, this.serial));
  }
}

/** A host's frame, in which the trees that ticked in the frame before all get the same time. */
export interface Frame {
  readonly clock: number;
  readonly previousClock: number;
  readonly frameDelta: number;
}

/**
 * Gives a tree the time from its `since` up to the frame's clock. For speed it is one function that takes
 * an object: a fraction that is passed to a call is boxed on the heap.
 */
export function advanceClock({ doubles, base }: Runner, frame: Frame): void {
  const at = base >> 1;
  const since = doubles[at + Header.HostTime / 2];
  const time = doubles[at + Header.Time / 2];
  const seconds = since === frame.previousClock ? frame.frameDelta : frame.clock - since;
  doubles[at + Header.HostTime / 2] = frame.clock;
  doubles[at + Header.DeltaTime / 2] = seconds;
  // After a long time the tree's clock keeps its distance from the host's, just as that of a skipped tree does.
  doubles[at + Header.Time / 2] = time + since < LONG_TIME ? time + seconds : frame.clock - (since - time);
}

/** The seconds since the tree's previous tick, even while it is skipped. */
export function deltaTimeOf(runner: Runner): number {
  return runner.flags & Flag.Skipped ? runner.host.scheduler.deltaTimeOf(runner) : runner.deltaTime;
}

/** It takes in the cells that the agent's params have had without it. */
function createBoard(runner: Runner): TreeBlackboard {
  const { program, host, slots } = runner;
  const board = (runner.board = new TreeBlackboard(program.definition.summary.variables, host.globals));
  for (const { key, slot } of program.bound)
    if (slots[slot] && !host.outer) board.cells.set(key.name, slots[slot] as Cell);
  return board;
}

export function extrasOf(runner: Runner): Extras {
  return (runner.extras ??= new Extras());
}

export function forgetFound(runner: Runner | null): void {
  for (; runner; runner = runner.host.outer) runner.extras?.found?.clear();
}

/** Gives the agent's block back. From then on, every task reads as never having run, and the clock stands still. */
export function releaseState(runner: Runner): void {
  runner.program.pool.release(runner);
}

/** A destroyed twin of a runner, for the task instances that a swap leaves behind. Their late callbacks then do nothing. */
export function destroyedTwinOf(runner: Runner, program = runner.program): Runner {
  const twin = new Runner(runner.host, program, runner.agent, runner.settings, runner.serial);
  releaseState(twin);
  twin.state = 'destroyed';
  twin.context = runner.context;
  twin.board = runner.blackboard;
  twin.tree = runner.tree;
  return twin;
}

/** Gives the agent the state of another program's tree in which no task has run. Its clock stays. */
export function changeProgram(runner: Runner, program: Program): void {
  moveBlock(runner, runner.program.pool, program.pool);
  runner.program = program;
  runner.watchCount = runner.resumeAt = runner.current = 0;
  runner.flags &= ~Flag.KnowsLiveWatches;
  // The old program may have had no shared task that needed the link.
  runner.host.active.runner = runner;
}
