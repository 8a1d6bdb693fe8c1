import { BehaviorManager } from 'ticktree';
import { CanSee, Flee, IsWithinDistance, MoveTo, Patrol, PatrolWithin, TurnToFace } from 'ticktree/spatial';
import { pathOf } from '../properties/ledger';
import { randomTree } from '../properties/random-tree';
import { leaf } from '../properties/maker-kinds';
import { TASK_MAKERS } from '../properties/task-makers';
import { Witness } from '../support/witness';
import { damageOf, Listener, loadDrifter, noticeEntity, seen } from './state-probes';

const PLACES = [
  { x: 1, y: 0 },
  { x: -1, y: 1 },
];
const spatial = (word, Class, options, traits?) => leaf(() => [word, Class], { options, ...traits });

const choosing = (maker) => ({ ...maker, options: { inFlight: [undefined, 'restart', 'fail'] } });
const drifting = (Drifter) => leaf(() => ['action', Drifter], { weight: 4 });

export const MAKERS = {
  ...TASK_MAKERS,
  latent: choosing(TASK_MAKERS.latent),
  async: choosing(TASK_MAKERS.async),
  coroutine: choosing(TASK_MAKERS.coroutine),
  drifter: drifting(loadDrifter()),
  listener: leaf(() => ['action', Listener], { weight: 4 }),
  noticeEntity: leaf(({ id }) => ['do', id, noticeEntity], { weight: 3 }),
  moveTo: spatial('action', MoveTo, { target: PLACES }),
  patrol: spatial('action', Patrol, { waypoints: [PLACES], mode: ['once', 'pingPong'] }, { remembers: true }),
  patrolWithin: spatial('action', PatrolWithin, { radius: [2] }, { remembers: true, random: true }),
  flee: spatial('action', Flee, { threat: PLACES, distance: [2] }),
  turnToFace: spatial('action', TurnToFace, { target: PLACES }),
  isWithinDistance: spatial('condition', IsWithinDistance, { target: PLACES, distance: [1.5] }),
  canSee: spatial('condition', CanSee, { target: PLACES }),
};

const RELOADED_MAKERS = { ...MAKERS, drifter: drifting(loadDrifter()) };

const IN_FLIGHT = ['latent', 'async', 'coroutine', 'slowStopper'];

/** Which tasks a family may have. Twins need trees that can run alike. */
export const BREEDS = {
  social: () => true,
  private: (maker) => !maker.social,
  predictable: (maker) => !maker.social && !maker.random,
  savable: (maker, kind) => !maker.social && !IN_FLIGHT.includes(kind),
};

export const newBody = () => ({ mood: 0, position: { x: 0, y: 0 }, forward: { x: 1, y: 0 } });

const FEWEST_TASKS = 5;
const TRIAL_FRAMES = 24;

/** The starts, ends and hooks in a short run. It is 0 for the many random trees that soon sleep, and would test nothing. */
function workloadOf({ definition }) {
  if (definition.tasks.length < FEWEST_TASKS) return 0;
  let workload = 0;
  const agent = Object.assign(new Witness(0), newBody());
  const manager = new BehaviorManager({ logger: () => workload++ });
  const tree = manager.spawn(definition, agent, { logTaskChanges: true });
  let busyFrames = 0;
  for (let frame = 0; frame < TRIAL_FRAMES; frame++) {
    tree.start();
    agent.payDebts();
    agent.log.length = 0;
    manager.update(0.25);
    if (agent.log.length > 0) busyFrames++;
    workload += agent.log.length;
  }
  return busyFrames >= TRIAL_FRAMES / 2 ? workload : 0;
}

const parentOf = (path) => path.slice(0, Math.max(0, path.lastIndexOf('.')));

/**
 * The definitions that one agent swaps among: two random trees, each with a branch cut off, and each patched,
 * with another damage and a reloaded class.
 * Every path in them has a number, its slot, so that a ledger is an array of integers.
 */
export class Family {
  trees = new Map();
  slots = new Map();
  paths = [];
  parents = [];
  workload = 0;
  /** From an original to its patched version. */
  patches = new Map();

  constructor(breed, dice) {
    this.breed = breed;
    const originals = [];
    const patched = [];
    while (originals.length < 2) {
      const seed = dice.between(0, 2 ** 30);
      const build = (name, makers, damage) => ({
        ...randomTree(seed, BREEDS[breed], { name, makers, declared: [seen, damageOf(damage)] }),
        damage,
      });
      const tree = build(`Random ${seed}`, MAKERS, originals.length + 8);
      const workload = workloadOf(tree);
      if (workload === 0) continue;
      originals.push(tree);
      patched.push(build(`Patched ${seed}`, RELOADED_MAKERS, originals.length));
      this.patches.set(tree.definition, patched.at(-1).definition);
      this.workload += workload;
    }
    this.plans = [...originals, ...patched].flatMap(({ plans }) => plans);
    this.nested = this.plans.flatMap(({ choices }) => choices.filter(Boolean));
    this.kinds = originals.flatMap(({ kinds }) => [...kinds]);
    for (const { tasks } of [...originals.map(({ definition }) => definition), ...this.nested]) {
      for (const { id } of tasks) this.slots.set(id, this.slotOf(pathOf(id)));
    }
    for (const tree of originals) {
      this.add(tree, tree.definition);
      try {
        this.add(tree, tree.definition.remove(dice.pick(tree.ids)));
      } catch {
        // The cut left an empty parent or a dangling reference.
      }
    }
    for (const tree of patched) this.add(tree, tree.definition);
    this.definitions = [...this.trees.keys()];
  }

  slotOf(path) {
    if (path === '') return -1;
    if (!this.slots.has(path)) {
      this.parents.push(this.slotOf(parentOf(path)));
      this.slots.set(path, this.paths.push(path) - 1);
    }
    return this.slots.get(path);
  }

  /** `ids` has, by slot, what `statusOf` takes. The tasks of a dynamic subtree have none. */
  add(tree, definition) {
    const ids = this.paths.map((path) => definition.tasks.find(({ id }) => pathOf(id) === path)?.id);
    this.trees.set(definition, { ...tree, ids });
  }
}
