import { BehaviorManager } from 'ticktree';
import { CanSee, Flee, IsWithinDistance, MoveTo, Patrol, PatrolWithin, TurnToFace } from 'ticktree/spatial';
import { pathOf } from '../properties/ledger';
import { randomTree } from '../properties/random-tree';
import { leaf } from '../properties/maker-kinds';
import { TASK_MAKERS } from '../properties/task-makers';
import { Witness } from '../support/witness';

const PLACES = [
  { x: 1, y: 0 },
  { x: -1, y: 1 },
];
const spatial = (word, Class, options, traits?) => leaf(() => [word, Class], { options, ...traits });

export const MAKERS = {
  ...TASK_MAKERS,
  moveTo: spatial('action', MoveTo, { target: PLACES }),
  patrol: spatial('action', Patrol, { waypoints: [PLACES], mode: ['once', 'pingPong'] }, { remembers: true }),
  patrolWithin: spatial('action', PatrolWithin, { radius: [2] }, { remembers: true, random: true }),
  flee: spatial('action', Flee, { threat: PLACES, distance: [2] }),
  turnToFace: spatial('action', TurnToFace, { target: PLACES }),
  isWithinDistance: spatial('condition', IsWithinDistance, { target: PLACES, distance: [1.5] }),
  canSee: spatial('condition', CanSee, { target: PLACES }),
};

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
 * The definitions that one agent swaps among: two random trees, and each with a branch cut off.
 * Every path in them has a number, its slot, so that a ledger is an array of integers.
 */
export class Family {
  trees = new Map();
  slots = new Map();
  paths = [];
  parents = [];
  workload = 0;

  constructor(breed, dice) {
    this.breed = breed;
    const originals = [];
    while (originals.length < 2) {
      const seed = dice.between(0, 2 ** 30);
      const tree = randomTree(seed, BREEDS[breed], { name: `Random ${seed}`, makers: MAKERS });
      const workload = workloadOf(tree);
      if (workload > 0) originals.push(tree);
      this.workload += workload;
    }
    this.plans = originals.flatMap(({ plans }) => plans);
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
