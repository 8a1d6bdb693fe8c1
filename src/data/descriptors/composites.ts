import { ActiveSelector } from '../../runtime/catalogue/composites/active-selector';
import { ActiveSequence } from '../../runtime/catalogue/composites/active-sequence';
import { Filter } from '../../runtime/catalogue/composites/filter';
import { Monitor } from '../../runtime/catalogue/composites/monitor';
import { Parallel } from '../../runtime/catalogue/composites/parallel';
import { ParallelComplete } from '../../runtime/catalogue/composites/parallel-complete';
import { ParallelSelector } from '../../runtime/catalogue/composites/parallel-selector';
import { PrioritySelector } from '../../runtime/catalogue/composites/priority-selector';
import { RandomSelector } from '../../runtime/catalogue/composites/random-selector';
import { RandomSequence } from '../../runtime/catalogue/composites/random-sequence';
import { ResumingSequence } from '../../runtime/catalogue/composites/resuming-sequence';
import { Selector } from '../../runtime/catalogue/composites/selector';
import { Sequence } from '../../runtime/catalogue/composites/sequence';
import { SimpleParallel } from '../../runtime/catalogue/composites/simple-parallel';
import { States } from '../../runtime/catalogue/composites/states';
import { Switch } from '../../runtime/catalogue/composites/switch';
import { WeightedSelector } from '../../runtime/catalogue/composites/weighted-selector';
import { describe, type Category } from './descriptor';
import {
  allMustSucceed,
  canEnd,
  canFail,
  canSucceed,
  oneMustSucceed,
  sameAsChild,
  type Outcomes,
  type TaskShape,
} from './outcomes';

export const COMPOSITES = {
  sequence: describe(Sequence, {
    icon: '→',
    description: 'Runs its children in order until one fails.',
    params: {},
    stateLasts: 'run',
    outcomes: allMustSucceed,
    nextChildIf: 'succeeds',
    takesNoTime: true,
  }),
  selector: describe(Selector, {
    icon: '?',
    description: 'Runs its children in order until one succeeds.',
    params: {},
    stateLasts: 'run',
    outcomes: oneMustSucceed,
    nextChildIf: 'fails',
    takesNoTime: true,
  }),
  states: describe(States, {
    icon: '⇄',
    description: 'A state machine. Each child is a state, and the first is the initial one.',
    details: 'See [States](states.md).',
    helpUrl: 'states.md#states',
    standIn: 'transitionTests',
    params: {
      transitions: 'The ways from one state to another. Of those that can be taken, the first is.',
      current: 'A variable that is set to the name of each state as it is entered.',
      resume: 'After an abort, it goes on in the state that it was in.',
    },
    stateLasts: 'run',
    outcomes: ({ children }) => ({ succeeds: children.some(canSucceed), fails: children.some(canFail) }),
  }),
  switch: describe(Switch, {
    icon: '=?',
    description: 'Runs the child that is named like the value of a variable, or else the one named "default".',
    details: 'With neither, it fails.',
    helpUrl: 'states.md#a-switch',
    params: {
      variable: 'The variable whose value names the child.',
      cases: 'The name of the child by the value, where the two differ, such as {"0": "Idle", "1": "Fight"}.',
      restartOnChange: 'Chooses again in every tick, and aborts the running child for another.',
    },
    outcomes: ({ children }) => ({ succeeds: children.some(canSucceed), fails: true }),
    runsOneChild: true,
  }),
  resumingSequence: describe(ResumingSequence, {
    icon: '…→',
    description: 'A sequence that, after an abort, goes on from the child that was running.',
    details: 'Starting the tree again forgets the place.',
    helpUrl: 'states.md#a-sequence-that-resumes',
    params: { resumeAfterFailure: 'After a failure too, it goes on from the child that failed.' },
    stateLasts: 'tree',
    outcomes: allMustSucceed,
    nextChildIf: 'succeeds',
  }),
  filter: describe(Filter, {
    icon: '▽',
    description: 'A sequence that runs its conditionals first.',
    params: {},
    stateLasts: 'run',
    outcomes: allMustSucceed,
    nextChildIf: 'succeeds',
    runsConditionalsFirst: true,
  }),
  randomSequence: describe(RandomSequence, {
    icon: '~→',
    description: 'A sequence that shuffles its children at each start.',
    params: {},
    stateLasts: 'run',
    outcomes: allMustSucceed,
  }),
  randomSelector: describe(RandomSelector, {
    icon: '~?',
    description: 'A selector that shuffles its children at each start.',
    params: {},
    stateLasts: 'run',
    outcomes: oneMustSucceed,
  }),
  weightedSelector: describe(WeightedSelector, {
    icon: '%?',
    description: 'Draws one child, by weight, and gives its result.',
    details: 'Weight 0 is never drawn.',
    params: { weights: 'How likely each child is. One with 0 is never drawn.' },
    stateLasts: 'run',
    outcomes: ({ children, text }) => ({
      succeeds: children.some(canSucceed),
      fails: children.some(canFail) || text('weights') !== undefined,
    }),
    runsOneChild: true,
  }),
  prioritySelector: describe(PrioritySelector, {
    icon: '↑?',
    description: 'A selector that tries its children by priority, highest first.',
    details: 'It sorts at its start, by `priority` or `getPriority`. Ties go to the left.',
    params: {},
    stateLasts: 'run',
    outcomes: oneMustSucceed,
  }),
  activeSequence: describe(ActiveSequence, {
    icon: '!→',
    description: 'A sequence that runs from its first child in every tick.',
    details: 'The old branch is aborted after the new one has started.',
    params: {},
    outcomes: allMustSucceed,
    nextChildIf: 'succeeds',
  }),
  activeSelector: describe(ActiveSelector, {
    icon: '!?',
    description: 'A selector that runs from its first child in every tick.',
    details: 'The old branch is aborted after the new one has started.',
    params: {},
    outcomes: oneMustSucceed,
    nextChildIf: 'fails',
  }),
  parallel: describe(Parallel, {
    icon: '⇉',
    description: 'Runs its children side by side, until enough have succeeded or failed.',
    details: "By default `succeed` is `'all'` and `fail` is `'one'`. If neither is reached, it fails.",
    params: { succeed: 'How many children must succeed.', fail: 'How many children must fail.' },
    stateLasts: 'run',
    outcomes: parallelOutcomes,
  }),
  parallelSelector: describe(ParallelSelector, {
    icon: '⇉?',
    description: 'Runs its children side by side, until one succeeds or all have failed.',
    params: {},
    stateLasts: 'run',
    outcomes: oneMustSucceed,
  }),
  parallelComplete: describe(ParallelComplete, {
    icon: '⇉1',
    description: 'Runs its children side by side, until one finishes.',
    params: {},
    stateLasts: 'run',
    outcomes: ({ children }) => ({ succeeds: children.some(canSucceed), fails: children.some(canFail) }),
    endsWithFirstResult: true,
  }),
  simpleParallel: describe(SimpleParallel, {
    icon: '⇉+',
    description: 'Runs a main task, and repeats a second meanwhile.',
    details: "With `finish: 'delayed'`, the second may finish its run.",
    params: { finish: 'When the main child ends, "delayed" lets the second finish its run.' },
    stateLasts: 'run',
    outcomes: sameAsChild,
    endsWithFirstResult: true,
  }),
  monitor: describe(Monitor, {
    icon: '◉',
    description: 'Checks its conditionals in every tick, and runs its other children while they hold.',
    details: 'Those run side by side.',
    params: {},
    stateLasts: 'run',
    outcomes: ({ children }) => ({
      succeeds: children.every((child) => child.succeeds || child.isConditional),
      fails: children.some(canFail),
    }),
  }),
} satisfies Category;

function parallelOutcomes({ children, text }: TaskShape<'succeed' | 'fail'>): Outcomes {
  const all = children.length;
  // A variable gives NaN. It may hold as little as 1, and the comparisons below allow for that.
  const needed = (value: string): number => (value === '"all"' ? all : value === '"one"' ? 1 : Number(value));
  const toSucceed = needed(text('succeed') ?? '"all"');
  const toFail = needed(text('fail') ?? '"one"');
  const successes = children.filter(canSucceed).length;
  const failures = children.filter(canFail).length;
  // It also fails when all have finished and too few have succeeded.
  const fallsShort = children.every(canEnd) && !(all - failures >= toSucceed);
  return { succeeds: successes >= (toSucceed || 1), fails: failures >= (toFail || 1) || fallsShort };
}
