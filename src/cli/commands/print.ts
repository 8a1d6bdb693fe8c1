import { quote, suggest } from '../../common/text';
import { toMermaid, toOutline } from '../../debug';
import { Exit, UsageError, type Command } from '../command';
import { openFile, TREE_OPTION } from '../open-file';

const RENDERERS = new Map([
  ['outline', toOutline],
  ['mermaid', toMermaid],
]);

export const print: Command = {
  summary: 'Show a tree as an outline or a Mermaid diagram.',
  takes: 'FILE',
  options: { format: { value: 'FORMAT', help: 'outline (the default) or mermaid.' }, tree: TREE_OPTION },

  async run({ files: [file], values: { format = 'outline', tree } }, terminal) {
    const render = RENDERERS.get(format);
    if (!render) throw new UsageError(`There is no format ${quote(format)}.${suggest(format, RENDERERS.keys())}`);
    terminal.out(render((await openFile(file, terminal, { tree })).definition));
    return Exit.Ok;
  },
};
