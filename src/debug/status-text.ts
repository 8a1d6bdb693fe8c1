import { requireKnownOptions } from '../runtime/common/options';
import { describe, printable, quote } from '../runtime/common/text';
import { RUNNER, type BaseTree } from '../runtime/manager/base-tree';
import type { CoreTree } from '../runtime/manager/core-manager';
import { titleOf } from './label';
import { indented } from './outline';
import { record } from './recording/recorder';
import type { Moment } from './recording/moment';
import { requireRecording, type Recording, type PastTickOptions, type TreeOfRecording } from './recording/recording';
import { shownName } from './view/shown-name';
import { clip } from './view/shown-value';
import type { TaskView } from './view/tree-view';

const MARKS = { running: '▶', success: '✓', failure: '✗', aborted: '!' };

/**
 * A tree with the status of each task, for a terminal or a failing test.
 * From a recording, it can show a past tick, and tells aborted tasks from those that have not run.
 */
export function toStatusText(tree: BaseTree): string;
export function toStatusText(recording: Recording, tree: TreeOfRecording, options?: PastTickOptions): string;
export function toStatusText(
  source: BaseTree | Recording,
  tree?: TreeOfRecording,
  options: PastTickOptions = {},
): string {
  if (tree === undefined) return textOf(momentNow(source as BaseTree));
  requireRecording('toStatusText', source);
  requireKnownOptions('toStatusText', options, ['tick']);
  return textOf((source as Recording).momentOf(tree, options.tick));
}

function momentNow(tree: BaseTree): Moment {
  if (!tree?.[RUNNER])
    throw new TypeError(`toStatusText takes a tree, or a recording and a tree, not ${describe(tree)}.`);
  const recorder = record((tree as CoreTree).manager, { trees: [tree] });
  const moment = recorder.momentOf(tree);
  recorder.detach();
  return moment;
}

function textOf(moment: Moment): string {
  const { view, state, time, error } = moment;
  const names = new Map(view.tasks.map((task) => [task.id, shownName(task)]));
  const lineOf = (task: TaskView): string => {
    const { outcome, abortedBy } = moment.tasks.get(task.id) ?? {};
    const notes = [
      outcome,
      abortedBy !== undefined && `by ${quote(clip(names.get(abortedBy) ?? abortedBy))}`,
      moment.watches.includes(task.id) && '(watched)',
      !task.enabled && '(disabled)',
    ].filter(Boolean);
    return `${outcome ? MARKS[outcome] : '·'} ${titleOf({ ...task, name: shownName(task) })}${notes.length > 0 ? `  ${notes.join(' ')}` : ''}`;
  };
  const heading = `${printable(view.name)}: ${state} at ${time.toFixed(2)} s${error === undefined ? '' : `: ${printable(error)}`}`;
  return `${heading}\n${indented(view, lineOf)}`;
}
