import { Decorator } from '../../base-tasks/decorator';
import type { Binding } from '../../blackboard/binding';
import { brandOf } from '../../common/brand';
import { describe } from '../../common/text';
import { param } from '../../definition/param';
import { MISTAKE } from '../../definition/private-hooks';
import { builtIn, type TaskMeta, type Options } from '../../definition/task-class';
import type { AnyDefinition } from '../../definition/tree-definition';

/** Stands for another definition, whose tasks are inlined below it. Conditional aborts cross it, and each use has its own state. */
export class Subtree extends Decorator {
  static override readonly meta: TaskMeta = builtIn('subtree');
  static override readonly stateless = true;

  definition = param.required<AnyDefinition>();
  bind = param<readonly Binding[]>([]);

  /** @internal */
  static [MISTAKE](options: Options): string | undefined {
    return bindMistake(options);
  }

  static override validate({ definition, bind }: Options): string | undefined {
    if (brandOf(definition) === 'definition') return bindProblem(bind);
    return `It takes a TreeDefinition, not ${describe(definition)}. A tree cannot contain itself.`;
  }
}

export function bindProblem(bind: unknown = []): string | undefined {
  const isSound = Array.isArray(bind) && bind.every((entry) => brandOf(entry) === 'binding');
  return isSound ? undefined : '"bind" takes an array of bind(key, value).';
}

/** The variables of a dynamic subtree are not known, so its bindings are only held to their own keys. */
export function bindMistake({ definition, bind = [] }: Options): string | undefined {
  const all = bind as readonly Binding[];
  const declared = (definition as Partial<AnyDefinition> | null)?.summary?.variables;
  return all.map((binding) => binding[MISTAKE]?.(all, declared)).find(Boolean);
}
