import { printable } from '../../runtime/common/text';
import { transitionIn } from '../../debug/explain/transitions';
import type { RecordedEntry, Stamp } from '../../debug/recording/entries';
import type { RecordedTree } from '../../debug/recording/recorded-tree';
import { triggerWords } from '../../debug/view/transition-view';
import type { TreeView } from '../../debug/view/tree-view';
import { oneLine } from '../ui/task-look';

type MarkedEntry = RecordedEntry & { type: 'abort' | 'event' | 'error' | 'sync' };

/** Something worth finding again on the timeline. A `stateChange` is a transition, and its `task` is the machine. */
export type Mark =
  | MarkedEntry
  | (Stamp & { readonly type: 'stateChange'; readonly task: string; readonly text: string })
  | (Stamp & { readonly type: 'load'; readonly text: string });

/** How far a tree's entries have been read, and how the tree stood there. */
interface Reading {
  latest: RecordedEntry | undefined;
  view: TreeView;
  isDestroyed: boolean;
  marks: readonly Mark[];
}

const readings = new WeakMap<RecordedTree, Reading>();

/** A tree's marks from `firstTick` on, oldest first. Each call reads only the entries that are new. */
export function marksOf(tree: RecordedTree, firstTick: number): readonly Mark[] {
  const { entries, base } = tree.history;
  const reading = readings.get(tree) ?? { latest: undefined, view: base.view, isDestroyed: false, marks: [] };
  readings.set(tree, reading);
  let index = entries.length;
  while (index > 0 && entries.at(index - 1) !== reading.latest) index--;
  if (index === 0) Object.assign(reading, { view: base.view, isDestroyed: base.state === 'destroyed' });
  const added: Mark[] = [];
  for (; index < entries.length; index++) {
    const entry = (reading.latest = entries.at(index));
    const mark = markOf(entry, reading, added.at(-1) ?? reading.marks.at(-1));
    if (mark) added.push(mark);
    if (entry.type === 'sync') reading.view = entry.view;
    if (entry.type === 'state') reading.isDestroyed = entry.state === 'destroyed';
  }
  if (added.length > 0 || reading.marks[0]?.tick < firstTick)
    reading.marks = [...reading.marks, ...added].filter(({ tick }) => tick >= firstTick);
  return reading.marks;
}

function markOf(entry: RecordedEntry, { view, isDestroyed }: Reading, previous: Mark | undefined): Mark | undefined {
  const { tick, time } = entry;
  if (entry.type === 'sync' && isDestroyed && !entry.rewound)
    return {
      type: 'load',
      tick,
      time,
      text: `${oneLine(entry.view.name)} was ${time > 0 ? 'loaded' : 'spawned again'}`,
    };
  if (entry.type !== 'reason') return isMark(entry, previous) ? entry : undefined;
  // An entry with `parts` only repeats the reason.
  if (entry.parts || !entry.text?.startsWith('transition ')) return undefined;
  const machine = view.tasks.findIndex(({ id }) => id === entry.task);
  const taken = transitionIn(view, machine, entry.text);
  if (!taken) return undefined;
  const { transitions, children } = view.tasks[machine];
  const transition = transitions![taken.place];
  const nameOf = (task = -1): string => oneLine(view.tasks[task]?.name ?? '…');
  const text = `${nameOf(machine)}: ${nameOf(taken.from)} → ${nameOf(children[transition.to])} ${triggerWords(transition)}`;
  return { type: 'stateChange', tick, time, task: entry.task, text };
}

/** An abort ends a whole chain of tasks. The first of them, which is the deepest, stands for the rest. */
function isMark(entry: RecordedEntry, previous: Mark | undefined): entry is MarkedEntry {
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
    case 'stateChange':
    case 'load':
      return mark.text;
    case 'sync':
      return `Recording ${oneLine(mark.view.name)}`;
  }
}
