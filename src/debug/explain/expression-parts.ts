// What an explanation tells of the expressions that decided it.
import { printable } from '../../runtime/common/text';
import type { Moment } from '../recording/moment';
import { factsOf, startedChildren } from './blocked';
import type { Explanation } from './explanation';

const MOST_SENTENCES = 6;
/** With any other reason, the task's own expressions were not read in the run that is being explained. */
const OWN_RUN = ['running', 'succeeded', 'failed'];

export function withParts(moment: Moment, index: number, explanation: Explanation): Explanation {
  const { reason, cause } = explanation;
  const { outcome, abortParts } = factsOf(moment, index) ?? {};
  const start = OWN_RUN.includes(reason) ? index : moment.view.tasks.findIndex(({ id }) => id === cause);
  const deciders = start < 0 || reason === 'aborted' ? [] : [start, sourceOfResult(moment, start)];
  const sentences = [
    ...((outcome === 'aborted' && abortParts) || []),
    ...deciders.flatMap((task) => sentencesOf(moment, task)),
  ];
  return withSentences(explanation, sentences);
}

/** Adds those that the explanation does not have yet. */
export function withSentences(explanation: Explanation, sentences: readonly string[]): Explanation {
  const { text, parts = [] } = explanation;
  const added = Array.from(new Set(sentences.map(printable)))
    .filter((sentence) => !parts.includes(sentence))
    .slice(0, MOST_SENTENCES);
  return added.length > 0
    ? { ...explanation, text: [text, ...added].join(' '), parts: [...parts, ...added] }
    : explanation;
}

/** The leaf or the guard that an ended task's result came from. */
function sourceOfResult(moment: Moment, task: number): number {
  const last = factsOf(moment, task)?.outcome === 'running' ? undefined : startedChildren(moment, task).at(-1);
  return last === undefined ? task : sourceOfResult(moment, last);
}

/** A machine's expressions are told with its transitions, and those of a forced task decide nothing. */
function sentencesOf(moment: Moment, task: number): string[] {
  const { id, transitions } = moment.view.tasks[task];
  if (transitions || moment.forced.some(([forced]) => forced === id)) return [];
  return Array.from(moment.parts.get(id)?.values() ?? []);
}
