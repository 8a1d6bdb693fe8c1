import { variable } from 'ticktree';
import { ABORT, composite, SECONDS } from './maker-kinds';
import * as probes from './probes';

const state = variable('state', '');
/** Takes the first argument of an event. */
export const news = variable('news', undefined);
const patience = variable('patience', 0.5);

const namesOf = (id, childCount) => Array.from({ length: childCount }, (_, index) => `${id}.${index}`);

function transitionsFor({ pick, id, childCount }) {
  const names = namesOf(id, childCount);
  const test = () => pick([probes.probedCallback(id, [true, false, false]), probes.flag, [probes.mood, '==', 1]]);
  const hears = probes.probedCallback(id, [true, false]);
  const triggers = [
    () => ({ on: pick([probes.alarm, 'alarm']) }),
    () => ({ on: probes.alarm, when: test() }),
    () => ({ on: probes.alarm, where: (_, ...rest) => hears(...rest), store: [news] }),
    () => ({ when: test() }),
    () => ({ after: pick([0, ...SECONDS, patience]) }),
    () => ({ after: pick(SECONDS), when: test() }),
    () => ({ result: pick(['success', 'failure']) }),
    () => ({}),
  ];
  return Array.from({ length: pick([0, 2, 3, 5]) }, () => ({
    ...pick([{}, { from: pick(names) }, { from: [pick(names), pick(names)] }]),
    to: pick(names),
    ...pick(triggers)(),
  }));
}

/** With `namesChildren`, each child is named after its id. */
export const COMPOSITE_MAKERS = {
  states: composite(() => ['states'], {
    options: (given) => ({ transitions: [transitionsFor(given)], current: [undefined, state], resume: [false, true] }),
    namesChildren: true,
    // A machine that starts hears the events that were sent before it did.
    remembers: true,
    weight: 4,
  }),
  switch: composite(() => ['switch', probes.mood], {
    options: ({ id, childCount }) => ({ cases: [namesOf(id, childCount)], restartOnChange: [false, true] }),
    namesChildren: true,
  }),
  resumingSequence: composite(() => ['resumingSequence'], {
    options: { ...ABORT, resumeAfterFailure: [false, true] },
    remembers: true,
  }),
};
