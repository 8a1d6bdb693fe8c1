// What the form knows about an expression while it is typed. It runs the loader's own checks, on the file's data.
import { checkExpression, type Declaration, type ExpressionScope, type Slot } from '../../../data/expressions/check';
import { offersIn, pathsIn } from '../../../data/expressions/editing';
import type { ExpressionProblem } from '../../../data/expressions/syntax';
import { spellName } from '../../../data/expressions/tokens';
import type { JsonObject } from '../../../data/files/format';
import type { ParamType } from '../../../runtime/definition/param';
import { nameIn, namesIn } from '../document/json';
import { textIn } from '../document/task-facts';
import { tasksOf, type TreeDocument } from '../document/tree-document';
import { variablesOf } from '../document/variable-edits';
import type { Palette } from '../protocol';
import type { Offer } from './completion';
import { formOf, isUnset, jsonText, numberIn } from './values';

/** Where an expression is written. */
export interface Place {
  readonly document: TreeDocument;
  readonly palette: Palette;
  readonly asks?: Slot;
}

/** The first one. A function that is not registered is none, since the game may still add it. */
export function mistakeIn(text: string, place: Place): ExpressionProblem | undefined {
  return checkExpression(text, scopeOf(place))[0];
}

/** All that can be named there, and the paths that the tree's other expressions read from the agent and the world. */
export function offersFor(place: Place, typed: string): Offer[] {
  const { document, palette } = place;
  const variables = variablesOf(document);
  const details = new Map([
    ...Array.from(variables, ([name, { description, type, initial }]): [string, string] => [
      spellName(name),
      textIn(description) ?? textIn(type) ?? jsonText(initial).slice(0, 80),
    ]),
    ...palette.functions.map(({ name, meta }): [string, string] => [`${spellName(name)}(`, meta.description ?? '']),
  ]);
  const functions = palette.functions.map(({ name }) => name);
  const names = offersIn({ ...scopeOf(place), functions }).map(({ kind, text: name, description }): Offer => {
    const text = kind === 'function' ? `${name}(` : name;
    return { text, detail: description ?? details.get(text) ?? '' };
  });
  const texts = namesIn(
    tasksOf(document).map(({ fields }) => fields.params),
    '$expr',
  );
  const paths = texts
    // Or else a half-typed path would be offered as its own completion.
    .filter((text) => text !== typed)
    .flatMap((text) => pathsIn(text, variables))
    .filter((path) => path.every((step) => spellName(step) === step))
    .map((path) => path.join('.'));
  return [...names, ...Array.from(new Set(paths), (text) => ({ text, detail: 'Used in this tree.' }))];
}

/** An expression that gives the same as a constant or a variable, to start from. */
export function asExpression(value: unknown): unknown {
  const variable = nameIn(value, '$var');
  if (variable !== undefined) return { $expr: spellName(variable) };
  return ['number', 'boolean', 'string'].includes(typeof value) ? { $expr: JSON.stringify(value) } : undefined;
}

function scopeOf({ document, asks }: Place): ExpressionScope {
  const variables = new Map(Array.from(variablesOf(document), ([name, given]) => [name, declarationOf(given)]));
  return { ...asks, variables };
}

function declarationOf({ initial, type, choices }: JsonObject): Declaration {
  return {
    initial: standInFor(initial),
    type: textIn(type) as ParamType | undefined,
    choices: Array.isArray(choices) ? choices.map(standInFor) : undefined,
  };
}

/** A value of the sort that the data stands for. That of a factory's result is not known. */
function standInFor(data: unknown): unknown {
  return isUnset(data) || formOf(data) === 'function' ? undefined : (numberIn(data) ?? data);
}
