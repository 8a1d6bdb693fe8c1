import { printable } from '../../common/text';
import { Exit, type Command } from '../command';
import { openFile } from '../open-file';
import { reportError } from '../report';

export const check: Command = {
  summary: 'Report the problems of tree files.',
  takes: 'FILES',
  options: { strict: { help: 'Fail on warnings too.' } },

  async run({ files, flags }, terminal) {
    let code: number = Exit.Ok;
    for (const file of files) {
      try {
        const { definition, format, warnings } = await openFile(file, terminal, { checkAll: true });
        const fails = flags.has('strict') && warnings.length > 0;
        const facts = [format, count(definition.tasks.length, 'task')];
        if (warnings.length > 0) facts.push(count(warnings.length, 'warning'));
        terminal.out(`${printable(file)}: ${fails ? 'failed' : 'ok'} (${facts.join(', ')})\n`);
        if (fails) code = Math.max(code, Exit.Problems);
      } catch (error) {
        code = Math.max(code, reportError(error, terminal));
      }
    }
    return code;
  },
};

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}
