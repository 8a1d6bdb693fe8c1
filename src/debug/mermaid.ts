import type { TaskKind } from '../definition/task-spec';
import { requireDefinition, type TreeDefinition } from '../definition/tree-definition';
import { optionsOf, titleOf } from './label';

const SHAPES: Readonly<Record<TaskKind, readonly [open: string, close: string]>> = {
  composite: ['[', ']'],
  decorator: ['{{', '}}'],
  guard: ['{{', '}}'],
  subtree: ['[[', ']]'],
  action: ['(', ')'],
  conditional: ['([', '])'],
};

/** A Mermaid flowchart, with subtrees expanded. Links to disabled tasks are dotted. */
export function toMermaid(definition: TreeDefinition<never>): string {
  requireDefinition('toMermaid', definition);
  const lines = definition.tasks.map((task) => {
    const [open, close] = SHAPES[task.kind];
    const label = [titleOf(task), ...optionsOf(task)].map(escape).join('<br>');
    const link = task.parent ? `t${task.parent.index} ${task.enabled ? '-->' : '-.->'} ` : '';
    return `  ${link}t${task.index}${open}"${label}"${close}`;
  });
  return `flowchart TD\n${lines.join('\n')}\n`;
}

/**
 * Labels are read as Mermaid, then as Markdown, then as HTML, so only harmless characters stay as they are.
 * Mermaid takes "direction TB" for a statement even inside quotes.
 */
function escape(text: string): string {
  return text.replace(/^\P{L}|(?<=direction) |[^\p{L}\p{M}\p{N} ,.=?-]/gu, (character) =>
    character === '"' ? '#quot;' : `#${character.codePointAt(0)};`,
  );
}
