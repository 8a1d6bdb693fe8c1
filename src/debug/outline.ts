import { printable } from '../common/text';
import { requireDefinition, type TreeDefinition } from '../definition/tree-definition';
import { clip, optionsOf, titleOf } from './label';

/** Deeper lines give their level as a number, which keeps the text linear in the size of the tree. */
const MOST_INDENTS = 40;

/** The tree's name, then an indented line for each task, with subtrees expanded. Long values are cut short. */
export function toOutline(definition: TreeDefinition<never>): string {
  requireDefinition('toOutline', definition);
  const depths: number[] = [];
  const lines = definition.tasks.map((task) => {
    const depth = (depths[task.index] = task.parent ? depths[task.parent.index] + 1 : 1);
    const indent = '  '.repeat(Math.min(depth, MOST_INDENTS)) + (depth > MOST_INDENTS ? `(${depth}) ` : '');
    const { comment } = task.spec.options;
    const note = comment ? [`// ${printable(clip(comment).replace(/\s+/g, ' '))}`] : [];
    return indent + [titleOf(task), ...optionsOf(task), ...note].join(' ');
  });
  return `${printable(definition.name)}\n${lines.join('\n')}\n`;
}
