/**
 * One tick of a wait, for libraries that have none on simulated time. Returns whether it is over.
 * The time left is a field of the agent, which is faster than any library's storage for nodes.
 */
export function countDown(agent, duration, elapsed) {
  agent.waitLeft = agent.waitLeft > 0 ? agent.waitLeft - elapsed : duration;
  return agent.waitLeft <= 0;
}
