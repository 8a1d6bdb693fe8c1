import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { ErrorPayload } from 'vite';
import { printable } from '../../runtime/common/text';
import { LoadError } from '../../data/input/load-error';
import { withSlashes } from './module-ids';

type Place = Pick<ErrorPayload['err'], 'id' | 'frame' | 'loc'>;

/** An error as Vite shows it. */
export type Mistake = Error & Place;

const LINES_AROUND = 2;
const WIDEST_LINE = 200;

/** Gives a `LoadError` the place and the excerpt that Vite shows in its overlay and in the terminal. */
export async function locate(error: unknown, treeFile: string): Promise<Error> {
  if (!(error instanceof LoadError)) return error instanceof Error ? error : new Error(String(error));
  const { file = treeFile, line = 1, column = 1 } = error.problems.find((each) => each.line) ?? error.problems[0] ?? {};
  // The stack would show only the compiler.
  return Object.assign(
    new Error(error.message),
    { stack: '' },
    await placeIn(withSlashes(resolve(file)), line, column),
  );
}

export async function placeIn(file: string, line: number, column: number): Promise<Place> {
  const text = await readFile(file, 'utf8').catch(() => '');
  return { id: file, loc: { file, line, column }, frame: frameOf(text, line, column) };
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
