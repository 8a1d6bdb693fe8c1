import { Service } from '../../base-tasks/service';
import type { Variable } from '../../blackboard/variable';
import { quote } from '../../common/text';
import { param } from '../../definition/param';
import { HOLDINGS, type Holdings } from '../../definition/private-hooks';
import { builtIn, type TaskMeta, type Options } from '../../definition/task-class';
import { addressedTrees, NO_TARGET } from '../actions/addressing';

/** Which way a value goes: `'in'` to the tree's variable, `'out'` of it, or from whichever side has changed. */
export type SyncDirection = 'in' | 'out' | 'both';

type Fields = Record<string, unknown>;

/**
 * A service that keeps a variable in step with a `property` of the agent (a method is called), or with an `other`
 * variable: a global, or that of the first other tree that `target`, `ownAgent` and `group` address.
 * With `'both'`, the property or the other variable wins at the start of a run, and when both have changed.
 * Unless the direction is `'in'`, it copies once more when it ends, so that the child's last write is not lost.
 */
export class Sync extends Service {
  static override readonly meta: TaskMeta = builtIn('sync');

  variable = param.inOut<unknown>();
  property = param('');
  other = param.inOut<unknown>(undefined);
  direction = param<SyncDirection>('in', { choices: ['in', 'out', 'both'] });
  target = param<unknown>(NO_TARGET);
  ownAgent = param(false);
  group = param<string | number | undefined>(undefined);
  private agreed: unknown = undefined;
  private hasAgreed = false;

  static override validate({ property, other, target, ownAgent, group }: Options): string | undefined {
    if (property && (target ?? group ?? ownAgent) !== undefined)
      return 'For another tree, give an "other" variable, not a "property".';
    return !property === !other ? 'Give it either a "property" or an "other" variable.' : undefined;
  }

  override onStart(): void {
    this.hasAgreed = false;
  }

  override onEnd(): void {
    if (this.hasAgreed && this.direction.value !== 'in') this.onService();
  }

  /** @internal */
  [HOLDINGS](holdings: Holdings): void {
    this.agreed = holdings.ofVariable(this.taskInfo.spec.options.variable, this.agreed);
  }

  override onService(): void {
    const property = this.property.value;
    const key = this.taskInfo.spec.options.other as Variable<unknown>;
    // The first other tree is one of the first two, so the size of the group does not matter.
    const trees = addressedTrees(this, 2);
    const board = trees ? trees.find((tree) => tree !== this.tree)?.blackboard : this.blackboard;
    if (!board) return;
    const agent = this.agent as Fields;
    if (property && !(property in Object(agent))) throw new TypeError(`The agent has no property ${quote(property)}.`);
    let far = property ? agent[property] : board.get(key);
    const isMethod = property !== '' && typeof far === 'function';
    const direction = this.direction.value;
    if (isMethod && direction !== 'in') throw new TypeError(`${quote(property)} is a method, so it can only be read.`);
    if (isMethod) far = (far as () => unknown).call(agent);

    const isOut = direction === 'both' ? this.hasAgreed && Object.is(far, this.agreed) : direction === 'out';
    const value = isOut ? this.variable.value : far;
    this.agreed = direction === 'both' ? value : undefined;
    this.hasAgreed = true;
    if (!isOut) this.variable.value = value;
    else if (!property) board.set(key, value);
    else if (!Object.is(far, value)) agent[property] = value;
  }
}
