import { describe, quote } from '../../runtime/common/text';
import { checkTerm, type Slot } from '../expressions/check';
import { makeExpression } from '../expressions/make-expression';
import { parseExpression } from '../expressions/parse';
import { OPEN_SLOT, refusalOf, slotOf } from '../expressions/slots';
import { placeMessage, type ExpressionProblem } from '../expressions/syntax';
import type { JsonObject } from './format';
import { pathOf } from './place';
import type { ValueScope } from './value-scope';
import type { AnyFunction } from './registry-entries';

/** Reads `{ "$expr": text }`, and gives nothing if it is faulty. For one in a list or an object, `field` is its key. */
export function readExpression(data: JsonObject, scope: ValueScope, field: string | undefined): unknown {
  const { file, place, variables } = scope;
  const text = data.$expr;
  const refuse = (message: string): undefined => file.report(data, '$expr', message, place);
  if (typeof text !== 'string') return refuse(`"$expr" must be text, not ${describe(text)}.`);
  if (!variables) return refuse('Only "params" can hold an expression.');
  const slot = slotIn(scope, field);
  if (typeof slot === 'string') return refuse(slot);

  const { registry, keepsUnknown, placeholders } = file.load;
  const functions = keepsUnknown ? undefined : registry.functions.map(({ name }) => name);
  const { term, problem } = parseExpression(text);
  const problems: ExpressionProblem[] = term ? checkTerm(term, text, { ...slot, variables, functions }) : [problem];
  const { source } = file;
  for (const each of problems) {
    source.problems.push(source.problemAt(data, '$expr', placeMessage(text, each), pathOf(place), each.start));
  }
  if (!term || problems.length > 0) return undefined;

  const standIn = (name: string): AnyFunction => {
    const near = file.suggest(name, () => registry.functions.map((known) => known.name));
    const message = `The function ${quote(name)} is not registered, so it is kept as a placeholder.${near}`;
    file.warn(data, '$expr', message, place);
    return placeholders.functionFor(name);
  };
  return makeExpression(text, term, variables, (name) => registry.function(name)?.run ?? standIn(name));
}

/** Gives a message where no expression can stand. */
function slotIn({ holder }: ValueScope, field: string | undefined): Slot | string {
  if (!holder) return OPEN_SLOT;
  if (holder === 'bind')
    return '"bind" takes a constant or a variable. Set a variable with setVariable, and bind that.';
  return refusalOf(holder.task, holder.param, field !== undefined) ?? slotOf(holder.task, holder.param, field);
}
