import { Action, BehaviorManager, TreeBuilder, param, variable } from 'ticktree';
import { checkpoint, rewind } from 'ticktree/rollback';
import { expect, test } from 'vitest';
import { Machine } from './machine';
import { randomFrom } from './random';

const SEEDS = Number(process.env.SEEDS ?? 200);
const FRAMES = 25;
const NAMES = ['A', 'B', 'C', 'D'];
const KEYS = {
  health: variable('health', 5),
  foe: variable('foe', null, { entity: true }),
  damage: variable('damage', 0),
  current: variable('current', ''),
};
const isStunned = variable('isStunned', false);
const log = [];

class State extends Action {
  static meta = { type: 'state' };
  lasts = param(0);
  result = param('success');
  onStart() {
    log.push(`start ${this.name} with ${this.blackboard.get(KEYS.damage)}`);
    this.sleep(this.lasts.value);
  }
  onUpdate() {
    return this.result.value;
  }
  onEnd(status) {
    log.push(`end ${this.name}: ${status}`);
  }
}

function generate({ pick, between, chance }) {
  const result = () => pick(['success', 'failure']);
  const when = () => pick(['foe', 2, 4]);
  const on = () => ({ on: pick(['hit', 'roar']), where: pick([undefined, 5]), store: chance(0.5) });
  const triggers = [
    on,
    on,
    () => ({ ...on(), when: when(), after: pick([undefined, 2]) }),
    () => ({ when: when() }),
    () => ({ when: when(), after: pick([undefined, 2]) }),
    () => ({ after: between(0, 3) }),
    () => ({ result: result(), when: pick([undefined, when()]) }),
    () => ({}),
  ];
  return {
    resume: chance(0.5),
    states: NAMES.map((name) => ({ name, lasts: pick([0, 2, Infinity, Infinity]), result: result() })),
    transitions: Array.from({ length: between(2, 8) }, () => ({
      from: pick([undefined, undefined, [pick(NAMES)], [pick(NAMES), pick(NAMES)]]),
      to: pick(NAMES),
      ...pick(triggers)(),
    })),
  };
}

function define({ states, transitions, resume }) {
  const builder = new TreeBuilder('T').repeat().blackboardGuard(isStunned, '==', false, { abort: 'self' });
  builder.declare(...Object.values(KEYS)).states({
    resume,
    current: KEYS.current,
    transitions: transitions.map(({ where, store, when, ...rest }) => ({
      ...rest,
      where: where && (([damage]) => damage >= where),
      store: store ? KEYS.damage : undefined,
      when: when && (when === 'foe' ? KEYS.foe : [KEYS.health, '<', when]),
    })),
  });
  for (const { name, ...params } of states) builder.action(name, State, params);
  return builder.end().build();
}

/** Ways to get the same tree back, which the model need not know of. */
const DETOURS = [
  (manager, { definition }) =>
    manager.restoreAll(JSON.parse(JSON.stringify(manager.snapshot())), { definitions: [definition] }),
  (manager, tree, plan) => tree.swap(define(plan)),
  (manager, tree) => {
    const saved = checkpoint(manager);
    tree.send('hit', 9);
    manager.update(1);
    rewind(manager, saved);
  },
];

function play(seed) {
  const random = randomFrom(seed);
  const { pick, between, chance } = random;
  const plan = generate(random);
  const model = new Machine(plan);
  const manager = new BehaviorManager();
  manager.spawn(define(plan));
  const [real, expected] = [[], []];
  for (let frame = 0; frame < FRAMES; frame++) {
    const { blackboard } = manager.trees[0];
    for (let count = pick([0, 0, 1, 4]); count > 0; count--) {
      const event = { name: pick(['hit', 'roar', 'step']), damage: between(1, 9) };
      model.events.push(event);
      manager.broadcast(event.name, event.damage);
    }
    if (chance(0.25)) blackboard.set(KEYS.health, (model.variables.health = between(0, 5)));
    if (chance(0.15)) blackboard.set(KEYS.foe, (model.variables.foe = pick([null, null, 0, 7])));
    const stuns = chance(0.1);
    blackboard.set(isStunned, stuns);
    if (chance(0.15)) pick(DETOURS)(manager, manager.trees[0], plan);

    log.length = 0;
    manager.update(1);
    model.tick(stuns);
    real.push(`${log.join(', ')}; in ${manager.trees[0].blackboard.get(KEYS.current)}`);
    expected.push(`${model.log.splice(0).join(', ')}; in ${model.variables.current}`);
  }
  expect(real, `seed ${seed}: ${JSON.stringify(plan)}`).toEqual(expected);
}

test('a machine and its model start and end the same states, across saves, swaps and rewinds', () => {
  for (let seed = 1; seed <= SEEDS; seed++) play(seed);
}, 30_000);
