import { requireKnownOptions } from '../../runtime/common/options';
import { printable } from '../../runtime/common/text';
import type { Moment, TaskFacts } from '../recording/moment';
import { requireRecording, type Recording, type PastTickOptions, type TreeOfRecording } from '../recording/recording';
import { findTask } from '../view/find-task';
import { choosesByName, endOf, pathTo } from '../view/tree-view';
import { withAdditions } from './additions';
import { factsOf, insideOf, startedChildren, whyBlocked } from './blocked';
import type { Explanation } from './explanation';
import { withParts } from './expression-parts';
import { withTransitions } from './transitions';
import { watchClause } from './watch-clause';
import { aside, at, mention, seconds, subject } from './wording';

/**
 * Says why a task is or is not running, now or at the end of a past tick. `taskId` may be a unique name.
 * It goes by the recording alone, and calls none of the game's code.
 */
export function explain(
  recording: Recording,
  tree: TreeOfRecording,
  taskId: string,
  options: PastTickOptions = {},
): Explanation {
  requireRecording('explain', recording);
  requireKnownOptions('explain', options, ['tick']);
  const moment = recording.momentOf(tree, options.tick);
  if (moment.view.tasks.length === 0) return { reason: 'notRecorded', text: 'The tree was not being recorded yet.' };
  return explainAt(moment, findTask(moment.view, taskId), options.tick ?? recording.lastTick);
}

/** The same, for the task at `index` of the moment's view. */
export function explainAt(moment: Moment, index: number, tick: number): Explanation {
  const explanation =
    ifDisabled(moment, index) ??
    ifTreeNotRunning(moment, index, tick) ??
    ifWaiting(moment, index) ??
    latestTurn(moment, index, tick);
  return withAdditions(moment, index, withTransitions(moment, index, explanation));
}

function latestTurn(moment: Moment, index: number, tick: number): Explanation {
  return withParts(moment, index, ifBlocked(moment, index, tick) ?? latestRun(moment, index, tick));
}

function ifDisabled(moment: Moment, index: number): Explanation | undefined {
  const { tasks } = moment.view;
  if (tasks[index].enabled) return undefined;
  const isMarked = (task: number): boolean =>
    tasks[task].params.some(([key, value]) => key === 'disabled' && value === 'true');
  const marked = pathTo(moment.view, index).find(isMarked);
  const why =
    marked === undefined
      ? 'has no enabled child'
      : marked === index
        ? 'is disabled'
        : `is inside ${mention(moment, marked)}, which is disabled`;
  return { reason: 'disabled', cause: tasks[marked ?? index].id, text: `${subject(moment, index)} ${why}.` };
}

function ifTreeNotRunning(moment: Moment, index: number, tick: number): Explanation | undefined {
  const { state, error = 'an error' } = moment;
  const name = subject(moment, index);
  if (!moment.isFollowed && state !== 'destroyed') {
    return { reason: 'notRecorded', text: `The tree has not been recorded since ${seconds(moment.time)}.` };
  }
  const why = {
    running: factsOf(moment, 0) ? undefined : 'has not ticked yet',
    idle: 'is stopped, or was never started',
    paused: 'is paused',
    finished: 'has finished, and does not have restartWhenComplete',
    error: `was halted by an error: ${printable(error).replace(/\.$/, '')}`,
    destroyed: 'was destroyed',
  }[state];
  if (why === undefined) return undefined;
  const text = `${name} cannot run: its tree ${why}.`;
  if (state !== 'finished' || !factsOf(moment, 0)) return { reason: 'treeNotRunning', text };
  // How the last run went is usually what was asked.
  const last = latestTurn(moment, index, tick);
  return { reason: 'treeNotRunning', text: `${text} ${last.text}`, ...(last.parts && { parts: last.parts }) };
}

function ifWaiting(moment: Moment, index: number): Explanation | undefined {
  const { tasks } = moment.view;
  if (factsOf(moment, index)?.outcome === 'running') return undefined;
  for (const task of pathTo(moment.view, index)) {
    const why = moment.waiting.find(([id]) => id === tasks[task].id)?.[1];
    // Below a task that has used up its runs, what matters is how the latest of them went.
    if (why === undefined || (why === 'budget' && task !== index)) continue;
    const name = subject(moment, index);
    if (why === 'slowAbort') {
      return {
        reason: 'slowAbort',
        text: `${name} is waiting to start, until an aborted action has finished stopping.`,
      };
    }
    const text = `${name} has used up its runs for this tick, and goes on in the next. The manager's executionsPerTick sets how many it has.`;
    return { reason: 'outOfBudget', text };
  }
  return undefined;
}

/** Goes down from the root to the first task on the way that its parent's latest run passed over or left behind. */
function ifBlocked(moment: Moment, index: number, tick: number): Explanation | undefined {
  const facts = factsOf(moment, index);
  if (facts?.outcome === 'running') return undefined;
  const path = pathTo(moment.view, index);
  const wasAborted = facts?.outcome === 'aborted';
  const child = path
    .slice(1)
    .find((task) => !hasTurn(moment, task, wasAborted) || (task !== index && !wasAborted && isLeftState(moment, task)));
  if (child === undefined) return undefined;
  const why = whyBlocked(moment, child, tick);
  if (wasAborted) {
    return { ...why, text: `${whyAborted(moment, index).text} It has not run since: ${why.text}.` };
  }
  return { ...why, text: `${subject(moment, index)} has not run${since(moment, facts)}: ${why.text}.` };
}

/** The time of a task's latest run, or else of the point before which the recording knows nothing. */
function since({ syncedAt, syncCause, isReplaced }: Moment, facts: TaskFacts | undefined): string {
  if (facts?.endedAt !== undefined) return ` since ${seconds(facts.endedAt)}`;
  if (!facts && syncedAt === 0) return '';
  const what = {
    begin: 'the recording began',
    resume: 'the recording was resumed',
    swap: 'its tree was swapped',
    rewind: 'the point to which its tree was rewound',
  }[syncCause ?? 'begin'];
  return ` since ${isReplaced ? 'its tree was loaded' : what}, at ${seconds(syncedAt)}`;
}

/** A parent that starts over without ending, as `activeSelector` does, leaves its later children behind. */
function hasTurn(moment: Moment, task: number, wasAborted: boolean): boolean {
  const { parent } = moment.view.tasks[task];
  const started = startedChildren(moment, parent);
  const last = started.at(-1)!;
  if (!started.includes(task)) return false;
  if (last >= task || wasAborted || factsOf(moment, task)!.outcome === 'running') return true;
  return !/^(active)?(selector|sequence)$/i.test(moment.view.tasks[parent].type);
}

/** A child that a machine or a switch has gone on from. Whatever held a task back inside it no longer matters. */
function isLeftState(moment: Moment, task: number): boolean {
  const { parent } = moment.view.tasks[task];
  return choosesByName(moment.view.tasks[parent]) && startedChildren(moment, parent).at(-1) !== task;
}

function latestRun(moment: Moment, index: number, tick: number): Explanation {
  const { outcome, startedAt, endedAt, reason: own } = factsOf(moment, index)!;
  const name = subject(moment, index);
  if (outcome === 'aborted') return whyAborted(moment, index);
  if (outcome === 'running') {
    const since = startedAt === undefined ? `since before ${seconds(moment.syncedAt)}` : `since ${seconds(startedAt)}`;
    return { reason: 'running', text: `${name} has been running ${since}${aside(own)}.` };
  }
  const isConditional = moment.view.tasks[index].kind === 'conditional';
  const rest = isConditional ? watchClause(moment, index, tick) : insideOf(moment, index, tick);
  const reason = outcome === 'success' ? 'succeeded' : 'failed';
  return { reason, text: `${name} ${reason}${at(endedAt)}${aside(own)}${rest}.` };
}

function whyAborted(moment: Moment, index: number): Explanation {
  const { abortedBy: cause, answer, endedAt, abortReason, order } = factsOf(moment, index)!;
  const start = `${subject(moment, index)} was aborted${at(endedAt)}`;
  const by = moment.view.tasks.findIndex(({ id }) => id === cause);
  if (by < 0) return { reason: 'aborted', text: `${start}, when its tree was stopped.` };
  const name = mention(moment, by);
  if (answer)
    return {
      reason: 'aborted',
      cause,
      text: `${start} by ${name}, which turned ${answer === 'success'}${aside(abortReason)}.`,
    };
  const other = startedChildren(moment, by)
    .filter((child) => index < child || index >= endOf(moment.view, child))
    .at(-1);
  // If the parent has started again since, how it stands now says nothing about the abort.
  const latest = factsOf(moment, by);
  const outcome = latest && latest.order < order ? latest.outcome : undefined;
  let rest = '';
  if (outcome === 'running' && other !== undefined) rest = `, which went to ${mention(moment, other)}`;
  else if (outcome === 'success' || outcome === 'failure')
    rest = `, which ${outcome === 'success' ? 'succeeded' : 'failed'}`;
  return { reason: 'aborted', cause, text: `${start} by ${name}${rest}${aside(abortReason)}.` };
}
