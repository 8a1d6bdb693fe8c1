import { printable } from '../runtime/common/text';
import { requireDefinition, type AnyDefinition } from '../runtime/definition/tree-definition';
import { optionsOf, titleOf, transitionsOf } from './label';
import { clip } from './view/shown-value';
import { viewOf, type TaskView, type TreeView } from './view/tree-view';

/** Deeper lines give their level as a number, which keeps the text linear in the size of the tree. */
const MOST_INDENTS = 40;

/** The tree's name, then an indented line for each task, with subtrees expanded. Long values are cut short. */
export function toOutline(definition: AnyDefinition): string {
  requireDefinition('toOutline', definition);
  const view = viewOf(definition);
  const lines = indented(view, (task) => {
    const note = task.comment ? [`// ${printable(clip(task.comment).replace(/\s+/g, ' '))}`] : [];
    return [titleOf(task), ...optionsOf(task), ...transitionsOf(view, task).map((text) => `[${text}]`), ...note].join(
      ' ',
    );
  });
  return `${printable(definition.name)}\n${lines}`;
}

export function indented({ tasks }: TreeView, lineOf: (task: TaskView) => string): string {
  const depths: number[] = [];
  const lines = tasks.map((task, index) => {
    const depth = (depths[index] = (depths[task.parent] ?? 0) + 1);
    return `${'  '.repeat(Math.min(depth, MOST_INDENTS))}${depth > MOST_INDENTS ? `(${depth}) ` : ''}${lineOf(task)}\n`;
  });
  return lines.join('');
}
