/** An id without the prefixes that inlined subtrees give it. */
export const pathOf = (id) => id.slice(id.lastIndexOf('/') + 1);
const isBelow = (id, ancestor) => id.startsWith(`${ancestor}.`);
const HALTS = ['stop', 'restart', 'reset', 'destroy', 'throw'];
const STARTS = ['start', 'restart', 'enable'];
const STATE_AFTER = { stop: 'idle', reset: 'idle', restart: 'running', throw: 'error' };

/** Follows one tree's hooks, and calls `report(promise, what)` for each that breaks promise 1, 2, 3 or 6. */
export class Ledger {
  /** The current run of each running probe, by id. */
  runs = new Map();
  generators = new Set();
  awoken = new Set();
  destroyed = new Set();
  workThisFrame = new Map();
  commandsThisFrame = [];
  halts = 0;
  isStopped = false;
  isDoomed = false;
  sitsOutFrame = false;

  constructor(ids, executionsPerTick, report) {
    this.ids = ids;
    this.paths = new Set(ids.map(pathOf));
    this.executionsPerTick = executionsPerTick;
    this.report = report;
  }

  /** A function that tells whether the task's present run is still going. */
  untilEndOf(id) {
    const run = this.runs.get(pathOf(id));
    return () => this.runs.get(pathOf(id)) === run;
  }

  /** A function that tells whether the tree has gone on without a halt. */
  untilHalt() {
    const { halts } = this;
    return () => this.halts === halts;
  }

  command(name) {
    this.commandsThisFrame.push(name);
    if (HALTS.includes(name)) {
      this.halts++;
      this.isStopped = true;
      // A tree that has worked in this frame is in its tick or past it.
      if (this.workThisFrame.size) this.sitsOutFrame = true;
    }
    if (STARTS.includes(name)) this.isStopped = false;
    if (name === 'destroy') this.isDoomed = true;
  }

  hook(id, hook, argument, { isConditional, state }) {
    if (this.destroyed.has(id)) this.report(6, `${id} got ${hook} after onDestroy`);
    if (hook === 'onAwake') this.awake(id);
    else if (hook === 'onStart') this.start(id);
    else if (hook === 'onAbort') this.abort(id);
    else if (hook === 'onEnd') this.end(id, argument);
    else if (hook === 'onDestroy') this.destroy(id);
    // A conditional is also asked as a watch, which is not a run.
    else if (hook === 'onUpdate' && !isConditional && !this.runs.has(id)) this.report(1, `${id} updated outside a run`);

    if (['onStart', 'onUpdate', 'onExecute', 'function'].includes(hook)) this.work(id, hook, isConditional, state);
  }

  awake(id) {
    if (this.awoken.has(id)) this.report(6, `${id} was awoken twice`);
    this.awoken.add(id);
  }

  start(id) {
    if (!this.awoken.has(id)) this.report(6, `${id} started before onAwake`);
    if (this.runs.has(id)) this.report(1, `${id} started twice with no end in between`);
    const stopped = [...this.awoken].find((other) => isBelow(id, other) && !this.runs.has(other));
    if (stopped) this.report(2, `${id} started under ${stopped}, which is not running`);
    this.runs.set(id, { aborted: false });
  }

  abort(id) {
    const run = this.runs.get(id);
    if (!run || run.aborted) this.report(1, `${id} was aborted outside a run, or twice`);
    else run.aborted = true;
  }

  end(id, status) {
    const run = this.runs.get(id);
    if (!run) this.report(1, `${id} ended without a start`);
    else if (run.aborted !== (status === 'inactive')) this.report(1, `${id}: onAbort does not match onEnd(${status})`);
    const orphan = [...this.runs.keys()].find((other) => isBelow(other, id));
    if (orphan) this.report(2, `${id} ended while ${orphan} was running`);
    this.runs.delete(id);
  }

  destroy(id) {
    if (!this.awoken.has(id)) this.report(6, `${id} got onDestroy without onAwake`);
    if (!this.paths.has(id)) {
      // A dynamic subtree destroys its tasks when it changes definition, and may make new ones with the same ids.
      if (this.runs.has(id)) this.report(6, `${id} got onDestroy while it was running`);
      this.awoken.delete(id);
      return;
    }
    if (this.runs.size) this.report(6, `${id} got onDestroy while tasks were running`);
    this.destroyed.add(id);
  }

  work(id, hook, isConditional, state) {
    if (state !== 'running') this.report(6, `${id} got ${hook} in a tree that is ${state}`);
    if (this.isStopped || this.isDoomed || this.sitsOutFrame) this.report(6, `${id} got ${hook} after a halt`);
    const key = `${id} ${hook}`;
    const count = (this.workThisFrame.get(key) ?? 0) + 1;
    this.workThisFrame.set(key, count);
    const checks = hook === 'function' || (hook === 'onUpdate' && isConditional) ? 1 : 0;
    if (count <= this.executionsPerTick + checks) return;
    this.report(3, `${id} got ${hook} ${count} times in one tick`);
    // Without this, a tick that never ends would hang the test instead of failing it.
    throw new Error('over budget');
  }

  /** The task itself, or the dynamic subtree that hides it from `statusOf`. */
  nearestKnown(id) {
    return this.paths.has(id) ? id : this.nearestKnown(id.slice(0, id.lastIndexOf('.')));
  }

  /** Checks the tree while none of its hooks is being called. */
  settle(tree) {
    const { state } = tree;
    const running = state === 'destroyed' ? [] : this.ids.filter((id) => tree.statusOf(id) === 'running').map(pathOf);
    for (const id of running) {
      const parent = id.split('.').slice(0, -1).join('.');
      if (parent !== '' && !running.includes(parent)) this.report(2, `${id} is running and ${parent} is not`);
    }
    for (const id of this.awoken) {
      if (this.paths.has(id) && this.runs.has(id) !== running.includes(id))
        this.report(1, `statusOf(${id}) does not match its hooks`);
    }
    for (const id of this.runs.keys()) {
      if (!running.includes(this.nearestKnown(id))) this.report(2, `${id} is running in a subtree that is not`);
    }
    for (const id of this.generators) {
      if (!running.includes(this.nearestKnown(id))) this.report(1, `the generator of ${id} was never closed`);
    }
    if (running.length && state !== 'running' && state !== 'paused')
      this.report(2, `${running} run in a ${state} tree`);

    // Several commands in one frame can nest, and then no single state is the right one.
    const onlyCommand = this.commandsThisFrame.length === 1 ? this.commandsThisFrame[0] : undefined;
    const expected = this.isDoomed ? 'destroyed' : STATE_AFTER[onlyCommand];
    const hasFinishedSince = expected === 'running' && state === 'finished';
    if (expected && state !== expected && !hasFinishedSince) this.report(6, `the tree is ${state}, not ${expected}`);
    if (this.isDoomed && this.destroyed.size !== this.awoken.size) this.report(6, 'a task missed its onDestroy');

    this.workThisFrame.clear();
    this.commandsThisFrame = [];
    this.sitsOutFrame = false;
  }
}
