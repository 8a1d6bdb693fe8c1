// How a task is named and pictured, in the graph and in the panels alike.
import { printable } from '../../runtime/common/text';
import { testOf } from '../../debug/view/shown-name';
import { clip } from '../../debug/view/shown-value';
import { choosesByName, type TaskView } from '../../debug/view/tree-view';
import type { IconName } from './icon';

export const ABORT_WORDS = { none: 'none', self: 'self', lowerPriority: 'lower priority', both: 'both' };

/** A user's text on one short line. */
export function oneLine(text: string): string {
  return printable(clip(text).replace(/\s+/g, ' '));
}

export function iconOf({ kind, type, isParallel }: Pick<TaskView, 'kind' | 'type' | 'isParallel'>): IconName {
  if (kind !== 'composite') return kind;
  if (choosesByName({ type, isParallel })) return type === 'states' ? 'swap' : 'selector';
  if (isParallel) return 'parallel';
  return /sequence$/i.test(type) ? 'sequence' : /selector$/i.test(type) ? 'selector' : 'composite';
}

/** The line under a task's name. */
export function captionOf(task: TaskView): string {
  const { name, type, kind, abort, params } = task;
  const test = testOf(task);
  const aborts = abort !== 'none' && `aborts ${ABORT_WORDS[abort]}`;
  const negated = task.isNegated && 'negated';
  if (test || aborts || negated) return oneLine([negated, test, aborts].filter(Boolean).join(', '));
  // A row of bare values says nothing: two go with their names, and of more only those that name something are shown.
  const shown = params.filter(([key]) => key !== 'disabled');
  const values = shown.flatMap(([key, value]) => {
    if (shown.length === 1 && key !== 'value' && /^(true|false)$/.test(value)) return `${key} ${value}`;
    if (shown.length === 1 || ['event', 'ref', 'value'].includes(key) || /^\$|\(\)$/.test(value)) return value;
    return shown.length === 2 ? `${key} ${value}` : [];
  });
  return oneLine([name === type ? '' : type, ...values].join(' ').trim() || kind);
}
