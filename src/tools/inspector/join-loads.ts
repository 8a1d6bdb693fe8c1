// A game's own recorder begins a new recorded tree for each tree that a load makes. The viewer shows an agent once.
import type { History } from '../../debug/recording/history';
import type { RecordedTree } from '../../debug/recording/recorded-tree';
import type { Recording } from '../../debug/recording/recording';

/** Appends the history of each restored tree to that of the tree that it replaced. It changes `recording`, and returns it. */
export function joinLoads(recording: Recording): Recording {
  const [byNumber, byLabel] = [new Map<string, Set<RecordedTree>>(), new Map<string, Set<RecordedTree>>()];
  const groupIn = (groups: typeof byNumber, ...key: unknown[]): Set<RecordedTree> => {
    const text = JSON.stringify(key);
    return groups.get(text) ?? groups.set(text, new Set()).get(text)!;
  };
  for (const tree of recording.trees) {
    const first = tree.history.base.view.tasks.length === 0 ? tree.history.entries.at(0) : undefined;
    let earlier: RecordedTree | undefined;
    if (first?.type === 'sync') {
      const { tick, view, time, tasks } = first;
      const hasEnded = (other: RecordedTree): boolean => endOf(other) <= tick;
      const isRestored = time > 0 || tasks.length > 0;
      const numbered = Array.from(groupIn(byNumber, view.name, tree.serial)).filter(hasEnded);
      // A label that several agents share tells nothing.
      const labelled = groupIn(byLabel, view.name, tree.label);
      earlier =
        numbered.filter(({ label }) => label === tree.label).at(-1) ??
        (isRestored && labelled.size === 1 ? Array.from(labelled).find(hasEnded) : undefined) ??
        // A load may give its agents new ids, and so new labels.
        (isRestored ? numbered.find((other) => endOf(other) === tick) : undefined);
    }
    if (earlier) {
      groupIn(byNumber, earlier.name, earlier.serial).delete(earlier);
      groupIn(byLabel, earlier.name, earlier.label).delete(earlier);
      append(earlier, tree);
      recording.recorded.delete(tree);
      if (recording.selected === tree) recording.selected = earlier;
    }
    const kept = earlier ?? tree;
    groupIn(byNumber, kept.name, kept.serial).add(kept);
    groupIn(byLabel, kept.name, kept.label).add(kept);
  }
  return recording;
}

/** The tick in which a tree was destroyed. */
function endOf({ history: { now, entries } }: RecordedTree): number {
  if (now.state !== 'destroyed') return Infinity;
  return entries.length > 0 ? entries.at(entries.length - 1).tick : 0;
}

function append(earlier: RecordedTree, { serial, label, shared, history }: RecordedTree): void {
  for (const entry of history.entries.toArray()) earlier.history.add(entry);
  // The first board that has a variable gives its value, and the squads that a load has made have none before it.
  Object.assign(earlier, { serial, label, shared: Array.from(new Set<History>([...shared, ...earlier.shared])) });
}
