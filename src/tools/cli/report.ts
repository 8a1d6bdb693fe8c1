import { messageOf, printable } from '../../runtime/common/text';
import { formatProblem, LoadError, type Problem } from '../../data/input/load-error';
import { UsageError } from '../disk/usage-error';
import { Exit, type Terminal } from './command';

const SHOWN_PROBLEMS = 200;

export function reportWarnings(warnings: readonly Problem[], terminal: Terminal): void {
  list('warning', warnings, terminal);
}

/** Prints what went wrong, and returns the exit code for it. */
export function reportError(error: unknown, terminal: Terminal): number {
  if (error instanceof LoadError) list('error', error.problems, terminal);
  else terminal.err(`ticktree: ${messageOf(error).split('\n').map(printable).join('\n')}\n`);
  return error instanceof UsageError ? Exit.Usage : Exit.Problems;
}

function list(level: string, problems: readonly Problem[], terminal: Terminal): void {
  for (const { path, severity = level, ...problem } of problems.slice(0, SHOWN_PROBLEMS)) {
    terminal.err(`${formatProblem({ ...problem, path: path ? `${severity}: ${path}` : severity })}\n`);
  }
  if (problems.length > SHOWN_PROBLEMS) terminal.err(`And ${problems.length - SHOWN_PROBLEMS} more.\n`);
}
