// Promises 4, 5 and 7 cannot be seen in one tree's hooks. Each is checked by two agents that must leave the same trace.
import { flag, mood, temper } from '../properties/probes';
import { Agent } from './agent';
import { restoreManager, restoreTree } from './restores';
import { mispredict } from './rewinds';

const LIFETIME = 120;

/** `begin` makes the agents, and `step` comes between frames. */
export const TRIALS = [
  {
    promise: 4,
    what: 'differs from a new tree after a reset or a stop',
    breed: 'predictable',
    begin: (twins) => [twins.spawn()],
    step(twins) {
      if (twins.age !== LIFETIME / 2) return;
      const [veteran] = twins.agents;
      const { definition } = veteran.tree;
      const { remembers } = twins.family.trees.get(definition);
      veteran.isCalm = true;
      twins.agents.push(twins.spawn({ isCalm: true }, definition));
      for (const agent of twins.agents) {
        agent.obey(remembers || twins.seed % 2 ? 'reset' : 'stop');
        const { blackboard } = agent.tree;
        for (const key of [mood, temper]) blackboard.set(key, 0);
        blackboard.set(flag, false);
        for (const { key, choices } of twins.family.plans) blackboard.set(key, choices[0]);
        agent.obey('start');
        agent.reseed(twins.seed);
      }
    },
  },
  {
    promise: 5,
    what: 'differs from its twin, which is alone in another manager',
    breed: 'private',
    begin(twins) {
      twins.solitude = twins.soak.newManager();
      return [twins.spawn(), twins.spawn({}, undefined, twins.solitude)];
    },
  },
  {
    promise: 7,
    what: 'differs from its twin, which gets no late results',
    breed: 'private',
    begin: (twins) => [twins.spawn(), twins.spawn({ hearsLateResults: false })],
  },
  {
    promise: 'of saving',
    what: 'differs from its twin, which is not restored',
    breed: 'savable',
    begin: (twins) => [twins.spawn(), twins.spawn()],
    step(twins) {
      if (twins.soak.dice.chance(0.05)) twins.agents[0] = restoreTree(twins.soak, twins.agents[0]);
    },
  },
  {
    promise: 'of rewinding',
    what: 'differs from its twin, which mispredicts and is rewound',
    breed: 'savable',
    begin(twins) {
      twins.solitude = twins.soak.newManager();
      return [twins.spawn(), twins.spawn({}, undefined, twins.solitude)];
    },
    step(twins) {
      if (twins.soak.dice.chance(0.3)) mispredict(twins.soak, twins.agents[1]);
    },
  },
];

export class Twins {
  age = 0;
  solitude = null;

  constructor(soak, trial) {
    this.soak = soak;
    this.trial = trial;
    this.family = soak.dice.pick(soak.families[trial.breed]);
    this.definition = soak.dice.pick(this.family.definitions);
    this.seed = soak.nextSeed();
    this.agents = trial.begin(this);
  }

  spawn(traits = {}, definition = this.definition, manager = this.soak.manager) {
    const agent = new Agent(this.soak, this.family, this.seed, { isTwin: true, ...traits });
    agent.moveIn(manager.spawn(definition, agent, { seed: this.seed }));
    return agent;
  }

  /** Returns false once the trial is over. */
  tend() {
    for (const agent of this.agents) agent.tend();
    const [first, second] = this.agents;
    if (second) {
      this.soak.counts.twinFrames++;
      const isAlike = first.tree.state === second.tree.state && first.tree.status === second.tree.status;
      if (!isAlike || first.trace !== second.trace) first.report(this.trial.promise, this.trial.what);
    }
    if (++this.age > LIFETIME || first.tree.state === 'destroyed') return false;
    this.trial.step?.(this);
    return true;
  }

  /** The crowd's manager has been restored, and work in flight starts again. It must for a lone twin too. */
  followRestore() {
    if (this.solitude) restoreManager(this.soak, this.solitude);
    this.agents = this.agents.map((agent) => agent.heir ?? agent);
  }
}
