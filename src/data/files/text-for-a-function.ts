// Plain text where a function is asked for is nearly always a name or an expression without its marker.
import { isPlainObject } from '../../runtime/common/plain-data';
import { quote } from '../../runtime/common/text';
import type { JsonObject } from './format';
import type { ValueScope } from './value-scope';

const LIKE_AN_EXPRESSION = /[<>=!&|+*/%?(`]|\b(and|or|not)\s|\s-\s|^(agent|world|args|candidate)[.[]/;

/** Says which marker the text at `container[key]` needs, and gives a function to take its place. */
export function refuseText(container: JsonObject, key: string, { file, place, variables }: ValueScope): unknown {
  const text = container[key] as string;
  const isExpression = !file.load.registry.function(text) && (LIKE_AN_EXPRESSION.test(text) || variables?.has(text));
  const advice = `Write { "${isExpression ? '$expr' : '$fn'}": ${quote(text)} }.`;
  file.report(container, key, `${quote(key)} takes a function or an expression, not text. ${advice}`, place);
  return file.load.placeholders.functionFor(key);
}

/** Does that for the `when` and `where` of each transition. `read` is the value that was made of `written`, and is changed. */
export function refuseTextInTransitions(written: unknown, read: unknown, scope: ValueScope): void {
  if (!Array.isArray(written) || !Array.isArray(read)) return;
  written.forEach((transition, index) => {
    if (!isPlainObject(transition) || !isPlainObject(read[index])) return;
    for (const field of ['when', 'where']) {
      if (typeof transition[field] === 'string') read[index][field] = refuseText(transition, field, scope);
    }
  });
}
