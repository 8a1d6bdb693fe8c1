import { printable, quote, suggest } from '../../../runtime/common/text';
import { baseRefOf } from '../../../data/files/origins';
import { toMermaid, toOutline, toStatusText, type Recording } from '../../../debug';
import { UsageError } from '../../disk/usage-error';
import { Exit, type Command, type Terminal } from '../command';
import { nameOf, openFile, TREE_OPTION } from '../open-file';
import { reportWarnings } from '../report';
import { loadTasks, TASKS_OPTION } from '../tasks-option';

const RENDERERS = new Map([
  ['outline', toOutline],
  ['mermaid', toMermaid],
]);

export const print: Command = {
  summary: "Show a tree as an outline or a Mermaid diagram, or a recording's statuses.",
  takes: 'FILE',
  options: {
    format: { value: 'FORMAT', help: 'outline (the default) or mermaid.' },
    tree: TREE_OPTION,
    tick: { value: 'NUMBER', help: 'The tick of a recording to show. The default is its end.' },
    tasks: TASKS_OPTION,
  },

  async run({ files: [file], values: { format = 'outline', tree, tick, tasks } }, terminal) {
    const render = RENDERERS.get(format);
    if (!render) throw new UsageError(`There is no format ${quote(format)}.${suggest(format, RENDERERS.keys())}`);
    const opened = await openFile(file, terminal, { tree, registry: await loadTasks(tasks) });
    if (opened.format === 'recording') {
      if (format !== 'outline') throw new UsageError('A recording prints only as an outline. Leave out --format.');
      printRecording(opened.recording, tick, terminal);
    } else {
      if (tick !== undefined) throw new UsageError('Only a recording has ticks. Leave out --tick.');
      const text = render(opened.definition);
      const base = format === 'outline' ? baseRefOf(opened.definition) : undefined;
      terminal.out(base === undefined ? text : text.replace('\n', () => ` (a variant of ${printable(base)})\n`));
      if (format === 'mermaid') warnOfMermaidLimits(nameOf(file), opened.definition.tasks.length - 1, text, terminal);
    }
    return Exit.Ok;
  },
};

/** Past either of its default limits, Mermaid shows an error in place of the diagram. */
function warnOfMermaidLimits(file: string, edges: number, text: string, terminal: Terminal): void {
  const limits = [
    { size: edges, unit: 'edges', most: 500, setting: 'maxEdges' },
    { size: text.length, unit: 'characters', most: 50_000, setting: 'maxTextSize' },
  ];
  for (const { size, unit, most, setting } of limits) {
    if (size <= most) continue;
    const message = `The diagram has ${size} ${unit}, and by default Mermaid draws at most ${most}. Raise "${setting}" in Mermaid's configuration, or use "ticktree view".`;
    reportWarnings([{ file, message }], terminal);
  }
}

function printRecording(recording: Recording, given: string | undefined, terminal: Terminal): void {
  const { firstTick, lastTick } = recording;
  const tick = given === undefined ? undefined : /^\d+$/.test(given) ? Number(given) : NaN;
  if (tick !== undefined && !(tick >= firstTick && tick <= lastTick)) {
    throw new UsageError(`The recording holds the ticks ${firstTick} to ${lastTick}, and not ${quote(given!)}.`);
  }
  const trees = recording.trees.filter((tree) => recording.momentOf(tree, tick).view.tasks.length > 0);
  if (trees.length === 0) terminal.err(`No tree was being recorded at tick ${tick ?? lastTick}.\n`);
  terminal.out(trees.map((tree) => `[${printable(tree.label)}] ${toStatusText(recording, tree, { tick })}`).join('\n'));
}
