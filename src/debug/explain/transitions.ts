// What an explanation tells of a state machine: the transition that it took, and what the others are waiting for.
import { printable } from '../../runtime/common/text';
import type { Moment } from '../recording/moment';
import { leadsFrom, needsEnd, triggerWords, type TransitionView } from '../view/transition-view';
import { pathTo, type TreeView } from '../view/tree-view';
import { factsOf, startedChildren } from './blocked';
import type { Explanation } from './explanation';
import { withSentences } from './expression-parts';
import { mention, seconds } from './wording';

const MOST_TRANSITIONS = 4;

/** `place` is an index into a machine's transitions, and `from` is that of a task. */
export interface TakenTransition {
  readonly place: number;
  readonly from: number | undefined;
}

/** The transition that led to the latest state of a machine, going by the reason that the machine gave. */
export function takenTransition(moment: Moment, machine: number): TakenTransition | undefined {
  const taken = transitionIn(moment.view, machine, factsOf(moment, machine)?.reason);
  const { transitions, children } = moment.view.tasks[machine];
  return taken && children[transitions![taken.place].to] === startedChildren(moment, machine).at(-1)
    ? taken
    : undefined;
}

/** The transition that a machine's reason tells of. */
export function transitionIn({ tasks }: TreeView, machine: number, reason = ''): TakenTransition | undefined {
  const [, number, rest] = /^transition (\d+), from (.*)/s.exec(reason) ?? [];
  if (!tasks[machine]?.transitions?.[Number(number) - 1]) return undefined;
  const from = tasks[machine].children.find((child) => rest.startsWith(`${tasks[child].name} to `));
  return { place: Number(number) - 1, from };
}

/** Adds the transitions that matter to a machine, to one of its states, or to a task inside a state that is not the current one. */
export function withTransitions(moment: Moment, index: number, explanation: Explanation): Explanation {
  const { tasks } = moment.view;
  const path = pathTo(moment.view, index);
  const machines = path.filter((task) => tasks[task].transitions && moment.statusOf(tasks[task].id) === 'running');
  // A machine that is a state of another has both kinds of transition, and then each kind is introduced.
  const isBoth = machines.at(-1) === index && machines.at(-2) === tasks[index].parent;
  return machines.slice(isBoth ? -2 : -1).reduce((sofar, machine) => {
    const lead = isBoth ? [`In ${mention(moment, machine)}:`] : [];
    return withTransitionsOf(moment, machine, path, sofar, lead);
  }, explanation);
}

/** `path` leads to the task that was asked about. */
function withTransitionsOf(
  moment: Moment,
  machine: number,
  path: readonly number[],
  explanation: Explanation,
  lead: readonly string[],
): Explanation {
  const { tasks } = moment.view;
  const index = path.at(-1);
  const current = startedChildren(moment, machine).at(-1);
  if (current === undefined) return explanation;
  const asked = path[path.indexOf(machine) + 1] ?? current;
  if (asked === current && index !== current && index !== machine) return explanation;

  const { children, transitions = [] } = tasks[machine];
  const [askedPlace, currentPlace] = [children.indexOf(asked), children.indexOf(current)];
  const sentences: string[] = [];
  const taken = takenTransition(moment, machine);
  const isTold = taken !== undefined && (asked === current || asked === taken.from);
  if (isTold) {
    const from = taken.from === undefined ? '' : ` from ${mention(moment, taken.from)}`;
    const how = triggerWords(transitions[taken.place]);
    sentences.push(`Transition ${taken.place + 1} led${from} to ${mention(moment, current)} ${how}.`);
  }
  const waiting = transitions.flatMap((transition, place) => {
    const isOfInterest = asked === current || transition.to === askedPlace;
    return isOfInterest && leadsFrom(transition, currentPlace) && tasks[children[transition.to]]?.enabled ? place : [];
  });
  for (const place of waiting.slice(0, MOST_TRANSITIONS)) {
    const to = mention(moment, children[transitions[place].to]);
    const words = waitWords(moment, current, transitions[place], testsHolding(transitions, place, currentPlace));
    sentences.push(`Transition ${place + 1}, to ${to}, waits for ${words}.`);
  }
  if (waiting.length > MOST_TRANSITIONS) sentences.push(`${waiting.length - MOST_TRANSITIONS} more are waiting.`);
  if (waiting.length === 0 && asked !== current && tasks[asked].enabled) {
    sentences.push(`No transition leads from ${mention(moment, current)} to ${mention(moment, asked)}.`);
  }
  // The machine's own reason says the same more briefly.
  const said = isTold ? ` (${printable(factsOf(moment, machine)!.reason!)})` : '';
  const told = {
    ...explanation,
    text: [explanation.text.replace(said, ''), ...(sentences.length > 0 ? lead : []), ...sentences].join(' '),
    transitions: { machine: tasks[machine].id, ...(isTold && { taken: taken.place }), waiting },
  };
  const parts = moment.parts.get(tasks[machine].id);
  const tests = [...(isTold ? [taken.place] : []), ...waiting.slice(0, MOST_TRANSITIONS)].flatMap((place) => [
    transitions[place].where,
    transitions[place].when,
  ]);
  return withSentences(
    told,
    tests.flatMap((test) => parts?.get(test ?? '') ?? []),
  );
}

/** The earlier tests from any state that lead to the current one. While one of them holds, this transition is not tried. */
function testsHolding(transitions: readonly TransitionView[], place: number, state: number): string[] {
  const isFromAny = (each: TransitionView): boolean => !each.from && each.on === undefined && !needsEnd(each);
  const earlier = isFromAny(transitions[place]) ? transitions.slice(0, place) : [];
  return earlier.flatMap((each) => (isFromAny(each) && each.to === state && each.when) || []);
}

function waitWords(moment: Moment, state: number, transition: TransitionView, holding: readonly string[]): string {
  const { on, where, when, after, result } = transition;
  const { startedAt } = factsOf(moment, state)!;
  const left = startedAt === undefined ? NaN : startedAt + Number(after) - moment.time;
  const name = mention(moment, state);
  const parts = [
    needsEnd(transition) && `${name} to ${result === undefined ? 'end' : result === 'success' ? 'succeed' : 'fail'}`,
    after && (Number.isNaN(left) ? `${after} seconds in ${name}` : left > 0 && `${seconds(left)} more`),
    on && `the event ${on}${where ? ` where ${where}` : ''}`,
    when && `${when} to be true`,
    ...holding.map((test) => `${test} to be false`),
  ];
  return printable(parts.filter(Boolean).join(', and ')) || 'the next tick';
}
