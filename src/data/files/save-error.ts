import { formatProblem, type Problem } from '../input/load-error';

const SHOWN_PROBLEMS = 20;

/** A tree that a file cannot hold. The message lists everything in the way. */
export class SaveError extends Error {
  override readonly name = 'SaveError';
  readonly problems: readonly Problem[];

  /** @internal */
  constructor(problems: readonly Problem[]) {
    const lines = problems.slice(0, SHOWN_PROBLEMS).map((problem) => formatProblem(problem));
    if (problems.length > lines.length) lines.push(`And ${problems.length - lines.length} more.`);
    super(lines.join('\n'));
    this.problems = problems;
  }
}
