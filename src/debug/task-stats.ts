import { brandOf } from '../runtime/common/brand';
import type { AnyDefinition } from '../runtime/definition/tree-definition';
import type { RecordedTree } from './recording/recorded-tree';
import { requireRecording, type Recording, type TreeOfRecording } from './recording/recording';
import { hasGraft, withoutGrafts } from './view/grafts';
import { haveSameTasks } from './view/same-tasks';
import { viewOf, type TreeView } from './view/tree-view';

/** What a task has done since the recorder began to follow its tree, or since that tree's latest swap. */
export interface TaskStats {
  readonly id: string;
  readonly name: string;
  readonly runs: number;
  readonly successes: number;
  readonly failures: number;
  readonly aborts: number;
  /** For how long it has been running, on the tree's clock. */
  readonly seconds: number;
  /** What its own code has taken, without its children's, by the recorder's `clock`. Without one it is 0. */
  readonly cost: number;
}

/** A row for each task, in depth-first order: of one tree, or summed over the recorded trees of a definition. */
export function taskStats(recording: Recording, of: TreeOfRecording | AnyDefinition): TaskStats[] {
  requireRecording('taskStats', recording);
  const [view, trees] = select(recording, of);
  const rows = view.tasks.map(({ id, name }) => ({
    id,
    name,
    runs: 0,
    successes: 0,
    failures: 0,
    aborts: 0,
    seconds: 0,
    cost: 0,
  }));
  const closed = new Set(
    view.tasks.filter((task) => task.type === 'dynamicSubtree' && !hasGraft(task)).map(({ id }) => id),
  );
  for (const tree of trees) {
    const moment = recording.momentOf(tree);
    for (const row of rows) {
      const facts = moment.tasks.get(row.id);
      if (!facts) continue;
      for (const key of ['runs', 'successes', 'failures', 'aborts', 'seconds'] as const) row[key] += facts[key];
      if (facts.outcome === 'running') row.seconds += moment.time - (facts.startedAt ?? moment.syncedAt);
      row.cost += tree.costs.get(row.id) ?? 0;
      // The rows of a definition have none for the tasks inside a dynamic subtree, so that task bears their cost.
      if (!closed.has(row.id)) continue;
      tree.costs.forEach((cost, id) => (row.cost += id.startsWith(`${row.id}/`) ? cost : 0));
    }
  }
  return rows;
}

function select(recording: Recording, of: TreeOfRecording | AnyDefinition): [TreeView, RecordedTree[]] {
  if (brandOf(of) === 'definition') {
    const view = viewOf(of as AnyDefinition);
    return [view, recording.trees.filter(({ history }) => haveSameTasks(withoutGrafts(history.now.view), view))];
  }
  const tree = recording.of(of as TreeOfRecording);
  return [tree.history.now.view, [tree]];
}
