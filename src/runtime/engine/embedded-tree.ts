// A tree that one action of another tree runs: a dynamic subtree. `task` is that action throughout.
import type { Binding } from '../blackboard/binding';
import type { Blackboard } from '../blackboard/blackboard';
import { ScopedBlackboard } from '../blackboard/scoped-blackboard';
import type { TaskStatus } from '../common/status';
import type { TaskError } from '../common/task-error';
import { aliasesOf } from '../definition/flatten';
import { DEFAULT_SETTINGS } from '../definition/settings';
import type { AnyDefinition } from '../definition/tree-definition';
import { command, perform } from './commands';
import { blackboardOf, RunnerContext } from './context';
import { fail } from './failure';
import { bindTasks, createOwnTasks, instantiate, unbindTasks } from './instances';
import { nodeOf, runnerOf } from './link';
import { Status, STATUS_NAMES } from './program/status';
import { tickQuickly } from './short-cuts';
import { prepareToSkip } from './skipping';
import { sleep, wake } from './sleep';
import {
  deltaTimeOf,
  extrasOf,
  forgetFound,
  Runner,
  type ActiveLink,
  type Command,
  type Host,
  type Skipper,
} from './state/runner';
import { instanceOf } from './state/task-state';
import { hasSlowAbort, setSkipped, setSlowAbort, setTracers, timerOf } from './state/tree-flags';
import { destroy } from './tree-life-cycle';

const MAX_NESTING = 16;

/** A task that runs a tree. */
export interface Embedder {
  readonly bind: { readonly value: readonly Binding[] };
}

/** The host of an embedded tree. It passes everything on to the outer tree. */
class Embedding implements Host {
  readonly outer: Runner;
  readonly executionsPerTick: number;
  readonly globals: Blackboard;
  readonly world: unknown;
  readonly active: ActiveLink;
  /** Never used: the embedded tree draws from the outer tree's random stream. */
  declare readonly seed: number;
  readonly instantiate = instantiate;
  readonly scheduler: Skipper = this;
  readonly programOf: Host['programOf'];

  constructor(private readonly task: object) {
    const { host } = (this.outer = runnerOf(task));
    this.executionsPerTick = host.executionsPerTick;
    this.globals = host.globals;
    this.world = host.world;
    this.active = host.active;
    this.programOf = host.programOf;
  }

  timeOf(): number {
    return this.outer.now;
  }

  deltaTimeOf(): number {
    return deltaTimeOf(this.outer);
  }

  stopSkipping(): void {
    wake(this.outer, nodeOf(this.task));
  }

  stateChanged(): void {}

  isolate(work: () => void): void {
    work();
  }

  report({ cause, path }: TaskError): void {
    fail(this.outer, cause, true, nodeOf(this.task), path);
  }
}

/** Gives a task an idle tree of its own, and destroys the one that it had. */
export function embed(task: Embedder, definition: AnyDefinition): Runner {
  destroyEmbedded(task);
  const host = new Embedding(task);
  const { outer } = host;
  let nesting = 0;
  for (let above: Runner | null = outer; above; above = above.host.outer) nesting++;
  if (nesting > MAX_NESTING)
    throw new RangeError(`Dynamic subtrees are over ${MAX_NESTING} deep. Does one run itself?`);

  const settings = { ...DEFAULT_SETTINGS, logTaskChanges: outer.settings.logTaskChanges };
  const inner = new Runner(host, host.programOf(definition), outer.agent, settings, outer.serial);
  giveContext(inner, task);
  inner.tree = outer.tree;
  inner.randomStream = outer.random;
  createOwnTasks(inner);
  bindTasks(inner);
  (extrasOf(outer).embedded ??= new Map()).set(task, inner);
  forgetFound(inner);
  return inner;
}

/** After a swap of `outer`, connects the trees inside it to the variables that are now bound to them. */
export function rebindEmbedded(outer: Runner): void {
  outer.embedded?.forEach((inner, task) => {
    const before = inner.slots;
    unbindTasks(inner);
    giveContext(inner, task as Embedder);
    // A new list is how a rewind knows that these tasks have to be connected again.
    inner.slots = before.slice();
    bindTasks(inner);
    // A conditional that now observes another variable has to be asked again.
    for (const node of inner.program.nodes) {
      if (node.isWatched && node.params.variables.some(({ slot }) => inner.slots[slot] !== before[slot]))
        wake(inner, node);
    }
    rebindEmbedded(inner);
  });
}

function giveContext(inner: Runner, task: Embedder): void {
  const node = nodeOf(task);
  const aliases = aliasesOf(task.bind.value, `${node.info.id}/`, null);
  inner.context = new RunnerContext(inner, new ScopedBlackboard(blackboardOf(runnerOf(task), node), aliases));
}

export function embeddedIn(task: object): Runner | undefined {
  return runnerOf(task).embedded?.get(task);
}

/** The runner of the tree that a runner is, or is embedded in. */
export function outermostOf(runner: Runner): Runner {
  return runner.host.outer ? outermostOf(runner.host.outer) : runner;
}

/** A runner, and those of its dynamic subtrees at every depth. */
export function runnersIn(runner: Runner): Runner[] {
  if (!runner.embedded) return [runner];
  return [
    runner,
    ...runner.program.instanced.flatMap((node) => embeddedIn(instanceOf(runner, node)) ?? []).flatMap(runnersIn),
  ];
}

/** Gives the embedded root one run. If there is no tree, or it is not running, that is a failure. */
export function tickEmbedded(task: object): TaskStatus {
  const outer = runnerOf(task);
  const inner = embeddedIn(task);
  if (inner?.state !== 'running') return 'failure';
  catchUp(inner, outer);
  // With the outer tick's number, the inner tasks keep to one budget however often the action runs.
  inner.ticks = outer.ticks - 1;
  setSlowAbort(inner, hasSlowAbort(outer));
  setSkipped(inner, false);
  tickQuickly(inner);
  if (inner.state === 'running' && prepareToSkip(inner)) sleep(outer, nodeOf(task), timerOf(inner) - inner.time);
  // Between its ticks the inner tree counts as skipped, so that it reads the outer clock and wakes the action.
  setSkipped(inner, true);
  return STATUS_NAMES[inner.status || Status.Running];
}

/** Does `work` on the embedded tree, if there is one. */
export function performEmbedded(task: object, work: Command): void {
  const inner = embeddedIn(task);
  if (!inner) return;
  catchUp(inner, runnerOf(task));
  perform(inner, work);
}

/** Like `command`, for a tree that may be embedded: `work` waits until the outermost tree is not busy. */
export function commandWithin(runner: Runner, work: Command): void {
  if (runner.host.outer) commandWithin(runner.host.outer, () => perform(runner, work));
  else command(runner, work);
}

export function destroyEmbedded(task: object): void {
  const inner = embeddedIn(task);
  if (!inner) return;
  performEmbedded(task, destroy);
  forgetFound(inner);
  runnerOf(task).embedded!.delete(task);
}

function catchUp(inner: Runner, outer: Runner): void {
  inner.time = outer.now;
  inner.deltaTime = deltaTimeOf(outer);
  setTracers(inner, outer.tracers);
}
