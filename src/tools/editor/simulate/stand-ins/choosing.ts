import type { Consideration } from '../../../../runtime/catalogue/considerations';
import { isVariable } from '../../../../runtime/blackboard/variable';
import { placeholderFunctions } from '../../../../data/files/placeholders';
import type { TaskSpec } from '../../../../runtime/definition/task-spec';
import type { TaskControls } from '../inputs';

/** An expression is a function too, but it runs here as it does in the game. */
export function isGameFunction(value: unknown): value is (...args: never[]) => unknown {
  return typeof value === 'function' && !isVariable(value);
}

/** Whether a `pickBest` calls a function of the game's. If not, it can choose as it does there. */
export function callsGame({ options }: TaskSpec): boolean {
  const inputs = ((options.considerations ?? []) as Consideration[]).map(({ input }) => input);
  return [options.candidates, options.score, options.filter, ...inputs].some(isGameFunction);
}

/**
 * The considerations of a `utility`, with a number that the user sets for each input that would come from the game.
 * The ranges, curves and weights work as they do there.
 */
export function considerationsFor(considerations: readonly Consideration[], controls: TaskControls): Consideration[] {
  const roles = new Set<string>();
  return considerations.map((consideration, index) => {
    const { input } = consideration;
    if (isVariable(input)) return consideration;
    const name = consideration.name ?? (typeof input === 'string' ? input : placeholderFunctions.get(input)) ?? 'input';
    const role = roles.has(name) ? `${name} ${index + 1}` : name;
    roles.add(role);
    const score = controls.score(role);
    return { ...consideration, name, input: () => score.value };
  });
}
