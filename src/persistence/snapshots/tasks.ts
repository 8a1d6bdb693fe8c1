// Saves the tasks of one runner: a whole tree's, or a dynamic subtree's.
import { isPlainObject } from '../../runtime/common/plain-data';
import type { TaskStatus, TreeState } from '../../runtime/common/status';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import { embeddedIn, runnersIn } from '../../runtime/engine/embedded-tree';
import type { Node } from '../../runtime/engine/program/node';
import { STATUS_NAMES } from '../../runtime/engine/program/status';
import { readTask, readWatches, type TaskRecord, type WatchRecord } from '../../runtime/engine/state/records';
import type { Runner } from '../../runtime/engine/state/runner';
import { instanceOf, isRunning } from '../../runtime/engine/state/task-state';
import { hasSlowAbort } from '../../runtime/engine/state/tree-flags';
import { inputsOf } from './inputs';
import { namesOf, shapeOf, type Shape } from './shape';

export interface SavedTask<Value> extends TaskRecord {
  /** What `onSave` returned, or for a dynamic subtree a `SavedSubtree`. */
  saved?: Value;
  /** The saved fields that its constructor does not make. */
  added?: string[];
  /** For a watch that is not polled, what `inputsOf` gave. */
  inputs?: string;
}

export interface SavedTasks<Value> {
  state: TreeState;
  status: TaskStatus;
  /** By index among the enabled tasks. */
  tasks: Record<number, SavedTask<Value>>;
  watches: WatchRecord[];
}

export interface SavedSubtree extends SavedTasks<unknown> {
  definition: AnyDefinition;
  shape: Shape;
  names?: string[];
}

export function saveTasks<Value>(runner: Runner, pack: (saved: unknown, node: Node) => Value): SavedTasks<Value> {
  const { nodes } = runner.program;
  const tasks: SavedTasks<Value>['tasks'] = {};
  for (const node of nodes) {
    const record: SavedTask<Value> = readTask(runner, node);
    const saved = node.taskSlot < 0 ? undefined : saveInstance(runner, node, record);
    if (saved !== undefined) record.saved = pack(saved, node);
    if (Object.keys(record).length > 0) tasks[node.index] = record;
  }
  const watches = readWatches(runner);
  for (const [index] of watches) {
    if (!nodes[index].isPolled) (tasks[index] ??= {}).inputs = inputsOf(runner, nodes[index]);
  }
  return { state: runner.state, status: STATUS_NAMES[runner.status], tasks, watches };
}

/** Whether a restored copy needs a tick, even if the original sleeps: to start work again, or to stop waiting for it. */
export function needsTickAfterRestore(runner: Runner): boolean {
  return runnersIn(runner).some(
    (each) => hasSlowAbort(each) || each.program.unresumable.some((node) => isRunning(each, node)),
  );
}

export function savesItsFields({ overrides, facts }: Node): boolean {
  return !overrides.onSave && !overrides.onRestore && !facts.embedsTree;
}

/** Undefined if there is nothing to save. It completes the task's record too. */
function saveInstance(runner: Runner, node: Node, record: SavedTask<unknown>): unknown {
  const task = instanceOf(runner, node);
  if (node.facts.embedsTree) {
    const inner = embeddedIn(task);
    if (inner && (hasSlowAbort(runner) || needsTickAfterRestore(inner))) delete record.wakeAt;
    return inner && saveSubtree(inner);
  }
  const saved = task.onSave();
  if (!savesItsFields(node) || !isPlainObject(saved)) return saved;
  const keys = Object.keys(saved);
  const added = keys.filter((key) => key in task && !(key in node.facts.fields));
  if (added.length > 0) record.added = added;
  return keys.length > 0 ? saved : undefined;
}

function saveSubtree(inner: Runner): SavedSubtree {
  const { program } = inner;
  const { definition } = program;
  return { definition, shape: shapeOf(program), names: namesOf(program), ...saveTasks(inner, (saved) => saved) };
}
