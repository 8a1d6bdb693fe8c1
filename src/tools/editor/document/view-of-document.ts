import { isPlainObject } from '../../../runtime/common/plain-data';
import { AbortType } from '../../../runtime/common/status';
import { clip, showExpression, showValue } from '../../../debug/view/shown-value';
import { transitionViewsOf, type TransitionView } from '../../../debug/view/transition-view';
import type { TaskView, TreeView } from '../../../debug/view/tree-view';
import type { Palette } from '../protocol';
import { isMachine, stateNamesOf, transitionsOf } from './states';
import { entryFor, kindOf, nameOf, objectIn, textIn } from './task-facts';
import type { DocumentTask, TreeDocument } from './tree-document';

type Params = TaskView['params'];

/** Most tasks outlive an edit, and showing their values is most of the work. */
const shownParams = new WeakMap<DocumentTask['fields'], Params>();

/** Its tasks are in the order of `tasksOf`, with their keys as ids. A subtree is one task. */
export function viewOfDocument({ fields, root }: TreeDocument, palette: Palette): TreeView {
  const tasks: TaskView[] = [];
  const add = (task: DocumentTask, parent: number, isInDisabled: boolean): number => {
    const index = tasks.length++;
    const enabled = !isInDisabled && task.fields.disabled !== true;
    const children = task.children.map((child) => add(child, index, !enabled));
    const entry = entryFor(task, palette);
    tasks[index] = {
      id: task.key,
      name: nameOf(task),
      type: textIn(task.fields.type) || 'task',
      kind: kindOf(task, palette),
      builtIn: entry?.builtIn ?? false,
      parent,
      children,
      enabled: enabled && (children.length === 0 || children.some((child) => tasks[child].enabled)),
      abort: Object.values(AbortType).find((abort) => abort === task.fields.abort) ?? 'none',
      ...(task.fields.negate === true && { isNegated: true }),
      isParallel: entry?.isParallel ?? false,
      params: paramsOf(task),
      ...(isMachine(task, palette) && {
        params: paramsOf(task).filter(([name]) => name !== 'transitions'),
        transitions: transitionViewsIn(task),
      }),
      comment: textIn(task.fields.comment),
      description: textIn(entry?.meta.description),
      icon: textIn(entry?.meta.icon),
      helpUrl: textIn(entry?.meta.helpUrl),
    };
    return index;
  };
  if (root) add(root, -1, false);
  return { name: textIn(fields.name) ?? 'Untitled', tasks };
}

export function transitionViewsIn(machine: DocumentTask): TransitionView[] {
  return transitionViewsOf(transitionsOf(machine), stateNamesOf(machine), showWritten);
}

function paramsOf({ fields }: DocumentTask): Params {
  let params = shownParams.get(fields);
  if (!params) {
    params = Object.entries(objectIn(fields.params))
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => [name, showWritten(value)]);
    if (typeof fields.ref === 'string' && textIn(fields.name)) params = [['ref', clip(fields.ref)], ...params];
    shownParams.set(fields, params);
  }
  return params;
}

/** A value of a file, as a short text. */
export function showWritten(value: unknown): string {
  if (!isPlainObject(value)) return showValue(value);
  if (typeof value.$var === 'string') return `$${clip(value.$var)}`;
  if (typeof value.$expr === 'string') return showExpression(value.$expr);
  if (typeof value.$fn === 'string') return `${clip(value.$fn)}()`;
  if (value.$undefined === true) return 'undefined';
  return textIn(value.$number) ?? showValue(value.$event ?? textIn(value.$tree) ?? value);
}
