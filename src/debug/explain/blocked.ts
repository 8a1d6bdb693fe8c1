// Why a parent's latest run did not get to one of its children.
import { hasPassed } from '../../runtime/common/time';
import type { Moment, TaskFacts } from '../recording/moment';
import type { Explanation } from './explanation';
import { watchClause } from './watch-clause';
import { aside, at, mention, seconds } from './wording';

export function factsOf(moment: Moment, index: number): TaskFacts | undefined {
  return moment.tasks.get(moment.view.tasks[index].id);
}

/** The children that have started in a task's latest run, in the order that they last did. */
export function startedChildren(moment: Moment, index: number): number[] {
  const orderOf = (task: number): number => factsOf(moment, task)?.order ?? 0;
  return moment.view.tasks[index].children
    .filter((child) => orderOf(child) > orderOf(index))
    .sort((a, b) => orderOf(a) - orderOf(b));
}

/** Its `text` is a clause, for the caller to put in a sentence. */
export function whyBlocked(moment: Moment, child: number, tick: number): Explanation {
  const { tasks } = moment.view;
  const parent = tasks[child].parent;
  const siblings = startedChildren(moment, parent).filter((sibling) => sibling !== child);
  const sibling = siblings.find((task) => factsOf(moment, task)!.outcome === 'running') ?? siblings.at(-1);
  if (sibling === undefined) return whyClosed(moment, parent, tick);

  const { outcome, endedAt, reason } = factsOf(moment, sibling)!;
  const name = mention(moment, sibling);
  const lead = sibling < child ? name : `${mention(moment, parent)} went to ${name}, which`;
  const cause = tasks[sibling].id;
  if (outcome === 'running')
    return { reason: 'siblingRunning', cause, text: `${lead} is still running${aside(reason)}` };
  if (outcome === 'aborted') {
    return { reason: 'siblingRunning', cause, text: `${lead} was still running when it was aborted${at(endedAt)}` };
  }
  if (outcome === 'success')
    return { reason: 'siblingSucceeded', cause, text: `${lead} succeeded first${aside(reason)}` };
  const clause = isTest(moment, sibling) && startedChildren(moment, sibling).length === 0;
  return {
    reason: 'siblingFailed',
    cause,
    text: `${lead} failed${aside(reason)}${clause ? watchClause(moment, sibling, tick) : insideOf(moment, sibling, tick)}`,
  };
}

/** For a parent that has started none of its children. */
function whyClosed(moment: Moment, parent: number, tick: number, name = mention(moment, parent)): Explanation {
  const { id: cause, kind, type } = moment.view.tasks[parent];
  const { outcome, startedAt, opensAt, reason } = factsOf(moment, parent)!;
  if (opensAt !== undefined) {
    const secondsLeft = hasPassed(moment.time, opensAt) ? 0 : opensAt - moment.time;
    const after = kind === 'guard' ? watchClause(moment, parent, tick) : ', but the end of a cooldown aborts nothing';
    const text =
      secondsLeft > 0
        ? `${name} is cooling down, ${opensAt === Infinity ? 'for good' : `with ${seconds(secondsLeft)} left`}`
        : `${name} was cooling down. It opened${at(opensAt)}${after}`;
    return { reason: 'coolingDown', cause, secondsLeft, text };
  }
  if (startedAt === undefined && outcome !== 'running' && !(kind === 'guard' && outcome === 'failure')) {
    return { reason: 'notRecorded', cause, text: `${name} last ran before the recording began` };
  }
  if (kind === 'guard' && outcome === 'failure') {
    return {
      reason: 'guardClosed',
      cause,
      text: `the guard ${name} was closed${aside(reason)}${watchClause(moment, parent, tick)}`,
    };
  }
  const what = {
    running: 'is running, and has not started it',
    success: 'succeeded',
    failure: 'failed',
    aborted: 'was aborted',
  };
  const label = type === moment.view.tasks[parent].name ? name : `the ${type} ${name}`;
  return {
    reason: 'heldByParent',
    cause,
    text: `${label} ${what[outcome]}${outcome === 'running' ? '' : ' without starting it'}${aside(reason)}`,
  };
}

/** The leaf or the gate that a parent's result came from, as the end of a sentence about that parent. */
export function insideOf(moment: Moment, index: number, tick: number): string {
  let task = index;
  for (let last; (last = startedChildren(moment, task).at(-1)) !== undefined;) task = last;
  const { outcome, reason: own } = factsOf(moment, task)!;
  if (outcome !== 'success' && outcome !== 'failure') return '';
  if (moment.view.tasks[task].children.length > 0) {
    // The sentence has already named the task at `index`, and given its own reason.
    const { reason, text } = whyClosed(moment, task, tick, task === index ? 'it' : undefined);
    if (reason === 'guardClosed' && task === index)
      return `, so ${mention(moment, moment.view.tasks[task].children[0])} did not start${watchClause(moment, task, tick)}`;
    return reason === 'guardClosed' || reason === 'coolingDown' ? `, because ${text}` : '';
  }
  if (task === index) return '';
  const clause = isTest(moment, task) ? watchClause(moment, task, tick) : '';
  return `, because ${mention(moment, task)} ${outcome === 'success' ? 'succeeded' : 'failed'}${aside(own)}${clause}`;
}

function isTest({ view }: Moment, index: number): boolean {
  return view.tasks[index].kind === 'conditional' || view.tasks[index].kind === 'guard';
}
