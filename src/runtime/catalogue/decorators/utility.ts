import { Decorator } from '../../base-tasks/decorator';
import type { VariableKey } from '../../blackboard/variable';
import { param } from '../../definition/param';
import { VARIABLES } from '../../definition/private-hooks';
import { builtIn, type Options, type TaskMeta } from '../../definition/task-class';
import { considerationsProblem, latestUtility, VETO, weigh, type Consideration } from '../considerations';
import type { TreeFunction } from '../function-leaves';
import { variablesIn } from '../read-value';

/** Gives its child a score, for the utility selector above it: that of its function plus that of its considerations, or 0 after a veto. */
export class Utility extends Decorator {
  static override readonly meta: TaskMeta = builtIn('utility');
  static override readonly stateless = true;

  run = param<TreeFunction<unknown, number> | undefined>(undefined, { type: 'function' });
  considerations = param<readonly Consideration[] | undefined>(undefined);

  /** @internal */
  static [VARIABLES]({ considerations }: Options): VariableKey[] {
    return variablesIn(considerations);
  }

  static override validate({ run, considerations }: Options): string | undefined {
    return (run ?? considerations)
      ? considerationsProblem(considerations)
      : '"run" is required, or else "considerations".';
  }

  override getUtility(): number {
    const run = this.run.value;
    const considerations = this.considerations.value;
    const score = run ? run(this.agent, this.context) : 0;
    if (!considerations?.length) return score;
    const weighed = weigh(this, considerations, this.agent, false);
    latestUtility.isVetoed = weighed === VETO;
    return weighed === VETO ? 0 : score + weighed;
  }
}
