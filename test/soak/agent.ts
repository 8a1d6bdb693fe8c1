import { Conditional } from 'ticktree';
import { randomFrom } from '../model/random';
import { OVERHEARD } from '../properties/agent';
import { alarm, holders, mood } from '../properties/probes';
import { COMMANDS } from '../properties/world';
import { newBody } from './family';
import { Ledger } from './ledger';

const ERRANDS = ['send', 'send', 'set', 'replan', 'swap'];
const MISCHIEF = [...Object.keys(COMMANDS), 'restart', 'swap', 'throw', 'throw', 'spawn'];
const LONGEST_FUSE = 1500;
const AUDIT_FRAMES = 64;

export class Sabotage extends Error {}

/** What the probes of one tree talk to. `script` decides their results, and `whims` when and how they misbehave. */
export class Agent {
  /** A digest of every hook so far, which twins compare. */
  trace = 0;
  heardIn = -1;
  /** The hooks left before the next mischief. */
  fuse = 0;
  isCalm = false;
  isTwin = false;
  hearsLateResults = true;
  tree = null;
  /** Who goes on in its place after a restore. */
  heir = null;

  constructor(soak, family, seed, traits = {}) {
    this.soak = soak;
    this.slots = family.slots;
    this.family = family;
    this.ledger = new Ledger(this);
    this.reseed(seed);
    Object.assign(this, traits);
  }

  reseed(seed) {
    this.seed = seed;
    this.script = randomFrom(seed);
    this.whims = randomFrom(~seed);
    this.fuse = this.whims.between(1, LONGEST_FUSE);
    this.trace = 0;
    Object.assign(this, newBody());
  }

  /** Hands the dice to a new agent, so that this one's clean-up cannot use them up. */
  bequeath() {
    const { script, whims, fuse, trace, mood, isCalm, isTwin, hearsLateResults } = this;
    const body = { mood, position: { ...this.position }, forward: { ...this.forward } };
    const traits = { script, whims, fuse, trace, isCalm, isTwin, hearsLateResults, ...body };
    this.heir = new Agent(this.soak, this.family, this.seed, traits);
    this.heir.ledger.inherit(this.ledger);
    this.ledger.command('destroy');
    this.script = randomFrom(0);
    this.isCalm = true;
    return this.heir;
  }

  report(promise, what) {
    this.soak.report(promise, what, this);
  }

  /** Has the ledger hear of these commands whoever gives them, since other trees' tasks do too. */
  adopt(tree) {
    if (this.tree) return;
    this.tree = tree;
    for (const name of OVERHEARD) {
      const give = tree[name];
      tree[name] = () => {
        this.ledger.command(name);
        give.call(tree);
      };
    }
  }

  /** Takes the tree that `spawn` or a restore has returned. */
  moveIn(tree) {
    this.adopt(tree);
    if (tree.state === 'destroyed') return;
    tree.on(alarm, () => this.misbehave('onAlarm'));
    tree.blackboard.onChange(mood, () => this.misbehave('onChange'));
  }

  witness(task, hook, argument) {
    const { ledger, soak } = this;
    const slot = this.slots.get(task.id);
    soak.counts.hooks++;
    if (this.heardIn !== soak.frame && soak.isUpdating) {
      this.heardIn = soak.frame;
      if (!this.isTwin) soak.counts.atWork++;
    }
    if (hook === 'onStart') ledger.start(slot);
    else if (hook === 'onUpdate') ledger.update(slot);
    else if (hook === 'onEnd') ledger.end(slot, argument);
    else if (hook === 'function') ledger.call(slot);
    else if (hook === 'onExecute') ledger.update(slot);
    else if (hook === 'onAbort') ledger.abort(slot);
    else if (hook === 'listener') soak.counts.heardByTasks++;
    else if (hook === 'onDestroy') return ledger.destroy(slot);
    else if (hook === 'onAwake') {
      this.adopt(task.tree);
      return ledger.awake(slot, task instanceof Conditional);
    }
    const detail = typeof argument === 'string' ? argument.charCodeAt(0) : typeof argument === 'number' ? argument : 0;
    this.trace = (Math.imul(this.trace, 1000003) + (slot << 16) + (hook.length << 8) + detail) | 0;
  }

  misbehave(hook) {
    if (this.isCalm || this.soak.isRestoring || --this.fuse > 0) return;
    const { whims, soak } = this;
    // A short fuse lands the next mischief in the hooks that this one sets off.
    this.fuse = whims.between(1, whims.chance(0.3) ? 4 : LONGEST_FUSE);
    const name = whims.pick(MISCHIEF);
    if (name === 'throw') {
      // An onChange listener's error goes to whoever set the variable.
      if (hook === 'onChange') return;
      // The ledger takes each of these for a halt. Below a `catchError` it is the throwers that throw.
      for (const { kinds } of this.family.trees.values()) if (kinds.has('catchError')) return;
      soak.counts.throws++;
      this.ledger.command('throw');
      throw Object.assign(new Sabotage(), { agent: this });
    }
    if (name !== 'spawn') (this.isTwin || whims.chance(0.6) ? this : whims.pick(soak.crowd)).obey(name);
    else if (!this.isTwin) soak.fill(whims.between(0, soak.crowd.length - 1));
  }

  obey(name) {
    const { tree, soak, family } = this;
    if (!tree) return;
    if (!OVERHEARD.includes(name)) this.ledger.command(name);
    if (soak.isUpdating) soak.counts.commandsMidTick++;
    if (soak.isUpdating && name === 'destroy') soak.counts.destroyedMidTick++;
    if (name !== 'swap') return COMMANDS[name](tree, family);
    const next = this.whims.pick(family.definitions);
    soak.counts.swaps++;
    if (next === family.patches.get(tree.definition)) soak.counts.hotReloads++;
    tree.swap(next);
  }

  owe(callback, isCurrent) {
    this.soak.owe(this.script.between(1, 3), () => {
      const isLate = !isCurrent();
      if (isLate && !this.hearsLateResults) return;
      if (isLate) this.soak.counts.lateResults++;
      callback();
    });
  }

  audit() {
    const { tree } = this;
    this.trace ^= this.ledger.audit(tree);
    if (tree.state !== 'destroyed' && tree.blackboard.get('damage') !== this.family.trees.get(tree.definition).damage)
      this.report('of tuning', 'its damage is not that of its definition');
    const isHalted = tree.state === 'idle' || tree.state === 'finished' || tree.state === 'error';
    if (isHalted && tree.blackboard.get(holders) !== 0) this.report(1, 'a semaphore kept its place after its run');
  }

  /** What the game does between frames. It audits a tree after each command, and otherwise now and then. */
  tend() {
    const { tree, ledger, whims } = this;
    const isTurn = (this.seed + this.soak.frame) % AUDIT_FRAMES === 0;
    if (isTurn || ledger.commands > 0) this.audit();
    if (tree.state === 'destroyed') return;
    // A halted tree tests nothing.
    if (tree.state !== 'running' && whims.chance(0.7)) this.obey('start');
    else if (isTurn && !this.isCalm && whims.chance(0.5)) this.obey(whims.pick(ERRANDS));
    if (ledger.commands > 0) this.audit();
  }
}
