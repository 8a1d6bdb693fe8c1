import { Decorator } from '../../base-tasks/decorator';
import { isVariable } from '../../blackboard/variable';
import type { TaskStatus } from '../../common/status';
import { param } from '../../definition/param';
import { ARRIVE, HOLDINGS, type Arrival, type Holdings } from '../../definition/private-hooks';
import { builtIn, type TaskMeta } from '../../definition/task-class';
import { abortChildren } from '../../engine/life-cycle';
import { nodeOf, runnerOf } from '../../engine/link';
import { claimKeyOf, PLACE, readmit, release, request, serve, Turn, type Place } from '../../manager/claims';

/**
 * Runs its child only while its tree is one of at most `max` trees of the manager that hold a thing. When all places are
 * taken it fails, or sleeps in line until its turn. It fails if the thing is `null` or `undefined`.
 * It keeps the thing with which its child started until its run ends, however that happens. A tree's own claims share a place.
 */
export class Claim extends Decorator {
  static override readonly meta: TaskMeta = builtIn('claim');

  thing = param.required<unknown>();
  max = param(1, { type: 'count' });
  whenFull = param<'wait' | 'fail'>('wait', { choices: ['wait', 'fail'] });
  entity = param(false);
  /** @internal The thing of this run. */
  claimed: unknown = null;
  /** @internal A copy of `max`, since other trees read it and a variable's check must not throw into those. */
  places = 0;
  /** @internal */
  turn: number = Turn.None;
  /** @internal */
  declare [PLACE]: Place | null;

  /** @internal */
  constructor() {
    super();
    this[PLACE] = null;
  }

  override onUpdate(): TaskStatus {
    if (this.turn > 0 && this[PLACE]) {
      this.places = this.max.value;
      serve(this[PLACE].line);
    }
    if (!this[PLACE] || isOutdated(this)) {
      release(this);
      this.places = this.max.value;
      this.claimed = this.readThing();
      if (this.claimed !== null) request(this, this.whenFull.value === 'wait');
      if (this.turn < 0) return 'failure';
    }
    // A swap can put a running task below a claim that does not hold its thing.
    if (this.turn > 0) this.abortChild(0);
    // Nothing tells a waiter that its `max` has grown, so it stays awake if that is a variable.
    if (this.turn === Turn.Holding || !isVariable(this.taskInfo.spec.options.max)) this.allowSleep();
    return this.turn > 0 ? 'running' : this.runChild(0);
  }

  override onEnd(): void {
    release(this);
    this.claimed = null;
    this.places = 0;
  }

  /** A swap to a reloaded subclass drops this instance without an `onEnd`. Its successor claims the thing again. */
  override onDestroy(): void {
    release(this);
  }

  /** @internal */
  [HOLDINGS](holdings: Holdings): void {
    const { claimed } = this;
    if (claimed === null) return;
    const isEntity = this.entity.value || typeof claimed === 'object';
    this.claimed = isEntity ? holdings.entity(claimed) : holdings.ofVariable(this.taskInfo.spec.options.thing, claimed);
  }

  /** @internal Takes the saved place again. If that is gone, the child is aborted, and the next update asks afresh. */
  [ARRIVE](arrival: Arrival): void {
    if (this.turn < 0 || this[PLACE]) return;
    // A copy of a point is not what the other trees claim, so the original is looked for. A generated point needs none.
    if (arrival.isCopy(claimKeyOf(this.claimed))) {
      const current = this.readThing();
      if (!arrival.isCopy(current) && (arrival.isStray(this.claimed) || arrival.isSame(current, this.claimed))) {
        this.claimed = current;
      }
    }
    if ((this.claimed ?? null) === null || this.runId === 0) this.turn = Turn.None;
    else readmit(this);
    if (this.turn < 0) abortChildren(runnerOf(this), nodeOf(this), null);
    // A change of a variable does not wake a claim, so the restored one must not wake for that either.
    const isEdited = !isVariable(this.taskInfo.spec.options.thing) && isOutdated(this);
    if (this.turn < 0 || isEdited || (this.turn > 0 && this.places !== this.max.value)) this.wake();
  }

  /** @internal The thing as the claim's param gives it now, or null. */
  readThing(): unknown {
    const { thing, agent, context } = this;
    return (typeof thing.value === 'function' ? thing.value(agent, context) : thing.value) ?? null;
  }
}

/** Whether an edit has replaced a constant thing, or a wait has ended and the variable holds another thing by now. */
function isOutdated(claim: Claim): boolean {
  const { value } = claim.thing;
  if (Object.is(claimKeyOf(value), claimKeyOf(claim.claimed)) || typeof value === 'function') return false;
  return !isVariable(claim.taskInfo.spec.options.thing) || (claim.turn === Turn.Holding && !claim.isChildRunning(0));
}
