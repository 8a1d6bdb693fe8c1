import { TreeBuilder } from 'ticktree';
import { LEFT_OUT } from '../model/left-out';
import { randomFrom } from '../model/random';
import * as probes from './probes';

const leaf = (call, traits) => ({ call, children: [0, 0], weight: 1, ...traits });
const decorator = (call, traits) => ({ call, children: [1, 1], weight: 1, ...traits });
const composite = (call, traits) => ({ call, children: [1, 4], weight: 1, closes: true, ...traits });

const SECONDS = [0.25, 0.6, 1];
const ABORT = { abort: ['none', 'self', 'lowerPriority', 'both', 'both'] };
const AMOUNTS = ['one', 'all'];

/**
 * One line per task. `call({ pick, id })` gives the builder word and its arguments before the options.
 * Traits: `options` (the values to pick from, by key), `children` (least and most), `weight`, and `remembers`,
 * for a task with a counter or timer that lasts for the life of the tree.
 */
export const TASK_MAKERS = {
  worker: leaf(() => ['action', probes.Worker], { weight: 5 }),
  sleeper: leaf(() => ['action', probes.Sleeper]),
  slowStopper: leaf(() => ['action', probes.SlowStopper]),
  latent: leaf(() => ['action', probes.latent()], { weight: 2 }),
  async: leaf(({ id }) => ['async', id, probes.promiseOfWork]),
  check: leaf(() => ['condition', probes.Check], { weight: 4 }),
  inMood: leaf(({ id }) => ['condition', id, (_, context) => context.get(probes.mood) !== 1]),
  wait: leaf(({ pick }) => ['wait', pick(SECONDS)]),
  idle: leaf(() => ['idle']),
  hasReceivedEvent: leaf(() => ['hasReceivedEvent', probes.alarm]),
  sequence: composite(() => ['sequence'], { options: ABORT, weight: 4 }),
  selector: composite(() => ['selector'], { options: ABORT, weight: 4 }),
  everyChild: composite(() => ['composite', probes.EveryChild], { options: ABORT, weight: 3 }),
  parallel: composite(() => ['parallel'], { options: { succeed: AMOUNTS, fail: AMOUNTS }, weight: 2 }),
  parallelSelector: composite(() => ['parallelSelector']),
  parallelComplete: composite(() => ['parallelComplete']),
  simpleParallel: composite(() => ['simpleParallel'], {
    options: { finish: ['immediate', 'delayed'] },
    children: [2, 2],
  }),
  activeSelector: composite(() => ['activeSelector']),
  monitor: composite(() => ['monitor']),
  passThrough: decorator(() => ['decorator', probes.PassThrough], { weight: 2 }),
  insatiable: decorator(() => ['decorator', probes.Insatiable]),
  impatient: decorator(() => ['decorator', probes.Impatient]),
  inverter: decorator(() => ['inverter']),
  returnSuccess: decorator(() => ['returnSuccess']),
  returnFailure: decorator(() => ['returnFailure']),
  untilSuccess: decorator(() => ['untilSuccess']),
  untilFailure: decorator(() => ['untilFailure']),
  repeat: decorator(({ pick }) => ['repeat', pick([2, 3, Infinity])]),
  timeLimit: decorator(({ pick }) => ['timeLimit', pick(SECONDS)]),
  cooldown: decorator(({ pick }) => ['cooldown', pick(SECONDS)], { remembers: true }),
  guard: decorator(({ id }) => ['guard', id, probes.probedFunction(id)], { options: ABORT, weight: 2 }),
  service: decorator(({ id }) => ['service', id, probes.probedFunction(id)], { options: { interval: [0, 0.5] } }),
};

/** A definition made from a seed. A task's id is its path: `t.0.2` is a child of `t.0`. */
export function randomTree(seed) {
  const { between, chance, pick } = randomFrom(seed);
  const weighted = Object.keys(TASK_MAKERS)
    .filter((kind) => !LEFT_OUT.includes(kind))
    .flatMap((kind) => Array(TASK_MAKERS[kind].weight).fill(kind));
  const settings = { restartWhenComplete: chance(0.8), pauseWhenDisabled: chance(0.5) };
  const builder = new TreeBuilder('Random', settings);
  const deepest = between(1, 5);
  const ids = [];
  const lines = [JSON.stringify(settings)];
  let remembers = false;

  function add(id, depth) {
    const isLeaf = depth === deepest || (depth > 0 && chance(0.3));
    const kind = pick(weighted.filter((kind) => (TASK_MAKERS[kind].children[1] === 0) === isLeaf));
    const maker = TASK_MAKERS[kind];
    const options = Object.fromEntries(Object.entries(maker.options ?? {}).map(([key, values]) => [key, pick(values)]));
    if (chance(0.08)) options.instant = false;
    const [word, ...leading] = maker.call({ pick, id });
    builder[word](...leading, { id, ...options });

    ids.push(id);
    remembers ||= maker.remembers === true;
    const numbers = leading.filter((argument) => typeof argument === 'number');
    lines.push(`${'  '.repeat(depth)}${id} ${kind}(${numbers}) ${JSON.stringify(options)}`);

    const childCount = between(...maker.children);
    for (let index = 0; index < childCount; index++) add(`${id}.${index}`, depth + 1);
    if (maker.closes) builder.end();
  }

  add('t', 0);
  return { definition: builder.build(), ids, remembers, outline: lines.join('\n') };
}
