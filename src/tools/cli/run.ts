import { parseArgs, type ParseArgsConfig } from 'node:util';
import { version } from '../../../package.json';
import { messageOf, quote, suggest } from '../../runtime/common/text';
import { UsageError } from '../disk/usage-error';
import { Exit, type Arguments, type Command, type Terminal } from './command';
import { COMMANDS } from './commands';
import { expandPatterns } from './file-patterns';
import { commandHelp, generalHelp } from './help';
import { reportError } from './report';

/** Runs one command line, and resolves to its exit code. */
export async function run([name, ...rest]: readonly string[], terminal: Terminal): Promise<number> {
  const answer = (text: string): number => {
    terminal.out(text);
    return Exit.Ok;
  };
  if (name === undefined) {
    terminal.err(generalHelp());
    return Exit.Usage;
  }
  if (name === '--version' || name === '-v') return answer(`${version}\n`);
  if (['--help', '-h', 'help'].includes(name)) {
    return rest.length > 0 ? run([rest[0], '--help'], terminal) : answer(generalHelp());
  }
  try {
    const command = COMMANDS.get(name);
    if (!command) throw new UsageError(`There is no command ${quote(name)}.${suggest(name, COMMANDS.keys())}`);
    const args = parse(name, command, rest);
    if (args.flags.has('help')) return answer(commandHelp(name, command));
    const files = await expandPatterns(args.files);
    if (files.length === 0 || (command.takes === 'FILE' && files.length > 1)) {
      const wanted = command.takes === 'FILE' ? 'one file' : 'one or more files';
      throw new UsageError(`${name} takes ${wanted}. See "ticktree ${name} --help".`);
    }
    return await command.run({ ...args, files }, terminal);
  } catch (error) {
    return reportError(error, terminal);
  }
}

function parse(name: string, command: Command, args: string[]): Arguments {
  const options: ParseArgsConfig['options'] = { help: { type: 'boolean', short: 'h' } };
  for (const [long, { value, short }] of Object.entries(command.options)) {
    options[long] = { type: value ? 'string' : 'boolean', ...(short && { short }) };
  }
  try {
    const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
    const given = Object.entries(values);
    return {
      files: positionals,
      values: Object.fromEntries(given.filter((entry): entry is [string, string] => typeof entry[1] === 'string')),
      flags: new Set(given.filter(([, value]) => value === true).map(([flag]) => flag)),
    };
  } catch (error) {
    throw new UsageError(`${messageOf(error).split(/\.\s/)[0]}. See "ticktree ${name} --help".`);
  }
}
