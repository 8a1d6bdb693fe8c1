import type { TreeView } from '../../../debug/view/tree-view';
import type { Direction } from './geometry';
import type { Layout } from './layout';

export type Move = { readonly select: number } | { readonly toggle: number };

/** A tree that grows downwards is a horizontal one to ARIA, with the two pairs of arrows exchanged. */
export const TURNED: Record<string, string> = {
  ArrowUp: 'ArrowLeft',
  ArrowLeft: 'ArrowUp',
  ArrowDown: 'ArrowRight',
  ArrowRight: 'ArrowDown',
};

/** What a key does in the graph, as in ARIA's tree pattern. `from` is the selected task, or -1. */
export function moveFor(
  key: string,
  from: number,
  view: TreeView,
  layout: Layout,
  direction: Direction,
): Move | undefined {
  const shown = Array.from(layout.tasks.keys());
  if (shown.length === 0) return undefined;
  if (key === 'Home' || key === 'End') return { select: shown.at(key === 'Home' ? 0 : -1)! };
  if (!layout.tasks.has(from)) return key.startsWith('Arrow') ? { select: 0 } : undefined;
  const { parent, children } = view.tasks[from];
  const isOpen = layout.tasks.has(children[0]);
  switch (direction === 'down' ? (TURNED[key] ?? key) : key) {
    case 'ArrowUp':
      return { select: shown[shown.indexOf(from) - 1] ?? from };
    case 'ArrowDown':
      return { select: shown[shown.indexOf(from) + 1] ?? from };
    case 'ArrowLeft':
      return isOpen ? { toggle: from } : { select: Math.max(parent, 0) };
    case 'ArrowRight':
      return isOpen || children.length === 0 ? { select: children[0] ?? from } : { toggle: from };
    case 'Enter':
    case ' ':
      return children.length > 0 ? { toggle: from } : { select: from };
  }
  return undefined;
}
