import { factsOf } from '../definition/task-class';
import { Status } from './program/status';
import type { Runner } from './state/runner';
import { statusOf } from './state/task-state';

/**
 * The status of the task with this id or unique name. One inside a dynamic subtree has that subtree's id and a slash
 * before it, and has no status while the subtree holds no such task.
 */
export function findStatus(runner: Runner, id: string): Status {
  const { program } = runner;
  try {
    const node = program.nodeOf(program.definition.task(id));
    return node ? statusOf(runner, node) : Status.None;
  } catch (error) {
    const holder = program.definition.tasks.find(
      (task) => factsOf(task.spec.taskClass).embedsTree && String(id).startsWith(`${task.id}/`),
    );
    if (!holder) throw error;
    const node = program.nodeOf(holder);
    const inner = node && runner.embedded?.get(runner.slots[node.taskSlot]!);
    try {
      return inner ? findStatus(inner, id.slice(holder.id.length + 1)) : Status.None;
    } catch {
      return Status.None;
    }
  }
}
