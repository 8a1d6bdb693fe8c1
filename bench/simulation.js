import { checksum, createAgents, FRAME_SECONDS } from './workloads/agents.js';
import { workloads } from './workloads/index.js';

/** One crowd going through one workload. `setUp(agents)` returns what a library's adapter does. */
export class Simulation {
  ticks = 0;

  constructor(workload, setUp, agentCount = workload.agents) {
    this.workload = workload;
    this.agents = createAgents(workload, agentCount);
    this.crowd = setUp(this.agents);
    for (const { id } of this.agents) {
      for (const seconds of workload.headStart?.(id) ?? []) this.crowd.tickOne(id, seconds);
    }
  }

  /** `contender` is a library, or a version of the mixed scene. Only its own code is loaded. */
  static async load(name, contender, agentCount) {
    if (name === 'mixed') {
      const { mixed } = await import('./mixed/scene.js');
      return new Simulation(mixed, mixed.versions[contender], agentCount);
    }
    const { setUp } = await import(`./libraries/${contender}.js`);
    return new Simulation(workloads[name], (agents) => setUp(workloads[name].tree, agents), agentCount);
  }

  /** Reads no clock, since that allocates. */
  advance(ticks) {
    for (let i = 0; i < ticks; i++) {
      this.workload.changeInputs?.(this.agents, this.ticks++);
      this.crowd.tickAll(FRAME_SECONDS);
    }
  }

  /** Ticks for `ms`, and returns the ms per tick: a mean, because a game pays for collecting garbage too. */
  time(ms, leastTicks = 1) {
    const deadline = performance.now() + ms;
    let elapsed = 0;
    let ticks = 0;
    for (; ticks < leastTicks || performance.now() < deadline; ticks++) {
      this.workload.changeInputs?.(this.agents, this.ticks++);
      const start = performance.now();
      this.crowd.tickAll(FRAME_SECONDS);
      elapsed += performance.now() - start;
    }
    return elapsed / ticks;
  }

  checksum() {
    return checksum(this.agents);
  }
}
