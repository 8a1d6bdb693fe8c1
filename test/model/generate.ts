import { isComposite, isEnabled, isLeaf } from './kinds';
import { randomFrom } from './random';

/** The types of task that cases are made of. Each needs a line in `rules.ts`. */
export const TASK_TYPES = [
  'action',
  'condition',
  'wait',
  'idle',
  'hasReceivedEvent',
  'sequence',
  'selector',
  'parallel',
  'parallelSelector',
  'parallelComplete',
  'inverter',
  'returnSuccess',
  'returnFailure',
  'repeat',
  'untilSuccess',
  'untilFailure',
  'customSequence',
  'customSelector',
  'customRetry',
  'guard',
  'service',
  'cooldown',
  'timeLimit',
  'activeSelector',
  'monitor',
  'simpleParallel',
];

// Every case has these, and more of them than of the rest, since aborts need them.
const STAPLES = ['action', 'action', 'condition', 'condition', 'sequence', 'selector'];
const ABORT_TYPES = [undefined, 'self', 'lowerPriority', 'lowerPriority', 'both', 'both'];
const SENDS = ['send hit', 'send noise'];
const COMMANDS = ['pause', 'resume', 'resume', 'start', 'start', 'stop', 'restart', 'reset'];
const HOOK_COMMANDS = ['send hit', 'stop', 'restart', 'pause', 'destroy', 'throw'];
const SIZES = [
  { depth: 2, tasks: 8, frames: 12 },
  { depth: 4, tasks: 20, frames: 12 },
  { depth: 6, tasks: 50, frames: 20 },
  { depth: 12, tasks: 120, frames: 30 },
];

/** A case in which each type and feature is on or off as a whole, so that rare pairs of them meet often. */
export function generateCase(seed) {
  const { between, chance, pick } = randomFrom(seed);
  const size = pick(SIZES);
  const variety = pick([0.15, 0.4, 1]);
  const types = [...STAPLES, ...TASK_TYPES.filter(() => chance(variety))];
  const rate = (probability) => (chance(0.35) ? probability : 0);
  const rates = { held: rate(0.15), disabled: rate(0.06), slow: rate(0.4), does: rate(0.3), command: rate(0.25) };
  let made = 0;

  function answers() {
    let answer = chance(0.6);
    return Array.from({ length: size.frames }, () => {
      if (chance(0.25)) answer = !answer;
      return answer ? 'T' : 'F';
    }).join('');
  }
  const does = () => ({
    hook: pick(['onStart', 'onUpdate', 'onEnd']),
    call: between(1, 3),
    command: pick(HOOK_COMMANDS),
  });
  const aborting = () => ({ options: { abort: pick(ABORT_TYPES) } });
  const duration = () => ({ value: pick([0.25, 0.5, 0.6, 0.75, 1, 2]) });
  const amount = (children) => pick([undefined, 'one', 'all', between(1, children.filter(isEnabled).length || 1)]);

  const details = {
    action: () => ({
      name: `A${made}`,
      results: pick(['S', 'F', 'R', 'SF', 'RS', 'RF', 'RRS', 'RRF', 'RRRS', 'RSRF', 'SRRF', 'RRRRRS']),
      slowAbort: chance(rates.slow) ? between(1, 3) : undefined,
      does: chance(rates.does) ? does() : undefined,
    }),
    condition: () => ({
      name: `C${made}`,
      answers: answers(),
      abortsOn: chance(0.15) ? pick(['success', 'never']) : undefined,
    }),
    wait: () => (chance(0.15) ? { value: 0 } : duration()),
    hasReceivedEvent: () => ({ value: pick(['hit', 'noise']) }),
    sequence: aborting,
    selector: aborting,
    customSequence: () => ({ name: `P${made}`, ...aborting() }),
    customSelector: () => ({ name: `P${made}`, ...aborting() }),
    customRetry: () => ({ name: `D${made}` }),
    parallel: (children) => ({ options: { succeed: amount(children), fail: amount(children) } }),
    simpleParallel: () => ({ options: { finish: pick([undefined, 'immediate', 'delayed', 'delayed']) } }),
    repeat: () => ({ value: pick([0, 1, 2, 2, 3, 3, undefined]), options: { endOnFailure: pick([undefined, true]) } }),
    guard: () => ({ name: `G${made}`, answers: answers(), ...aborting() }),
    service: () => ({ name: `S${made}`, options: { interval: pick([undefined, 0, 0.5, 0.6]) } }),
    cooldown: duration,
    timeLimit: duration,
  };

  function childCount(type) {
    if (type === 'simpleParallel') return 2;
    return isComposite({ type }) ? pick([1, 2, 2, 2, 3, 3, 4]) : 1;
  }

  function makeTask(depth) {
    const leaf = depth >= size.depth || made >= size.tasks || (depth > 0 && chance(0.4));
    const type = pick(types.filter((type) => isLeaf({ type }) === leaf));
    const children = leaf ? undefined : Array.from({ length: childCount(type) }, () => makeTask(depth + 1));
    made++;
    const task = { type, children, ...details[type]?.(children) };
    if (chance(rates.held)) task.options = { ...task.options, instant: false };
    if (chance(rates.disabled)) task.options = { ...task.options, disabled: true };
    return task;
  }

  function command() {
    if (chance(rates.command)) return pick(COMMANDS);
    return types.includes('hasReceivedEvent') && chance(0.25) ? pick(SENDS) : '';
  }

  let tree = makeTask(0);
  while (!isEnabled(tree)) {
    made = 0;
    tree = makeTask(0);
  }
  return {
    // The round trip through JSON drops the keys that are undefined.
    tree: JSON.parse(JSON.stringify(tree)),
    settings: { restartWhenComplete: chance(0.75) },
    executionsPerTick: pick([1, 1, 1, 2, 3]),
    logsEveryHook: chance(0.2),
    frames: Array.from({ length: size.frames }, command),
  };
}
