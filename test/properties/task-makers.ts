import { bind, Blackboard } from 'ticktree';
import { expression } from 'ticktree/data';
import { CHOOSING_MAKERS } from './choosing-makers';
import { COMPOSITE_MAKERS, news } from './composite-makers';
import { DECORATOR_MAKERS } from './decorator-makers';
import { ABORT, composite, decorator, leaf, nest, SECONDS } from './maker-kinds';
import * as probes from './probes';

const AMOUNTS = ['one', 'all'];

const LAPS = { continueOnFailure: [false, true] };
const SYNC = { direction: ['in', 'out', 'both'], interval: [0, 0.5] };
const BIND = { bind: [[], [bind(probes.mood, probes.temper)]] };
const OTHERS = { group: [probes.squad] };
const changeSquad = (_, { tree }) =>
  tree.squads.length > 0 ? tree.leave(tree.squads[0]) : tree.join(new Blackboard([probes.mood, probes.holders]));
const ABOUT_MOOD = [probes.mood, '!=', 1];
const IN_MOOD = expression(`${probes.mood.name} != 1`, [probes.mood]);
const HEARING = { where: [undefined, IN_MOOD], store: [undefined, [news]] };

/**
 * One line per task. `call({ pick, id, childCount, interrupts, inner, plan })` gives the builder word and its arguments
 * before the options. The traits are:
 * - `options` (the values to pick from, by key, or a function that gives them), `children` (least and most), `weight`;
 * - `remembers`: it has a counter, timer or variable that lasts for the life of the tree;
 * - `random`: it draws from the tree's random stream;
 * - `social`: it reaches the other trees of its squad;
 * - `nests`: it holds a definition, so it is no leaf although it takes no child from the builder.
 */
export const TASK_MAKERS = {
  worker: leaf(() => ['action', probes.Worker], { weight: 5 }),
  sleeper: leaf(() => ['action', probes.Sleeper]),
  slowStopper: leaf(() => ['action', probes.SlowStopper]),
  latent: leaf(() => ['action', probes.Latent], { weight: 2 }),
  async: leaf(({ id }) => ['async', id, probes.promiseOfWork]),
  check: leaf(() => ['condition', probes.Check], { weight: 4 }),
  inMood: leaf(({ id }) => ['condition', id, (_, context) => context.get(probes.mood) !== 1]),
  wait: leaf(({ pick }) => ['wait', pick(SECONDS)]),
  idle: leaf(() => ['idle']),
  hasReceivedEvent: leaf(() => ['hasReceivedEvent', probes.alarm], { options: HEARING }),
  waitForEvent: leaf(() => ['waitForEvent', probes.alarm], { options: HEARING, weight: 2 }),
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

  activeSequence: composite(() => ['activeSequence']),
  filter: composite(() => ['filter'], { options: ABORT }),
  randomSelector: composite(() => ['randomSelector'], { options: ABORT, random: true }),
  randomSequence: composite(() => ['randomSequence'], { options: ABORT, random: true }),
  weightedSelector: composite(() => ['weightedSelector'], {
    options: ({ pick, childCount }) => ({
      ...ABORT,
      weights: [Array.from({ length: childCount }, () => pick([0, 1, 3, probes.mood]))],
    }),
    random: true,
  }),
  prioritySelector: composite(() => ['prioritySelector'], { options: ABORT }),
  utilitySelector: composite(() => ['utilitySelector'], { options: { ...ABORT, margin: [0, 1] }, weight: 2 }),

  utility: decorator(({ id }) => ['utility', id, probes.probedCallback(id, [0, 1, 2, 3])], { weight: 3 }),
  repeatWhile: decorator(({ id }) => ['repeatWhile', id, probes.probedCallback(id, [true, true, false])], {
    options: LAPS,
  }),
  forEach: decorator(({ pick }) => ['forEach', pick([[], [1], [2, 0, 1]]), probes.mood], { options: LAPS }),
  retry: decorator(({ pick }) => ['retry', pick([1, 2, 3])]),
  limit: decorator(({ pick }) => ['limit', pick([1, 3])], { remembers: true }),
  taggedCooldown: decorator(({ pick }) => ['cooldown', pick(SECONDS)], { options: { tag: ['rest'] }, remembers: true }),
  delay: decorator(({ pick }) => ['delay', pick(SECONDS)]),
  blackboardGuard: decorator(() => ['blackboardGuard', ...ABOUT_MOOD], { options: ABORT }),
  negatedGuard: decorator(({ id }) => ['guard', id, probes.probedFunction(id)], {
    options: { ...ABORT, negate: [true] },
  }),
  restartingGuard: decorator(() => ['blackboardGuard', probes.mood, 'isSet'], {
    options: { abort: ['self', 'both'], restartOnChange: [true] },
  }),
  unevenService: decorator(({ id }) => ['service', id, probes.probedFunction(id)], {
    options: { interval: [0.6], deviation: [0.5] },
    random: true,
  }),
  sync: decorator(() => ['sync', probes.mood], { options: { ...SYNC, property: ['mood'] } }),
  syncWithOther: decorator(() => ['sync', probes.mood], {
    options: { ...SYNC, ...OTHERS, other: [probes.temper] },
    social: true,
    weight: 2,
  }),
  ensure: decorator(({ id }) => ['ensure', id, probes.probedCallback(id, [undefined])]),
  interrupt: decorator(({ id }) => ['interrupt', id], { weight: 3 }),
  semaphore: decorator(() => ['semaphore', probes.holders], {
    options: { max: [1, 2], whenFull: ['wait', 'fail'] },
    weight: 2,
  }),

  action: leaf(({ id }) => ['action', id, probes.probedFunction(id)]),
  do: leaf(({ id }) => ['do', id, probes.probedFunction(id)]),
  waitUntil: leaf(({ id }) => ['waitUntil', id, probes.probedFunction(id)]),
  coroutine: leaf(({ id }) => ['coroutine', id, probes.probedCoroutine(id)], { weight: 2 }),
  waitInRange: leaf(() => ['wait', [0, 1.5]], { random: true }),
  chance: leaf(() => ['chance', 0.5], { random: true }),
  compare: leaf(() => ['compare', ...ABOUT_MOOD]),
  observedCondition: leaf(({ id }) => ['condition', id, IN_MOOD]),
  observedGuard: decorator(({ id }) => ['guard', id, IN_MOOD], { options: ABORT }),
  computedWait: leaf(() => ['wait', expression(`time < 0 or ${IN_MOOD.name} ? 0.25 : 1`, [probes.mood])]),
  log: leaf(({ id }) => ['log', id]),
  setVariable: leaf(({ pick }) => ['setVariable', probes.mood, pick([0, 1, probes.temper])]),
  addToVariable: leaf(() => ['addToVariable', probes.mood, 1]),
  toggleVariable: leaf(() => ['toggleVariable', probes.flag]),
  isFlagged: leaf(() => ['compare', probes.flag, '==', true]),
  sendEvent: leaf(() => ['sendEvent', probes.alarm]),
  sendToOthers: leaf(() => ['sendEvent', probes.alarm], { options: OTHERS, social: true }),
  changeSquad: leaf(({ id }) => ['do', id, changeSquad], { social: true, competes: true, weight: 3 }),
  startTree: leaf(() => ['startTree'], { options: OTHERS, social: true }),
  stopTree: leaf(() => ['stopTree'], { options: OTHERS, social: true }),
  restartTree: leaf(() => ['restartTree'], { options: OTHERS, social: true }),
  triggerInterrupt: leaf(({ pick, interrupts }) => ['triggerInterrupt', pick(interrupts)], {
    options: { result: ['success', 'failure'] },
    weight: 12,
  }),

  subtree: nest(({ inner }) => ['subtree', inner()], { options: BIND }),
  subtreeWithConstant: nest(({ inner }) => ['subtree', inner()], {
    options: { bind: [[bind(probes.mood, 2)]] },
    remembers: true,
    weight: 1,
  }),
  dynamicSubtree: nest(({ plan }) => ['subtree', plan()], { options: BIND, weight: 3 }),

  ...COMPOSITE_MAKERS,
  ...DECORATOR_MAKERS,
  ...CHOOSING_MAKERS,
};
