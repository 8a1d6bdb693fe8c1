import { printable } from '../../../runtime/common/text';
import { baseRefOf } from '../../../data/files/origins';
import type { Problem } from '../../../data/input/load-error';
import { viewOf, type TreeView } from '../../../debug/view/tree-view';
import { isSurelyWrong, warningsOf } from '../../../debug/warnings/find-warnings';
import { Exit, type Command } from '../command';
import { globalsOfFiles } from '../../disk/known-globals';
import { nameOf, openFile, type OpenedFile } from '../open-file';
import { reportError, reportWarnings } from '../report';
import { globalsOfModule, loadTasks, TASKS_OPTION } from '../tasks-option';

export const check: Command = {
  summary: 'Report the problems of tree files and recordings.',
  takes: 'FILES',
  options: {
    strict: { help: 'Fail on warnings too.' },
    'as-subtree': { help: 'The trees are parts of others, where their lowerPriority aborts may find work.' },
    tasks: TASKS_OPTION,
  },

  async run({ files, values, flags }, terminal) {
    const registry = await loadTasks(values.tasks);
    const globals = new Map([...(await globalsOfFiles(files)), ...(await globalsOfModule(values.tasks))]);
    let code: number = Exit.Ok;
    for (const file of files) {
      try {
        // With the game's own registry, what is unknown would fail in the game.
        const opened = await openFile(file, terminal, {
          checkAll: true,
          registry,
          globals,
          unknown: registry ? 'error' : 'keep',
        });
        const { views, sizes } = contentsOf(opened);
        const mistakes = views
          .flatMap((view) => warningsOf(view, { asSubtree: flags.has('as-subtree') }))
          .map(({ code, path, message }): Problem => {
            // Another library's file may have been right by its own rules.
            const isError = opened.format === 'ticktree' && isSurelyWrong(code);
            return { file: nameOf(file), path, message, ...(isError && { severity: 'error' }) };
          });
        reportWarnings(mistakes, terminal);
        const errors = [...opened.warnings, ...mistakes].filter(({ severity }) => severity).length;
        const warnings = opened.warnings.length - errors + mistakes.length;
        const fails = errors > 0 || (flags.has('strict') && warnings > 0);
        const facts = [
          opened.format,
          ...sizes,
          ...(errors > 0 ? [count(errors, 'error')] : []),
          ...(warnings > 0 ? [count(warnings, 'warning')] : []),
        ];
        terminal.out(`${printable(file)}: ${fails ? 'failed' : 'ok'} (${facts.join(', ')})\n`);
        if (fails) code = Math.max(code, Exit.Problems);
      } catch (error) {
        code = Math.max(code, reportError(error, terminal));
      }
    }
    return code;
  },
};

function contentsOf(opened: OpenedFile): { views: TreeView[]; sizes: string[] } {
  if (opened.format !== 'recording') {
    const { definition } = opened;
    const base = baseRefOf(definition);
    const origin = base === undefined ? [] : [`a variant of ${printable(base)}`];
    return { views: [viewOf(definition)], sizes: [...origin, count(definition.tasks.length, 'task')] };
  }
  const { trees, firstTick, lastTick } = opened.recording;
  return {
    views: [...new Set(trees.map(({ history }) => history.now.view))],
    sizes: [count(trees.length, 'tree'), `ticks ${firstTick} to ${lastTick}`],
  };
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}
