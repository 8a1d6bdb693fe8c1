import { dirname, resolve } from 'node:path';
import { saveTree } from '../../../data';
import { baseRefOf } from '../../../data/files/origins';
import { printable } from '../../../runtime/common/text';
import { UsageError } from '../../disk/usage-error';
import { Exit, type Command } from '../command';
import { writeText } from '../../disk/read-write';
import { openFile, TREE_OPTION } from '../open-file';
import { reportWarnings } from '../report';
import { loadTasks, TASKS_OPTION } from '../tasks-option';

export const convert: Command = {
  summary: 'Write a tree as a ticktree file.',
  takes: 'FILE',
  options: {
    out: { value: 'FILE', short: 'o', help: 'Write to this file instead of the standard output.' },
    force: { help: 'Replace that file if it exists.' },
    tree: TREE_OPTION,
    tasks: TASKS_OPTION,
  },

  async run({ files: [file], values: { out = '-', tree, tasks }, flags }, terminal) {
    const registry = await loadTasks(tasks);
    const opened = await openFile(file, terminal, { tree, registry });
    if (opened.format === 'recording') {
      throw new UsageError(
        'A recording holds too little of its trees to convert them. Use "ticktree view" or "print".',
      );
    }
    const { definition } = opened;
    // JSON leaves some control characters raw. They occur only in strings, where their escapes mean the same.
    const text = saveTree(definition, { registry }).split('\n').map(printable).join('\n');
    if (out === '-') {
      terminal.out(text);
      return Exit.Ok;
    }
    await writeText(out, text, flags.has('force'));
    const isVariant = baseRefOf(definition) !== undefined;
    if (
      dirname(resolve(out)) !== dirname(resolve(file)) &&
      (isVariant || definition.tasks.some(({ spec }) => spec.ref))
    ) {
      const references = isVariant ? '"extends" and any other references' : 'subtree references';
      const message = `Its ${references} are relative to the original. Copy those files too, or adjust them.`;
      reportWarnings([{ file: out, message }], terminal);
    }
    return Exit.Ok;
  },
};
