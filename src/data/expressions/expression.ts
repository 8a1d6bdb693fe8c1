import type { Computed } from '../../runtime/base-tasks/computed';
import type { Context } from '../../runtime/base-tasks/context';
import { isKey, type VariableKey } from '../../runtime/blackboard/variable';
import { requireKnownOptions } from '../../runtime/common/options';
import { describe } from '../../runtime/common/text';
import { refuseBareRegistry, requireRegistry, type TaskRegistry } from '../files/task-registry';
import { LoadError } from '../input/load-error';
import { checkTerm } from './check';
import { makeExpression } from './make-expression';
import { parseExpression } from './parse';
import { OPEN_SLOT } from './slots';
import { placeMessage } from './syntax';

/** A computed value that also fits where a function gets a candidate or an event's arguments before the agent. */
export type Expression<T> = Computed<T> & ((subject: unknown, agent: unknown, context: Context) => T);

/** The options of `expression`. */
export interface ExpressionOptions {
  /** Has the functions that the text may call by name. */
  registry?: TaskRegistry<never, never>;
}

/**
 * Makes a computed value from text, as `{ "$expr": text }` does in a file: `expression('ammo > 0', [ammo])`.
 * It goes wherever a variable can be read or a function is asked for an answer, and `saveTree` can write it.
 * `variables` are those that the text may name. A `LoadError` lists its mistakes.
 */
export function expression<T = unknown>(
  text: string,
  variables: readonly VariableKey[] = [],
  options: ExpressionOptions = {},
): Expression<T> {
  if (typeof text !== 'string') throw new TypeError(`expression: expected text, not ${describe(text)}.`);
  if (!Array.isArray(variables) || !variables.every(isKey)) {
    throw new TypeError('expression: the variables must be an array of keys made by variable().');
  }
  refuseBareRegistry('expression', options);
  requireKnownOptions('expression', options, ['registry']);
  const { registry } = options;
  if (registry !== undefined) requireRegistry('expression', registry);

  const declared = new Map<string, VariableKey>(variables.map((key) => [key.name, key]));
  const functions = registry?.functions.map(({ name }) => name) ?? [];
  const { term, problem } = parseExpression(text);
  const problems = term ? checkTerm(term, text, { ...OPEN_SLOT, variables: declared, functions }) : [problem];
  if (!term || problems.length > 0)
    throw new LoadError(problems.map((each) => ({ message: placeMessage(text, each) })));
  return makeExpression(text, term, declared, (name) => registry!.function(name)!.run) as Expression<T>;
}
