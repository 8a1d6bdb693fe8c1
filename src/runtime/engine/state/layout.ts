// Where each piece of an agent's state lies. Only this folder and the short cuts know; all else uses its functions.
//
// An agent's block is a run of 32-bit integers, some pairs of which are read as doubles:
//
//   | header | the `TaskBits` of each task | the watch list | the slots that only some tasks have |
//
// A runner's `base` is the end of the header, so a task's bits are at `base + node.index`.
import { hasOverrides } from '../../definition/hooks';
import { Mode, type Node } from '../program/node';

/**
 * The state of the tree as a whole, by its distance in integers from `base`. The times are here, and not in fields of
 * the runner, for speed: a field that holds a fraction points at a further object, somewhere else in memory.
 */
export const enum Header {
  /** How many tasks are marked for re-entry. */
  Reentries = -10,
  Ticks = -9,
  /** A double: the earliest timer that this tick has seen, if `Flag.HasTimer` is set. */
  WakeTime = -8,
  /** A double: the host's clock when it last gave the tree time. */
  HostTime = -6,
  /** The doubles of the tree's clock. */
  DeltaTime = -4,
  Time = -2,
  Size = 10,
}

/** The parts of the one integer that every task has. A start overwrites them all. */
export const enum TaskBits {
  /** A `Status`: of a running parent's latest child, of a task that holds its result, or of how the task last ended. */
  Result = 0b11,
  Running = 1 << 2,
  /** It has reached its result, and `instant: false` keeps it running until its next run. */
  Holding = 1 << 3,
  Asleep = 1 << 4,
  /** A parent called `allowSleep` in its current run. */
  AllowsSleep = 1 << 5,
  /** A watch fired, and this task lies on the way to its conditional. */
  Reentry = 1 << 6,
  /** A `Status` with which the task is to end without an update: a watch's answer, a closed guard, an interruption. */
  ForcedResult = 0b11 << 7,
  /** A parent is in its own `onUpdate`, and not inside a call to one of its children. */
  InOwnUpdate = 1 << 9,
  /** The index of a parent's current child. */
  Cursor = -1 << 10,
  /** The next run of a task with any of these takes the general path. */
  NoShortCuts = Holding | Asleep | ForcedResult | Reentry,
}

/** How far left the numbers within an integer lie. */
export const enum Shift {
  RunId = 2,
  ForcedResult = 7,
  Cursor = 10,
  /** An entry of the watch list is a node's index, with the `Status` of its recorded answer in the two lowest bits. */
  WatchedNode = 3,
}

export const enum WatchList {
  /** The entry where a watch has been dropped. No other is 0, since every watch has an answer. */
  Gap = 0,
  /** For a short cut: the bit of a watch that was not live at the latest check. */
  Dormant = 1 << 2,
}

/** The integers of a task that counts its runs in a tick, from its `budgetSlot`. */
export const enum BudgetSlot {
  Tick = 0,
  Runs = 1,
  Size = 2,
}

/** The parts of the integer at the `hookSlot` of a task that has hooks or an instance of its own. They outlast a run. */
export const enum HookBits {
  Awoken = 1,
  /** A conditional that is not polled may have a new answer. */
  MayHaveChanged = 2,
  /** Counts starts. */
  RunId = -1 << 2,
}

/** The yes-or-no state of a runner. They share one integer so that a short cut can test several at once. */
export const enum Flag {
  /** One of the tree's hooks may be on the call stack. */
  Busy = 1 << 0,
  /** The tree was stopped, or failed, from inside a hook: nothing more may run. */
  Halted = 1 << 1,
  Failed = 1 << 2,
  /** Some running parent has been given a forced result from outside. */
  Interrupted = 1 << 3,
  /** An aborted action has asked for time to stop. */
  SlowAbort = 1 << 4,
  /** Commands wait until the tree is no longer busy. */
  HasCommands = 1 << 5,
  WantsPause = 1 << 6,
  /** Something needs the next tick. */
  Awake = 1 << 7,
  HasTimer = 1 << 8,
  /** The host is not ticking the tree, so its clock lags. */
  Skipped = 1 << 9,
  Disabled = 1 << 10,
  Traced = 1 << 11,
  /** A watch has fired in this tick. */
  Reentering = 1 << 12,
  /** For a short cut: no task has started or ended since the latest check, so each watch is as live as it was then. */
  KnowsLiveWatches = 1 << 13,
  /** While any of these is set, every task takes the general path. */
  NoShortCuts = Halted | Interrupted | SlowAbort | Traced,
  /** If any of these is set when a tick ends, there is more to do than to stop being busy. */
  LeftOver = Halted | Failed | Interrupted | HasCommands | WantsPause | Traced | Reentering,
}

export function watchCapacityOf(nodes: readonly Node[]): number {
  return 2 * nodes.filter((node) => node.isWatched).length;
}

/**
 * Gives the nodes their slots, and returns the size of a block in integers. What most ticks read comes first.
 * Every double lies at an even place.
 */
export function layOut(nodes: readonly Node[]): number {
  let size = nodes.length + watchCapacityOf(nodes);
  const take = (count: number): number => (size += count) - count;
  for (const node of nodes) if (node.taskSlot >= 0 || hasOverrides(node.overrides)) node.hookSlot = take(1);
  take(size % 2);
  for (const node of nodes) if (node.overrides.onService) node.serviceSlot = take(2);
  size = shareWakeSlots(nodes[0], size);
  // A child of an in-order parent cannot run more often than that parent does, so it needs no count.
  for (const node of nodes)
    if (node.parent && node.parent.mode !== Mode.InOrder) node.budgetSlot = take(BudgetSlot.Size);
  for (const node of nodes) if (node.isWatched) node.watchSlot = take(1);
  return Header.Size + size + (size % 2);
}

/**
 * Gives each task that could sleep a double for its wake time, from `first` on, and returns the end of those.
 * Only a running task sleeps, so branches that never run together use the same doubles.
 */
function shareWakeSlots(node: Node, first: number): number {
  if (node.hookSlot >= 0) node.wakeSlot = (first += 2) - 2;
  let end = first;
  for (const child of node.children) end = Math.max(end, shareWakeSlots(child, node.facts.isParallel ? end : first));
  return end;
}
