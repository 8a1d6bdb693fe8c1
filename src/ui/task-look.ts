// How a task is named and pictured, in the graph and in the panels alike.
import { printable } from '../common/text';
import { clip } from '../debug/view/shown-value';
import type { TaskView } from '../debug/view/tree-view';
import type { IconName } from './icon';

export const ABORT_WORDS = { none: 'none', self: 'self', lowerPriority: 'lower priority', both: 'both' };

/** A user's text on one short line. */
export function oneLine(text: string): string {
  return printable(clip(text).replace(/\s+/g, ' '));
}

export function iconOf({ kind, type, isParallel }: Pick<TaskView, 'kind' | 'type' | 'isParallel'>): IconName {
  if (kind !== 'composite') return kind;
  if (isParallel) return 'parallel';
  return /sequence$/i.test(type) ? 'sequence' : /selector$/i.test(type) ? 'selector' : 'composite';
}

/** The line under a task's name. */
export function captionOf({ name, type, kind, abort, params }: TaskView): string {
  if (abort !== 'none') return `aborts ${ABORT_WORDS[abort]}`;
  // A row of bare numbers says nothing, so of many params only the variables are shown.
  const showsAll = params.length <= 2 || type === 'compare';
  const values = params
    .filter(([key, value]) => key !== 'disabled' && (showsAll || value.startsWith('$')))
    .map(([key, value]) => (key === 'operator' ? value.replaceAll('"', '') : value));
  return oneLine([name === type || type === 'compare' ? '' : type, ...values].join(' ').trim() || kind);
}
