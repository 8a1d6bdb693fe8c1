import { printable, quote } from '../runtime/common/text';
import { isUnnamed } from './view/shown-name';
import { clip } from './view/shown-value';
import { triggerWords } from './view/transition-view';
import type { TaskView, TreeView } from './view/tree-view';

/** A task's type, and its name if it has one. */
export function titleOf(task: TaskView): string {
  const type = printable(clip(task.type));
  return isUnnamed(task) ? type : `${type} ${quote(clip(task.name))}`;
}

/** Its abort type, `negate` and its params, as `key=value`. */
export function optionsOf({ abort, isNegated, params }: TaskView): string[] {
  const options = params.map(([key, value]) => `${printable(clip(key))}=${printable(value)}`);
  if (isNegated) options.unshift('negate=true');
  return abort === 'none' ? options : [`abort="${abort}"`, ...options];
}

/** A machine's transitions, each as `Rest → Fight on "hit"`. */
export function transitionsOf({ tasks }: TreeView, { transitions = [], children }: TaskView): string[] {
  const nameAt = (place: number): string => printable(clip(tasks[children[place]]?.name ?? '?'));
  return transitions.map(
    (each) => `${each.from?.map(nameAt).join(', ') ?? 'any'} → ${nameAt(each.to)} ${triggerWords(each)}`,
  );
}
