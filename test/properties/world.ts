import { BehaviorManager } from 'ticktree';
import { randomFrom } from '../model/random';
import { Agent, OVERHEARD } from './agent';
import { alarm, holders, mood } from './probes';
import { randomTree } from './random-tree';

const FRAME_SECONDS = 0.25;
const MOST_AGENTS = 8;
const MISCHIEF_PER_FRAME = 3;

export const COMMANDS = {
  start: (tree) => tree.start(),
  stop: (tree) => tree.stop(),
  restart: (tree) => tree.restart(),
  reset: (tree) => tree.reset(),
  pause: (tree) => tree.pause(),
  resume: (tree) => tree.resume(),
  enable: (tree) => (tree.enabled = true),
  disable: (tree) => (tree.enabled = false),
  destroy: (tree) => tree.destroy(),
  send: (tree) => tree.send(alarm),
  set: (tree) => tree.blackboard.set(mood, (tree.blackboard.get(mood) + 1) % 3),
  replan: (tree, { plans }) => {
    for (const { key, choices } of plans) {
      tree.blackboard.set(key, choices[(choices.indexOf(tree.blackboard.get(key)) + 1) % choices.length]);
    }
  },
};
const MISCHIEF = [...Object.keys(COMMANDS), 'stop', 'restart', 'restart', 'throw', 'throw', 'spawn'];

class Sabotage extends Error {}

function isSabotage(error) {
  if (error instanceof AggregateError) return error.errors.every(isSabotage);
  return error instanceof Sabotage || (error?.cause !== undefined && isSabotage(error.cause));
}

/** A manager with agents that share one random definition and meddle with each other from their hooks. */
export class World {
  agents = [];
  log = [];
  violations = [];
  newcomers = new Set();
  isUpdating = false;

  /** `luck` seeds the trees' own random streams, and nothing else. `allows` picks among the task makers. */
  constructor(seed, { deliversLateResults = true, luck = seed, allows } = {}) {
    const { chance, pick } = randomFrom(~seed);
    Object.assign(this, randomTree(seed, allows), { seed, luck, deliversLateResults });
    this.executionsPerTick = pick([1, 1, 2, 3]);
    this.mischief = pick([0.01, 0.04, 0.15, 0.4]);
    const onError = chance(0.5) ? (error) => this.accept(error) : undefined;
    const logger = (line) => this.log.push(`log ${line}`);
    this.manager = new BehaviorManager({ executionsPerTick: this.executionsPerTick, onError, logger, seed: luck });
  }

  report(promise, what) {
    this.log.push(`BROKEN: ${what}`);
    this.violations.push({ promise, what, position: this.log.length });
  }

  accept(error) {
    if (!isSabotage(error)) this.report(6, `an error that no hook threw: ${error?.cause?.stack ?? error?.stack}`);
  }

  /** Does what a game would do from outside any hook, where an error has nowhere further to go. */
  attempt(act) {
    try {
      act();
    } catch (error) {
      this.accept(error);
    }
  }

  /** Agents with the same `number` get the same streams, in any world of this seed. */
  spawn(number, temper = {}) {
    const seed = this.seed * 1000 + number;
    const agent = new Agent(this, `#${number}`, seed, { mischief: this.mischief, ...temper });
    agent.mischiefLeft = 1;
    this.agents.push(agent);
    if (this.isUpdating) this.newcomers.add(agent);
    const group = agent.keepsToItself ? 'loner' : 'crowd';
    // The others take their stream from the manager, where it depends on the order of spawning.
    const ownSeed = agent.keepsToItself ? this.luck : undefined;
    agent.adopt(this.manager.spawn(this.definition, agent, { seed: ownSeed, group, variables: { squad: group } }));
    if (agent.tree.state === 'destroyed') return agent;
    agent.tree.on(alarm, () => agent.hear('onAlarm'));
    agent.tree.blackboard.onChange(mood, () => agent.hear('onChange'));
    return agent;
  }

  checkMayTick(agent) {
    if (!this.isUpdating) this.report(6, `${agent.name} ran outside an update`);
    if (this.newcomers.has(agent)) this.report(6, `${agent.name} ran in the tick that spawned it`);
  }

  command(agent, name) {
    if (!agent.tree) return;
    if (!OVERHEARD.includes(name)) agent.record(name);
    COMMANDS[name](agent.tree, this);
  }

  meddle(agent) {
    const { whims, keepsToItself } = agent;
    const name = whims.pick(MISCHIEF);
    if (name === 'throw') {
      agent.note('throws');
      throw new Sabotage();
    }
    if (name === 'spawn') {
      if (!keepsToItself && this.agents.length < MOST_AGENTS) this.spawn(100 + this.agents.length);
      return;
    }
    const others = this.agents.filter((other) => !other.keepsToItself);
    this.command(keepsToItself || whims.chance(0.6) ? agent : whims.pick(others), name);
  }

  settle() {
    for (const { tree, ledger } of this.agents) {
      if (!tree) continue;
      ledger.settle(tree);
      const isHalted = ['idle', 'finished', 'error'].includes(tree.state);
      if (isHalted && tree.blackboard.get(holders) !== 0) this.report(1, 'a semaphore kept its place after its run');
    }
  }

  async play(frames) {
    for (let frame = 0; frame < frames; frame++) {
      this.log.push('-- between frames');
      for (const agent of this.agents) agent.mischiefLeft = MISCHIEF_PER_FRAME;
      for (const agent of [...this.agents]) this.attempt(() => this.prepare(agent));
      await flushPromises();
      this.settle();

      this.log.push('-- update');
      this.isUpdating = true;
      this.attempt(() => this.manager.update(FRAME_SECONDS));
      this.isUpdating = false;
      this.newcomers.clear();
      this.settle();
      for (const agent of this.agents) agent.note(`is ${agent.tree?.state}/${agent.tree?.status}`);
    }
  }

  prepare(agent) {
    agent.payDebts(this.deliversLateResults);
    if (!agent.mischief || !agent.tree) return;
    // Most mischief halts a tree, and a halted tree tests nothing.
    if (agent.tree.state !== 'running' && agent.whims.chance(0.7)) this.command(agent, 'start');
    else if (agent.whims.chance(0.1)) this.command(agent, agent.whims.pick(Object.keys(COMMANDS)));
  }

  destroyAll() {
    // A hook may spawn during this, and the loop then reaches the new agent too.
    for (const agent of this.agents) this.attempt(() => this.command(agent, 'destroy'));
    this.settle();
    if ([...this.manager.trees].length) this.report(6, 'the manager kept a destroyed tree');
  }
}

export async function flushPromises() {
  for (let hop = 0; hop < 5; hop++) await undefined;
}
