import { printable } from '../../runtime/common/text';
import type { Traces } from '../../runtime/engine/program/traces';
import { clipExpression, showValue } from '../view/shown-value';

const MOST_INPUTS = 8;

/** Such as "health / maxHealth < 0.3 is false: health is 80 and maxHealth is 100." */
export function partsSentence({ clause, inputs }: Traces['parts']): string {
  const told = inputs.slice(0, MOST_INPUTS).map(inWords);
  if (inputs.length > MOST_INPUTS) told.push(`${inputs.length - MOST_INPUTS} more`);
  const last = told.pop();
  if (last === undefined) return `${inWords(clause)}.`;
  return `${inWords(clause)}: ${told.length > 0 ? `${told.join(', ')} and ` : ''}${last}.`;
}

function inWords([text, value]: readonly [string, unknown]): string {
  const rounded = typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(6)) : value;
  return printable(
    `${clipExpression(text)} is ${value === null || value === undefined ? 'unset' : showValue(rounded, 1)}`,
  );
}
