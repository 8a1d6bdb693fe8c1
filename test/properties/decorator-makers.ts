import { decorator, leaf, SECONDS } from './maker-kinds';
import * as probes from './probes';

const THINGS = [0, 'bench', probes.mood];

export const DECORATOR_MAKERS = {
  // Even a claim with room waits behind those in line, so its things are its own. The mood can be any number from 0 up.
  roomyClaim: decorator(({ pick }) => ['claim', pick([-7, 'lawn', probes.flag])], { options: { max: [Infinity] } }),
  // A tree that `competes` runs differently after another is destroyed, or beside a copy of itself.
  claim: decorator(({ pick }) => ['claim', pick(THINGS)], {
    options: { max: [1, 1, 2], whenFull: ['wait', 'fail'] },
    social: true,
    competes: true,
    weight: 2,
  }),
  abortingCooldown: decorator(({ pick }) => ['cooldown', pick(SECONDS)], {
    options: { abort: ['lowerPriority'], tag: ['', 'rest'] },
    remembers: true,
    weight: 2,
  }),
  catchError: decorator(() => ['catchError'], { options: { store: [undefined, probes.problem] }, weight: 5 }),
  // It only throws below a `catchError`, so that other trees go on long enough to test something.
  thrower: leaf(({ id, pick }) => [pick(['action', 'condition']), id, probes.throwingFunction(id)], { weight: 60 }),
  limitOfSuccesses: decorator(({ pick }) => ['limit', pick([1, 3])], {
    options: { onlySuccesses: [true] },
    remembers: true,
  }),
  queuedEvents: leaf(() => ['hasReceivedEvent', probes.alarm], {
    options: { queueSize: [2, Infinity], maxAge: [0.6, Infinity] },
  }),
};
