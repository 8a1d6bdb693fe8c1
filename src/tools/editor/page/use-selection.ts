import { useMemo, useState } from 'preact/hooks';
import type { Editing, Keys } from '../canvas/editing';
import { tasksOf, type TreeDocument } from '../document/tree-document';
import type { Trail } from './use-trail';

interface Selection extends Pick<Editing, 'selected' | 'selection' | 'select'> {
  /** Returns what `Trail.change` does. */
  change(...args: Parameters<Editing['change']>): string | undefined;
}

/** The trail knows the task that was selected last. This adds the others, by version of the tree, so undo restores them. */
export function useSelection(trail: Trail): Selection {
  const { stop, document } = trail;
  const [groups] = useState(() => new WeakMap<TreeDocument, readonly string[]>());
  const group = groups.get(document);
  const selection = useMemo(() => {
    const present = new Set(tasksOf(document).map(({ key }) => key));
    const keys = group && group.at(-1) === stop.selected ? group : [stop.selected ?? ''];
    return keys.filter((key) => present.has(key));
  }, [document, group, stop.selected]);
  const keep = (tree: TreeDocument, keys: Keys = []): string | undefined => {
    // Of a key that is given twice, the later place counts.
    const list = Array.from(new Set([keys].flat().reverse())).reverse();
    groups.set(tree, list);
    return list.at(-1);
  };
  return {
    selection,
    selected: selection.at(-1),
    select: (keys) => trail.update({ selected: keep(trail.document, keys) }),
    change: (next, label, keys, note) => trail.change(next, label, keep(next, keys), undefined, note),
  };
}
