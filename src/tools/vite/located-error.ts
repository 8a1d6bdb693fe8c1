import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { printable } from '../../runtime/common/text';
import { LoadError } from '../../data/input/load-error';
import { withSlashes } from './module-ids';

const LINES_AROUND = 2;
const WIDEST_LINE = 200;

/** Gives a `LoadError` the place and the excerpt that Vite shows in its overlay and in the terminal. */
export async function locate(error: unknown, treeFile: string): Promise<Error> {
  if (!(error instanceof LoadError)) return error instanceof Error ? error : new Error(String(error));
  const { file: given, line, column = 1 } = error.problems.find((each) => each.line) ?? error.problems[0] ?? {};
  const file = withSlashes(resolve(given ?? treeFile));
  // The stack would show only the compiler.
  const located = Object.assign(new Error(error.message), { id: file, stack: '' });
  const text = await readFile(file, 'utf8').catch(() => '');
  const at = line ?? 1;
  return Object.assign(located, { loc: { file, line: at, column }, frame: frameOf(text, at, column) });
}

function frameOf(text: string, line: number, column: number): string {
  const first = Math.max(1, line - LINES_AROUND);
  const from = Math.max(0, column - WIDEST_LINE / 2);
  const row = (label: number | '', content: string): string => `${String(label).padStart(5)} | ${content}`;
  return text
    .split(/\r?\n/)
    .slice(first - 1, line + LINES_AROUND)
    .flatMap((content, index) => [
      row(first + index, printable(content.slice(from, from + WIDEST_LINE).replaceAll('\t', ' '))),
      ...(first + index === line ? [row('', '^'.padStart(column - from))] : []),
    ])
    .join('\n');
}
