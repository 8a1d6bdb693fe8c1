import { dirname, resolve } from 'node:path';
import { saveTree, TaskRegistry } from '../../data/files';
import { Exit, UsageError, type Command } from '../command';
import { writeText } from '../disk';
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
    const text = saveTree(definition, registry && { registry: inThisCopy(registry) });
    if (out === '-') {
      terminal.out(text);
      return Exit.Ok;
    }
    await writeText(out, text, flags.has('force'));
    if (dirname(resolve(out)) !== dirname(resolve(file)) && definition.tasks.some(({ spec }) => spec.ref)) {
      const message = 'Its subtree references are relative to the original. Copy those files too, or adjust them.';
      reportWarnings([{ file: out, message }], terminal);
    }
    return Exit.Ok;
  },
};

/** `saveTree` looks a built-in up by this copy's class, which the user's registry does not have. */
function inThisCopy({ tasks, functions }: TaskRegistry): TaskRegistry {
  const registry = new TaskRegistry();
  for (const { type, taskClass, builtIn } of tasks) if (!builtIn) registry.add(type, taskClass);
  for (const { name, run } of functions) registry.add(name, run);
  return registry;
}
