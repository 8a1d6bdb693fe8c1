// The checks of ../properties/ledger.ts on integers, since a full run calls them a billion times.

// The integers of one slot.
const FLAGS = 0;
const OPEN_BELOW = 1;
const RUNS = 2;
const STARTS = 3;
const UPDATES = 4;
const WIDTH = 5;

const AWAKE = 1;
const OPEN = 2;
const ABORTED = 4;
const GENERATING = 8;
const CONDITIONAL = 16;

/** STARTS and UPDATES hold the frame above these bits, and the count within it below. */
const COUNT_BITS = 6;
const RUNAWAY = 50;

const HALTS = ['stop', 'restart', 'reset', 'destroy', 'throw'];
const STATE_AFTER = { stop: 'idle', reset: 'idle', restart: 'running', throw: 'error' };

const isRunning = [];

/** Follows one tree's hooks, and reports each that breaks promise 1, 2, 3 or 6. */
export class Ledger {
  commands = 0;
  latestCommand = '';
  halts = 0;
  isStopped = false;
  isDoomed = false;
  /** A swap may end a parent above a running child, and start one outside a tick. */
  isSwapping = false;
  /** An error has come since the tree was last seen running. */
  hasThrown = false;
  workedIn = -1;
  sitsOut = -1;

  constructor(agent) {
    this.agent = agent;
    this.soak = agent.soak;
    this.family = agent.family;
    this.parents = agent.family.parents;
    this.cells = new Int32Array(this.parents.length * WIDTH);
    if (this.soak.isUpdating) this.sitsOut = this.soak.frame;
  }

  /** A restored tree has the same runs open, and none of the instances. */
  inherit({ cells, isStopped }) {
    this.cells.set(cells);
    for (let at = FLAGS; at < cells.length; at += WIDTH) this.cells[at] &= OPEN;
    this.isStopped = isStopped;
  }

  report(promise, slot, what) {
    this.agent.report(promise, `${this.family.paths[slot] ?? 'the tree'} ${what}`);
  }

  get generators() {
    const at = (id) => this.family.slots.get(id) * WIDTH;
    return { add: (id) => (this.cells[at(id)] |= GENERATING), delete: (id) => (this.cells[at(id)] &= ~GENERATING) };
  }

  untilEndOf(id) {
    const { cells } = this;
    const at = this.family.slots.get(id) * WIDTH;
    const run = cells[at + RUNS];
    return () => cells[at + RUNS] === run;
  }

  untilHalt() {
    const { halts } = this;
    return () => this.halts === halts;
  }

  command(name) {
    this.commands++;
    this.latestCommand = name;
    if (HALTS.includes(name)) {
      this.halts++;
      this.hasThrown ||= name === 'throw';
      this.isStopped = true;
      if (this.workedIn === this.soak.frame) this.sitsOut = this.workedIn;
    }
    if (name === 'start' || name === 'restart') this.isStopped = false;
    if (name === 'destroy') this.isDoomed = true;
    if (name === 'swap') this.isSwapping = true;
  }

  awake(slot, isConditional) {
    if (this.cells[slot * WIDTH] & AWAKE) this.report(6, slot, 'was awoken twice');
    this.cells[slot * WIDTH] |= AWAKE | (isConditional ? CONDITIONAL : 0);
  }

  start(slot) {
    const { cells, parents } = this;
    if (!(cells[slot * WIDTH] & AWAKE)) this.report(6, slot, 'started before onAwake or after onDestroy');
    if (cells[slot * WIDTH] & OPEN) this.report(1, slot, 'started twice with no end in between');
    cells[slot * WIDTH] |= OPEN;
    for (let above = parents[slot]; above >= 0; above = parents[above]) {
      cells[above * WIDTH + OPEN_BELOW]++;
      if ((cells[above * WIDTH] & (AWAKE | OPEN)) === AWAKE && !this.isSwapping)
        this.report(2, slot, 'started under a task that is not running');
    }
    this.work(slot, STARTS, 0);
  }

  update(slot) {
    // A conditional is also asked as a watch, which is not a run.
    const flags = this.cells[slot * WIDTH];
    if (!(flags & (OPEN | CONDITIONAL))) this.report(1, slot, 'was updated outside a run');
    this.work(slot, UPDATES, flags & CONDITIONAL ? 1 : 0);
  }

  /** The function of a guard or a service is called once more than its task runs. */
  call(slot) {
    this.work(slot, UPDATES, 1);
  }

  abort(slot) {
    if ((this.cells[slot * WIDTH] & (OPEN | ABORTED)) !== OPEN)
      this.report(1, slot, 'was aborted outside a run, or twice');
    this.cells[slot * WIDTH] |= ABORTED;
  }

  end(slot, status) {
    const { cells, parents } = this;
    const at = slot * WIDTH;
    if ((cells[at] & (OPEN | ABORTED)) !== (status === 'inactive' ? OPEN | ABORTED : OPEN))
      this.report(1, slot, `got onEnd(${status}), which does not match its onStart and onAbort`);
    if (cells[at + OPEN_BELOW] > 0 && !this.isSwapping) this.report(2, slot, 'ended above a running task');
    cells[at] &= ~(OPEN | ABORTED);
    cells[at + RUNS]++;
    for (let above = parents[slot]; above >= 0; above = parents[above]) cells[above * WIDTH + OPEN_BELOW]--;
  }

  destroy(slot) {
    if ((this.cells[slot * WIDTH] & (AWAKE | OPEN)) !== AWAKE)
      this.report(6, slot, 'got onDestroy in a run, or without onAwake');
    this.cells[slot * WIDTH] = 0;
  }

  work(slot, counter, allowance) {
    const { cells, soak } = this;
    const { frame } = soak;
    const at = slot * WIDTH + counter;
    const floor = frame << COUNT_BITS;
    const count = (cells[at] = Math.max(cells[at], floor) + 1) - floor;
    if (count > (this.isSwapping ? RUNAWAY : soak.executionsPerTick + allowance)) {
      this.report(3, slot, `ran ${count} times in one tick`);
      // A tick that never ends would hang the run instead of failing it.
      throw new Error('over budget');
    }
    if (this.isSwapping) return;
    if (this.isStopped || this.isDoomed || this.sitsOut === frame || !soak.isUpdating)
      this.report(6, slot, 'ran after a halt, outside an update, or in the frame that spawned it');
    if (this.workedIn === frame) return;
    this.workedIn = frame;
    if (this.agent.tree.state !== 'running') this.report(6, slot, `ran in a tree that is ${this.agent.tree.state}`);
  }

  /** Holds the hooks against `statusOf` and the state, between ticks. Returns a digest of what is running. */
  audit(tree) {
    const { cells, parents } = this;
    const { state } = tree;
    const { ids } = this.family.trees.get(tree.definition);
    let digest = 0;
    // A parent's slot comes before its children's.
    for (let slot = 0; slot < parents.length; slot++) {
      const flags = cells[slot * WIDTH];
      const mayRun = slot === 0 ? state === 'running' || state === 'paused' : isRunning[parents[slot]];
      const isKnown = ids[slot] !== undefined && state !== 'destroyed';
      const runs = (isRunning[slot] = isKnown ? tree.statusOf(ids[slot]) === 'running' : mayRun);
      if (isKnown && runs) digest = (Math.imul(digest, 31) + slot + 1) | 0;
      if ((runs || flags & OPEN) && !mayRun) this.report(2, slot, 'is running, and its parent or its tree is not');
      if (isKnown && flags & AWAKE && runs !== Boolean(flags & OPEN))
        this.report(1, slot, 'has a status that does not match its hooks');
      if (flags & GENERATING && !runs) this.report(1, slot, 'left its generator open');
      if (flags & AWAKE && this.isDoomed) this.report(6, slot, 'missed its onDestroy');
    }

    // Several commands can nest, and then no single state is the right one.
    const expected = this.isDoomed ? 'destroyed' : this.commands === 1 && STATE_AFTER[this.latestCommand];
    const hasFinishedSince = expected === 'running' && state === 'finished';
    if (expected && state !== expected && !hasFinishedSince) this.report(6, -1, `is ${state}, not ${expected}`);
    // A swap starts a tree that an error has halted.
    if (this.isSwapping && this.hasThrown && state === 'running') this.isStopped = false;
    if (state === 'running') this.hasThrown = false;
    this.commands = 0;
    this.isSwapping = false;
    return digest;
  }
}
