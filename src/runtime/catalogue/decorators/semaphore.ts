import { Decorator } from '../../base-tasks/decorator';
import type { Cell } from '../../blackboard/cell';
import type { TaskStatus } from '../../common/status';
import { mustBe } from '../../common/text';
import { param } from '../../definition/param';
import { ARRIVE, HOLDINGS, type Arrival, type Holdings } from '../../definition/private-hooks';
import { builtIn, type TaskMeta } from '../../definition/task-class';
import { commandWithin } from '../../engine/embedded-tree';
import { abortChildren } from '../../engine/life-cycle';
import { nodeOf, runnerOf } from '../../engine/link';
import { CROWD } from '../../manager/crowd';
import { countHolders, noteHolder } from './semaphore-holders';

/**
 * Runs its child only while it holds one of `max` places. The `holders` variable counts them, so its scope says who
 * competes: the branches of one tree, a squad, or all agents. When all are taken it waits or fails.
 * It gives its place back when its run ends, however that happens. If its tree is restored alone, or changes squads,
 * it takes a place again, or else aborts its child and finds all places taken.
 */
export class Semaphore extends Decorator {
  static override readonly meta: TaskMeta = builtIn('semaphore');

  holders = param.inOut<number>();
  max = param(1, { type: 'count' });
  whenFull = param<'wait' | 'fail'>('wait', { choices: ['wait', 'fail'] });
  /** @internal */
  isHolding = false;

  override onUpdate(): TaskStatus {
    if (!this.isHolding && !this.#takePlace()) return this.whenFull.value === 'wait' ? 'running' : 'failure';
    this.allowSleep();
    return this.runChild(0);
  }

  override onEnd(): void {
    if (!this.isHolding) return;
    this.isHolding = false;
    noteHolder(this);
    this.holders.value = Math.max(0, this.holders.value - 1);
  }

  /** @internal A param that is bound to a variable is that variable's cell. */
  [HOLDINGS](holdings: Holdings): void {
    if (this.isHolding) holdings.place(this.holders as object as Cell);
  }

  /** @internal */
  [ARRIVE](arrival: Arrival): void {
    if (!this.isHolding) return;
    if (arrival.isAlone) return this.#retakePlace();
    // A swap or a load has set the fields, which the index of holders does not see.
    this.tree.manager[CROWD].semaphores = null;
    const before = arrival.formerCells?.get('holders');
    if (!before) return;
    // Its place moves to the variable that now counts the holders.
    this.isHolding = false;
    if (before.hasValue) before.value = Math.max(0, (before.value as number) - 1);
    if (this.#takePlace()) return;
    this.wake();
    commandWithin(runnerOf(this), (runner) => this.isHolding || abortChildren(runner, nodeOf(this), null));
  }

  /** A tree that is restored alone comes without the variables that it shares, so its place may not be counted there. */
  #retakePlace(): void {
    const { holders, tree } = this;
    noteHolder(this);
    const count = holders.value ?? 0;
    const isOwn = tree.blackboard.cells.entries().some(([, cell]) => cell === (holders as object));
    if (isOwn || !Number.isInteger(count)) return;
    // A game that saves the count itself has counted this holder already.
    if (count >= countHolders(this, Semaphore) || this.#takePlace()) return;
    abortChildren(runnerOf(this), nodeOf(this), null);
    this.wake();
  }

  #takePlace(): boolean {
    const holders = this.holders.value ?? 0;
    if (!Number.isInteger(holders)) throw new TypeError(mustBe('holders', 'a count', holders));
    const isFree = (this.isHolding = holders < this.max.value);
    noteHolder(this);
    if (isFree) this.holders.value = holders + 1;
    return isFree;
  }
}
