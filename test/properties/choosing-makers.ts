import { variable } from 'ticktree';
import { GridPoints, Perceive, reportNoise, RingPoints } from 'ticktree/spatial';
import { ABORT, composite, decorator, leaf } from './maker-kinds';
import * as probes from './probes';

const CANDIDATES = [[], [0], [2, 0, 1]];
const BY_MOOD = [
  [{ input: probes.mood, to: 2, curve: 'smooth', weight: 3 }],
  [
    { input: probes.temper, from: 2, to: 0 },
    { input: probes.flag, multiplies: true },
  ],
];

const spots = variable('spots', []);
export const PLACES = [
  { x: 0.5, y: 0 },
  { x: 0, y: 1.5 },
];
// The mood is the range, so that places come into sight and go out of it.
const SIGHT = {
  candidates: [PLACES],
  range: [probes.mood],
  loseRange: [undefined, 1],
  angle: [360],
  memory: [0, 0.6],
  capacity: [1, 8],
  interval: [0, 0.5],
  isVisible: [probes.flag],
  confidence: [variable('confidence', 0)],
  lastKnownPosition: [variable('lastKnownPosition', null)],
};
const makeNoise = (_, context) => reportNoise(context.tree.manager, PLACES[1], { radius: 2 });

export const CHOOSING_MAKERS = {
  pickBest: leaf(({ pick }) => ['pickBest', pick(CANDIDATES), probes.mood], {
    options: ({ id }) => ({
      score: [(_, agent, context) => probes.probedCallback(id, [0, 1, 2, -Infinity])(agent, context)],
      filter: [undefined, (candidate) => candidate !== 1],
      margin: [0, 1],
    }),
  }),
  drawAmongBest: leaf(({ pick }) => ['pickBest', pick(CANDIDATES), probes.mood], {
    options: { considerations: BY_MOOD, amongBest: [2, Infinity] },
    random: true,
  }),
  pickUnclaimed: leaf(() => ['pickBest', [0, 1, 2], probes.mood], {
    options: { skipClaimed: [true, 2] },
    social: true,
    competes: true,
    weight: 3,
  }),
  perceive: decorator(() => ['service', Perceive], { options: { ...SIGHT, hearing: [0] }, remembers: true }),
  listen: decorator(() => ['service', Perceive], {
    options: SIGHT,
    remembers: true,
    social: true,
    competes: true,
    weight: 3,
  }),
  makeNoise: leaf(({ id }) => ['do', id, makeNoise], { social: true, competes: true, weight: 3 }),
  ringPoints: leaf(() => ['action', RingPoints], { options: { store: [spots], radius: [probes.mood], count: [0, 3] } }),
  gridPoints: leaf(() => ['action', GridPoints], { options: { store: [spots], radius: [0, 1] } }),
  consideredUtility: decorator(({ id, pick }) => ['utility', id, pick(BY_MOOD)]),
  slowUtilitySelector: composite(() => ['utilitySelector'], {
    options: { ...ABORT, margin: [0, 1], interval: [0.6, Infinity] },
  }),
};
