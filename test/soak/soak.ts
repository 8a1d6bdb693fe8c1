import { BehaviorManager, Blackboard } from 'ticktree';
import { randomFrom } from '../model/random';
import { holders, mood } from '../properties/probes';
import { flushPromises } from '../properties/world';
import { Agent, Sabotage } from './agent';
import { BREEDS, Family } from './family';
import { restoreManager, restoreTree } from './restores';
import { TRIALS, Twins } from './twins';

const FRAME_SECONDS = 0.25;
const FAMILIES_PER_BREED = 24;
const WAVES = 200;
const SQUAD_SIZE = 8;
const AGENTS_PER_TRIAL = 50;
const FRAMES_BETWEEN_TREE_RESTORES = 1000;

export class Violation extends Error {}

/** One manager with a crowd that meddles with itself, and twins among it. */
export class Soak {
  frame = 0;
  isUpdating = false;
  isRestoring = false;
  violation = null;
  seeds = 0;
  crowd = [];
  /** Those who lost their seats in this frame. */
  leavers = [];
  squads = [];
  /** The callbacks that are due in each of the coming frames. */
  debts = [[], [], [], []];
  counts = {
    running: 0,
    atWork: 0,
    hooks: 0,
    throws: 0,
    commandsMidTick: 0,
    spawnedMidTick: 0,
    destroyedMidTick: 0,
    lateResults: 0,
    swaps: 0,
    hotReloads: 0,
    rewinds: 0,
    heardByTasks: 0,
    entitiesMapped: 0,
    patchedRestores: 0,
    treesRestored: 0,
    managersRestored: 0,
    twinFrames: 0,
  };

  constructor({ agents, seed, executionsPerTick }) {
    this.seed = seed;
    this.executionsPerTick = executionsPerTick;
    this.dice = randomFrom(seed);
    const breed = (name) => [name, Array.from({ length: FAMILIES_PER_BREED }, () => new Family(name, this.dice))];
    this.families = Object.fromEntries(Object.keys(BREEDS).map(breed));
    const families = Object.values(this.families).flat();
    this.unsocial = families.filter(({ breed }) => breed !== 'social').sort((a, b) => a.workload - b.workload);
    this.kinds = new Set(families.flatMap(({ kinds }) => kinds));
    this.definitions = families.flatMap(({ definitions }) => definitions);
    this.nestedList = families.flatMap(({ nested }) => nested);
    this.nested = new Map(this.nestedList.map((definition, index) => [definition, index]));
    // As in a game, agents come in waves of one family.
    this.waveSize = Math.ceil(agents / WAVES);
    this.manager = this.newManager();
    for (let seat = 0; seat < agents; seat++) this.fill(seat);
    const trials = Math.max(Math.round(agents / AGENTS_PER_TRIAL), 8 * TRIALS.length);
    this.twins = Array.from({ length: trials }, (_, index) => new Twins(this, TRIALS[index % TRIALS.length]));
  }

  newManager() {
    const onError = ({ cause }, { agent }) => {
      if (!(cause instanceof Sabotage)) agent.report(6, `an error that no hook threw: ${cause?.stack}`);
      else if (cause.agent !== agent) agent.report(6, `it was halted by the error of agent ${cause.agent.seed}`);
    };
    return new BehaviorManager({ seed: this.seed, executionsPerTick: this.executionsPerTick, onError, logger() {} });
  }

  nextSeed() {
    return (this.seed % 100) * 10_000_000 + this.seeds++;
  }

  /** Keeps the first, since the engine would take a throw from here for a hook's own. */
  report(promise, what, agent?) {
    const outline = agent?.tree && agent.family.trees.get(agent.tree.definition).outline;
    const where = `seed ${this.seed}, frame ${this.frame}${agent ? `, agent ${agent.seed}` : ''}`;
    this.violation ??= new Violation([`Promise ${promise} is broken (${where}): ${what}`, outline ?? ''].join('\n'));
  }

  owe(frames, callback) {
    this.debts[frames].push(callback);
  }

  /** Destroys whoever has the seat, and spawns a new agent in it. Some squads share a variable, and a few command one another. */
  fill(seat) {
    const { dice } = this;
    const leaver = this.crowd[seat];
    const squad = Math.floor(seat / SQUAD_SIZE);
    const isSocial = squad % 32 === 0;
    if (this.seeds % this.waveSize === 0) this.wave = this.pickLightFamily();
    const family = isSocial ? dice.pick(this.families.social) : this.wave;
    const agent = (this.crowd[seat] = new Agent(this, family, this.nextSeed()));
    if (leaver) this.leavers.push(leaver);
    if (leaver?.tree?.state !== 'destroyed') leaver?.obey('destroy');
    const share = squad % 8 === 0 ? [(this.squads[squad] ??= new Blackboard([mood]))] : [];
    const group = isSocial ? `squad ${squad}` : 'crowd';
    if (this.isUpdating) this.counts.spawnedMidTick++;
    agent.moveIn(
      this.manager.spawn(dice.pick(family.definitions), agent, { share, group, variables: { squad: group } }),
    );
  }

  /** Every family has its turn, but the light ones more often, so that a full run takes minutes. */
  pickLightFamily() {
    const { dice, unsocial } = this;
    return unsocial[Math.floor((dice.between(0, 999) / 1000) ** 3 * unsocial.length)];
  }

  async playFrame() {
    this.frame++;
    const due = this.debts.shift();
    this.debts.push([]);
    for (const pay of due) pay();
    await flushPromises();

    this.isUpdating = true;
    this.manager.update(FRAME_SECONDS);
    for (const { solitude } of this.twins) solitude?.update(FRAME_SECONDS);
    this.isUpdating = false;

    this.tendTwins();
    this.tendCrowd();
    if (this.violation) throw this.violation;
  }

  tendTwins() {
    this.twins.forEach((twins, index) => {
      if (twins.tend()) return;
      this.leavers.push(...twins.agents);
      this.twins[index] = new Twins(this, twins.trial);
    });
  }

  tendCrowd() {
    const { crowd, dice, counts } = this;
    for (let seat = 0; seat < crowd.length; seat++) {
      crowd[seat].tend();
      const { state } = crowd[seat].tree;
      if (state === 'running') counts.running++;
      else if (state === 'destroyed') this.fill(seat);
    }
    this.dismissLeavers();
    for (let left = crowd.length / FRAMES_BETWEEN_TREE_RESTORES; dice.chance(left); left--) {
      const seat = dice.between(0, crowd.length - 1);
      if (crowd[seat].tree.state !== 'destroyed') crowd[seat] = restoreTree(this, crowd[seat]);
    }
  }

  dismissLeavers() {
    for (let leaver; (leaver = this.leavers.pop());) {
      if (!leaver.ledger.isDoomed) leaver.obey('destroy');
      leaver.audit();
    }
  }

  restoreAll() {
    restoreManager(this, this.manager);
    for (const twins of this.twins) twins.followRestore();
    this.crowd = this.crowd.map((agent) => agent.heir ?? agent);
    this.crowd.forEach(({ tree }, seat) => {
      if (tree.state === 'destroyed') return;
      // A board that a task has joined counts that one agent's semaphores, so newcomers must not share it.
      const squad = tree.squads.find((board) => !board.keys().includes(holders.name));
      if (squad) this.squads[Math.floor(seat / SQUAD_SIZE)] = squad;
    });
    this.counts.managersRestored++;
  }

  /** Destroys every tree, so that each run that is still open must end. */
  finish() {
    this.leavers.push(...this.crowd, ...this.twins.flatMap(({ agents }) => agents));
    for (const agent of this.leavers) agent.isCalm = true;
    this.dismissLeavers();
    if (this.manager.trees.length > 0) this.report(6, 'the manager kept a destroyed tree');
    if (this.violation) throw this.violation;
  }

  /** Restores the whole manager after each quarter but the last. */
  async play(frames, afterFrame = () => {}) {
    while (this.frame < frames) {
      await this.playFrame();
      await afterFrame();
      if (this.frame % Math.ceil(frames / 4) === 0 && this.frame < frames) this.restoreAll();
    }
    this.finish();
  }
}
