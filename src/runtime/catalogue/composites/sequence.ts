import { Composite } from '../../base-tasks/composite';
import { builtIn, type TaskMeta } from '../../definition/task-class';

/**
 * Runs its children in order, resuming at the running one. Fails at the first failure; succeeds if all succeed.
 *
 * A composite that overrides no hook is run by `runInOrder`, in `../../engine/loops/in-order.ts`. That loop is the
 * whole rule, and `stopsOn` is all that it needs to know. For speed, the shipped build runs `walk`, in
 * `../../engine/short-cuts.ts`, in its place, with the same results.
 */
export class Sequence extends Composite {
  static override readonly meta: TaskMeta = builtIn('sequence');
  static override readonly stateless = true;
  static override readonly stopsOn = 'failure';
}
