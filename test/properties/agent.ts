import { Conditional } from 'ticktree';
import { randomFrom } from '../model/random';
import { Ledger, pathOf } from './ledger';

export const OVERHEARD = ['start', 'stop', 'restart'];

/** What the probes of one tree talk to. `script` decides their results, and `whims` when and how they misbehave. */
export class Agent {
  trace = [];
  debts = [];
  mood = 0;
  position = { x: 0, y: 0 };
  mischiefLeft = 0;

  constructor(world, name, seed, { mischief, keepsToItself = false }) {
    Object.assign(this, { world, name, mischief, keepsToItself });
    this.ledger = new Ledger(world.ids, world.executionsPerTick, (promise, what) =>
      world.report(promise, `${name}: ${what}`),
    );
    this.reseed(seed);
  }

  reseed(seed) {
    this.script = randomFrom(seed);
    this.whims = randomFrom(~seed);
  }

  note(what) {
    this.trace.push(what);
    this.world.log.push(`${this.name} ${what}`);
  }

  /** Has the ledger hear of these commands whoever gives them, since other trees' tasks do too. */
  adopt(tree) {
    if (this.tree) return;
    this.tree = tree;
    for (const name of OVERHEARD) {
      const give = tree[name].bind(tree);
      tree[name] = () => {
        this.record(name);
        give();
      };
    }
  }

  record(command) {
    this.note(`<- ${command}`);
    this.ledger.command(command);
  }

  witness(task, hook, argument) {
    // onAwake comes before spawn has returned the tree.
    this.adopt(task.tree);
    this.note(`${task.id}.${hook}(${typeof argument === 'function' ? '' : (argument ?? '')})`);
    this.ledger.hook(pathOf(task.id), hook, argument, {
      isConditional: task instanceof Conditional,
      state: task.tree.state,
    });
    if (hook === 'onStart' || hook === 'onUpdate') this.world.checkMayTick(this);
  }

  hear(listener) {
    this.note(listener);
    this.misbehave(listener);
  }

  /** The allowance stops hooks that set one another off from recursing for ever. */
  misbehave(hook, id = '') {
    if (this.mischiefLeft === 0 || !this.whims.chance(this.mischief)) return;
    this.mischiefLeft--;
    const elders = this.world.agents.length;
    try {
      this.world.meddle(this);
    } catch (error) {
      // An onChange listener's error goes to whoever set the variable, which need not be this tree.
      const haltsThisTree = hook !== 'onChange' && !this.world.catches(pathOf(id), hook);
      const culprit = this.world.agents.find((other) => other !== this && other.tree?.error === error);
      // Outside a frame, `spawn` throws the new tree's error at a listener as it would at the game.
      const isFromSpawn = hook === 'onAlarm' && !this.world.isUpdating && this.world.agents.indexOf(culprit) >= elders;
      if (culprit && haltsThisTree && !isFromSpawn)
        this.world.report(6, `${culprit.name}'s error also halts ${this.name}, in ${hook}`);
      this.ledger.command(haltsThisTree ? 'throw' : 'throw to a setter or a catcher');
      throw error;
    }
  }

  /** Keeps a callback for a later frame. `isCurrent()` tells whether the run that it belongs to is still going. */
  owe(callback, isCurrent) {
    this.debts.push({ callback, isCurrent, framesLeft: this.script.between(1, 3) });
  }

  payDebts(includingLate) {
    const due = this.debts.filter((debt) => --debt.framesLeft === 0);
    this.debts = this.debts.filter((debt) => debt.framesLeft > 0);
    for (const { callback, isCurrent } of due) if (includingLate || isCurrent()) callback();
  }
}
