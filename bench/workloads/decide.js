import { condition, instant, selector, sequence } from './nodes.js';

const BRANCHES = 5;

/** Folds an action into the agent's history, so that a missed, extra or reordered one changes the checksum. */
function act(agent, action) {
  // 30 bits stay a small integer in every engine, so the leaves allocate nothing.
  agent.history = (Math.imul(agent.history, 31) + action) & 0x3fffffff;
}

/** Scatters agents over the branches, so that the processor cannot predict one agent from the one before. */
function situationOf(id, tick) {
  const mixed = Math.imul(id + 1, 0x9e3779b1) ^ Math.imul(tick + 1, 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> 8) % BRANCHES;
}

export const decide = {
  description: 'a five-branch priority tree of 14 tasks, decided anew every tick',
  agents: 10_000,
  warmUpTicks: 20,
  ticks: 40,

  // prettier-ignore
  tree: selector(
    sequence(condition('isHurt', (agent) => agent.situation === 0), instant('flee', (agent) => act(agent, 1))),
    sequence(condition('isNear', (agent) => agent.situation === 1), instant('attack', (agent) => act(agent, 2))),
    sequence(condition('sees', (agent) => agent.situation === 2), instant('chase', (agent) => act(agent, 3))),
    sequence(condition('hears', (agent) => agent.situation === 3), instant('search', (agent) => act(agent, 4))),
    instant('patrol', (agent) => act(agent, 5)),
  ),

  createAgent: (id) => ({ id, situation: 0, history: 0 }),

  changeInputs(agents, tick) {
    for (const agent of agents) agent.situation = situationOf(agent.id, tick);
  },

  checksum: (agents) => agents.reduce((sum, agent) => (Math.imul(sum, 31) + agent.history) >>> 0, 0),
};
