import type { Input } from '../../base-tasks/computed';
import { isVariable } from '../../blackboard/variable';
import { describe } from '../../common/text';
import { param } from '../../definition/param';
import { builtIn, type TaskMeta, type Options } from '../../definition/task-class';
import type { TaskSpec } from '../../definition/task-spec';
import { readValue } from '../read-value';
import { Ordered } from './ordered';

/**
 * Draws one child at each start, and ends with its result. `weights` has a number or a variable for each child,
 * disabled ones included; without it all are equally likely. A weight of 0 is never drawn, and if all are 0 it fails.
 */
export class WeightedSelector extends Ordered {
  static override readonly meta: TaskMeta = builtIn('weightedSelector');

  weights = param<readonly Input<number, never, never>[] | undefined>(undefined);

  static override validate({ weights }: Options, children: readonly TaskSpec[]): string | undefined {
    if (weights === undefined || isVariable(weights)) return undefined;
    const isSound = Array.isArray(weights) && weights.every((weight) => isVariable(weight) || isWeight(weight));
    return isSound && weights.length === children.length ? undefined : NEEDED;
  }

  protected override arrange(order: number[]): void {
    const weights = this.weights.value;
    if (weights && weights.length !== this.taskInfo.spec.children.length) throw new RangeError(NEEDED);
    let total = 0;
    for (const index of order) total += weightOf(this, index);
    let left = this.random() * total;
    let drawn = 0;
    for (let index = 0; index < order.length && left >= 0; index++) {
      const weight = weightOf(this, index);
      if (weight > 0) drawn = index;
      left -= weight;
    }
    order[0] = drawn;
    order.length = total > 0 ? 1 : 0;
  }
}

function weightOf(selector: WeightedSelector, index: number): number {
  const weights = selector.weights.value;
  const weight = weights ? readValue(selector, weights[selector.childInfo(index).place]) : 1;
  if (!isWeight(weight)) throw new RangeError(`${NEEDED} One is ${describe(weight)}.`);
  return weight;
}

const NEEDED = '"weights" needs a finite number, 0 or more, for each child.';

function isWeight(weight: unknown): boolean {
  return Number.isFinite(weight) && (weight as number) >= 0;
}
