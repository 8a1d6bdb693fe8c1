import { printable } from '../../runtime/common/text';

/** One mistake or warning about a tree's text. Lines and columns count from 1. */
export interface Problem {
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  /** Where it is in the tree. */
  readonly path?: string;
  /** Set on a warning that is surely a mistake. The file opens, but fails `ticktree check`. */
  readonly severity?: 'error';
}

const SHOWN_PROBLEMS = 20;
const LONGEST_PART = 1000;

/** One line that is safe for a terminal: `file:line:column: path: message`. */
export function formatProblem({ message, file, line, column, path }: Problem): string {
  const place =
    file === undefined && line !== undefined
      ? `line ${line}${column === undefined ? '' : `, column ${column}`}`
      : [file, line, column].filter((part) => part !== undefined).join(':');
  return [place, path ?? '', message]
    .filter((part) => part !== '')
    .map((part) => printable(shorten(part)))
    .join(': ');
}

/** Keeps the end too, since that is where a message says what to do. */
function shorten(text: string): string {
  return text.length > LONGEST_PART ? `${text.slice(0, LONGEST_PART / 2)}…${text.slice(-LONGEST_PART / 2)}` : text;
}

/** A tree that cannot be loaded. The message lists the first problems, and `problems` has them all. */
export class LoadError extends Error {
  override readonly name = 'LoadError';
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    const lines = problems.slice(0, SHOWN_PROBLEMS).map(formatProblem);
    if (problems.length > lines.length) lines.push(`And ${problems.length - lines.length} more.`);
    super(lines.join('\n'));
    this.problems = problems;
  }
}
