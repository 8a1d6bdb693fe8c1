import { printable } from '../../runtime/common/text';
import type { RecordedEntry } from '../../debug/recording/entries';
import type { RecordedTree } from '../../debug/recording/recorded-tree';
import type { TreeView } from '../../debug/view/tree-view';
import { oneLine } from '../ui/task-look';

/** An entry worth finding again on the timeline. */
export type Mark = RecordedEntry & { type: 'abort' | 'event' | 'error' | 'sync' };

const known = new WeakMap<RecordedTree, { latest: RecordedEntry | undefined; marks: readonly Mark[] }>();

/** A tree's marks from `firstTick` on, oldest first. Each call reads only the entries that are new. */
export function marksOf(tree: RecordedTree, firstTick: number): readonly Mark[] {
  const { entries } = tree.history;
  let { latest, marks } = known.get(tree) ?? { latest: undefined, marks: [] };
  let index = entries.length;
  while (index > 0 && entries.at(index - 1) !== latest) index--;
  const added: Mark[] = [];
  for (; index < entries.length; index++) {
    latest = entries.at(index);
    if (isMark(latest, added.at(-1) ?? marks.at(-1))) added.push(latest);
  }
  if (added.length > 0 || marks[0]?.tick < firstTick)
    marks = [...marks, ...added].filter(({ tick }) => tick >= firstTick);
  known.set(tree, { latest, marks });
  return marks;
}

/** An abort ends a whole chain of tasks. The first of them, which is the deepest, stands for the rest. */
function isMark(entry: RecordedEntry, previous: Mark | undefined): entry is Mark {
  // A game may rewind in every frame, which would bury the other marks.
  if (entry.type === 'sync') return !entry.rewound && !entry.grafted;
  if (entry.type !== 'abort') return entry.type === 'event' || entry.type === 'error';
  return !(previous?.type === 'abort' && previous.tick === entry.tick && previous.by === entry.by);
}

export function describeMark(mark: Mark, { tasks }: TreeView): string {
  const nameOf = (id: string): string => oneLine(tasks.find((task) => task.id === id)?.name ?? id);
  switch (mark.type) {
    case 'abort':
      return mark.by === undefined
        ? `${nameOf(mark.task)} was stopped`
        : `${nameOf(mark.by)} aborted ${nameOf(mark.task)}`;
    case 'event':
      return `${oneLine(mark.name)}(${mark.args.join(', ')})`;
    case 'error':
      return `${mark.caughtBy === undefined ? '' : `${nameOf(mark.caughtBy)} caught: `}${printable(mark.message)}`;
    case 'sync':
      return `Recording ${oneLine(mark.view.name)}`;
  }
}
