/** A power of two, so that sums of frames are exact and every library ends a wait in the same tick. */
export const FRAME_SECONDS = 1 / 64;

/** Folds an action into the agent's history, so that a missed, extra or reordered one changes the checksum. */
export function act(agent, action) {
  // 30 bits stay a small integer in every engine, so the leaves allocate nothing.
  agent.history = (Math.imul(agent.history, 31) + action) & 0x3fffffff;
}

export function checksum(agents) {
  return agents.reduce((sum, agent) => (Math.imul(sum, 31) + agent.history) >>> 0, 0);
}

/** 24 mixed bits, so that the processor cannot predict one agent from the one before. */
export function scatter(id, tick) {
  const mixed = Math.imul(id + 1, 0x9e3779b1) ^ Math.imul(tick + 1, 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> 8;
}

export function createAgents(workload, count = workload.agents) {
  return Array.from({ length: count }, (_, id) => workload.createAgent(id));
}
