import { Conditional, type AbortsOn } from '../../base-tasks/conditional';
import { mustBe } from '../../common/text';
import { param } from '../../definition/param';
import { builtIn, type TaskMeta, type Options } from '../../definition/task-class';

/** Succeeds with a `probability` from 0 to 1, drawn from the tree's random stream. It is never watched, so it aborts nothing. */
export class Chance extends Conditional {
  static override readonly meta: TaskMeta = builtIn('chance');
  static override readonly stateless = true;

  override abortsOn: AbortsOn = 'never';
  probability = param.required<number>({ type: 'number' });

  static override validate({ probability }: Options): string | undefined {
    const isOutside = typeof probability === 'number' && (probability < 0 || probability > 1);
    return isOutside ? mustBe('probability', 'from 0 to 1', probability) : undefined;
  }

  override onUpdate(): boolean {
    return this.random() < this.probability.value;
  }
}
