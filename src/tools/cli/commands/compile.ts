import { rm } from 'node:fs/promises';
import { basename, dirname, isAbsolute, relative, sep } from 'node:path';
import { printable, quote } from '../../../runtime/common/text';
import { compileFile, FORMAT_CHECK, MARK, type Compiled, type CompileOptions } from '../../compile/compile-file';
import type { TaskModule } from '../../compile/task-module';
import { UsageError } from '../../disk/usage-error';
import { Exit, type Command } from '../command';
import { writeText } from '../../disk/read-write';
import { isUpToDate, readGenerated } from '../generated-file';
import { reportWarnings } from '../report';
import { globalsOfModule, loadTaskModule, TASKS_OPTION } from '../tasks-option';

type Language = CompileOptions['language'];

export const compile: Command = {
  summary: 'Write a tree file as a module that needs no loader.',
  takes: 'FILE',
  options: {
    out: { value: 'FILE', short: 'o', help: 'The module: a .ts file, or a .js file, which gets a .d.ts beside it.' },
    tasks: TASKS_OPTION,
    check: { help: 'Write nothing, and fail if the module is out of date.' },
    keys: { help: 'Write only the variables and events, in a module that imports no tasks.' },
  },

  async run({ files: [file], values: { out, tasks }, flags }, terminal) {
    if (file === '-') throw new UsageError('compile takes the path of a file, not the standard input.');
    if (out === undefined) throw new UsageError('compile needs --out, such as --out guard.js or --out guard.ts.');
    const language = languageOf(out);
    const isCheck = flags.has('check');
    const keysOnly = flags.has('keys');
    if (keysOnly && tasks !== undefined) throw new UsageError('With --keys, leave out --tasks: the keys need none.');

    const paths = language === 'js' ? [out, out.replace(/\.(m?)js$/, '.d.$1ts')] : [out];
    const olds = await Promise.all(paths.map((path) => readGenerated(path, MARK)));
    const stale = (path: string): number => {
      const state = olds[paths.indexOf(path)] === undefined ? 'missing' : 'out of date';
      terminal.err(`${printable(path)}: ${state}. Run this command without --check.\n`);
      return Exit.Problems;
    };
    const isRunnable = !!olds[0]?.includes(FORMAT_CHECK);
    if (isCheck && !isRunnable) return stale(out);

    let options: CompileOptions = { language, keysOnly };
    if (tasks !== undefined) {
      const specifier = specifierOf(tasks, out, language);
      const module = await (isRunnable ? loadTaskModule(tasks) : loadBesideKeys(tasks, file, out, language, olds[0]));
      options = { language, tasks: { module, specifier }, globals: await globalsOfModule(tasks) };
    }
    const { code, declarations, warnings } = await compileFile(file, options);
    reportWarnings(warnings, terminal);

    const texts = [code, `${MARK}. Do not edit it.\n/* eslint-disable */\n${declarations}`];
    const changed = paths.filter((_, place) => !isUpToDate(olds[place], texts[place]));
    if (isCheck && changed.length > 0) return Math.max(...changed.map(stale));
    for (const path of changed) await writeText(path, texts[paths.indexOf(path)], true);
    terminal.out(`${printable(out)}: ${changed.length > 0 ? 'written' : 'up to date'}\n`);
    return Exit.Ok;
  },
};

function languageOf(out: string): Language {
  const language = /(?<!\.d)\.m?(js|ts)$/.exec(out)?.[1] as Language | undefined;
  if (language) return language;
  throw new UsageError(`--out must be a .js, .mjs, .ts or .mts module, not ${quote(out)}.`);
}

/** How the module imports the tasks. TypeScript takes `.js` for `.ts` under all its settings. */
function specifierOf(tasks: string, out: string, language: Language): string {
  const path = relative(dirname(out), tasks).replaceAll(sep, '/');
  // Node reads an import as a URL, and bundlers as a path.
  if (isAbsolute(path) || /[#?%]/.test(path)) {
    throw new UsageError(`The module cannot import ${quote(path)}. It needs a relative path without "#", "?" or "%".`);
  }
  const file = language === 'ts' ? path.replace(/\.([cm]?)tsx?$/, '.$1js') : path;
  return file.startsWith('../') ? file : `./${file}`;
}

/**
 * The tasks may import their keys from the very module that is to be written. If that is missing, or is of another
 * version, a module of keys alone takes its place while they load.
 */
async function loadBesideKeys(
  tasks: string,
  file: string,
  out: string,
  language: Language,
  old: string | undefined,
): Promise<TaskModule> {
  let keys: Compiled;
  try {
    keys = await compileFile(file, { language, keysOnly: true });
  } catch (mistake) {
    // Some files are sound only with their tasks, such as one whose own type is named much like a built-in one.
    return loadTaskModule(tasks).catch((error: Error) =>
      Promise.reject(error.message.includes(basename(out)) ? mistake : error),
    );
  }
  await writeText(out, `${keys.code}export default undefined;\n`, true);
  try {
    return await loadTaskModule(tasks);
  } finally {
    await (old === undefined ? rm(out, { force: true }) : writeText(out, old, true));
  }
}
