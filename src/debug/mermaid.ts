import type { TaskKind } from '../runtime/definition/task-spec';
import { requireDefinition, type AnyDefinition } from '../runtime/definition/tree-definition';
import { optionsOf, titleOf } from './label';
import { triggerWords } from './view/transition-view';
import { viewOf } from './view/tree-view';

const SHAPES: Readonly<Record<TaskKind, readonly [open: string, close: string]>> = {
  composite: ['[', ']'],
  decorator: ['{{', '}}'],
  guard: ['{{', '}}'],
  subtree: ['[[', ']]'],
  action: ['(', ')'],
  conditional: ['([', '])'],
};

/** A Mermaid flowchart, with subtrees expanded. Links to disabled tasks are dotted, and transitions are thick. */
export function toMermaid(definition: AnyDefinition): string {
  requireDefinition('toMermaid', definition);
  const { tasks } = viewOf(definition);
  const lines = tasks.map((task, index) => {
    const [open, close] = SHAPES[task.kind];
    const label = [titleOf(task), ...optionsOf(task)].map(escape).join('<br>');
    const link = task.parent >= 0 ? `t${task.parent} ${task.enabled ? '-->' : '-.->'} ` : '';
    return `  ${link}t${index}${open}"${label}"${close}`;
  });
  const transitions = tasks.flatMap(({ transitions = [], children }, machine) =>
    transitions.flatMap((each) =>
      (each.from?.map((place) => children[place]) ?? [machine]).map(
        (from) => `  t${from} ==>|"${escape(triggerWords(each))}"| t${children[each.to]}`,
      ),
    ),
  );
  return `flowchart TD\n${[...lines, ...transitions].join('\n')}\n`;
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
