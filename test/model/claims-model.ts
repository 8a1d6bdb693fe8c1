/**
 * The rules of claims in docs/claims.md, written naively: one list of requests, oldest first, that is searched for every
 * answer. A thing is a name here, so two points at one place are plainly one thing. The state is data, and is copied to rewind.
 */
export class ClaimsModel {
  state = { workers: [], requests: [] };

  spawn(id, plan) {
    this.state.workers.push({ id, ...plan, wish: null, isStopped: false });
  }

  worker(id) {
    return this.state.workers.find((worker) => worker.id === id);
  }

  holdersOf(thing) {
    const ids = this.state.requests.filter((each) => each.thing === thing && each.holds).map(({ id }) => id);
    return ids.sort((a, b) => a - b);
  }

  /** Whether a worker that has no request would have to wait. */
  isTaken(thing, max) {
    const isAwaited = this.state.requests.some((each) => each.thing === thing && !each.holds);
    return isAwaited || this.holdersOf(thing).length >= max;
  }

  /** A released place goes straight to the first waiters, as far as their own `max` lets them in. */
  release(id) {
    const { requests } = this.state;
    const at = requests.findIndex((each) => each.id === id);
    if (at < 0) return;
    const [{ thing }] = requests.splice(at, 1);
    for (const waiter of requests.filter((each) => each.thing === thing && !each.holds)) {
      if (this.holdersOf(thing).length >= this.worker(waiter.id).max) break;
      waiter.holds = true;
    }
  }

  stop(id) {
    this.release(id);
    this.worker(id).isStopped = true;
  }

  restart(id) {
    this.release(id);
    this.worker(id).isStopped = false;
  }

  destroy(id) {
    this.release(id);
    this.state.workers = this.state.workers.filter((worker) => worker.id !== id);
  }

  /** Ticks each worker in spawn order. Returns the ids of those whose child ran. The children of those in `finishing` end. */
  update(finishing, candidates) {
    const working = [];
    for (const worker of this.state.workers.filter(({ isStopped }) => !isStopped)) {
      const { id, max } = worker;
      let request = this.state.requests.find((each) => each.id === id);
      if (!request && worker.picks) worker.wish = candidates.find((thing) => !this.isTaken(thing, max)) ?? null;
      // The variable is read again when a waiter's turn has come.
      if (request?.holds && !request.hasStarted && request.thing !== worker.wish) {
        this.release(id);
        request = undefined;
      }
      request ??= this.request(worker);
      if (!request?.holds) continue;
      request.hasStarted = true;
      working.push(id);
      if (finishing.includes(id)) this.release(id);
    }
    return working;
  }

  request({ id, wish, max, whenFull }) {
    const holds = !this.isTaken(wish, max);
    if (wish === null || (!holds && whenFull === 'fail')) return undefined;
    const request = { id, thing: wish, holds, hasStarted: false };
    this.state.requests.push(request);
    return request;
  }
}
