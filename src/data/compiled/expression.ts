// An expression that was compiled to a JavaScript function over the checks of terms.ts.
import type { Context } from '../../runtime/base-tasks/context';
import { makeComputed } from '../../runtime/blackboard/computed';
import type { VariableKey } from '../../runtime/blackboard/variable';
import { brandOf } from '../../runtime/common/brand';
import type { RunnerContext } from '../../runtime/engine/context';
import { isAskedAsTest } from '../expressions/entity-zero';
import { CALLS } from '../expressions/mark';
import { tellParts } from '../expressions/parts';

/**
 * Where a term is in the text, its role, and the terms in it. The role is its operator or its built-in function, or
 * `'input'` if an explanation shows its value.
 */
export type Outline = readonly [start: number, end: number, role?: string, ...inner: Outline[]];

/** A term, as far as messages and explanations need it. */
export interface Site {
  /** The whole expression. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly operator: string;
  readonly inner: readonly Site[];
  /** The first and the second of `inner`, where the term has so many. */
  readonly left: Site;
  readonly right: Site;
}

/** What the compiler found out about an expression. */
export interface Facts {
  readonly reads?: readonly VariableKey[];
  /** The game's functions that it calls, with their names. */
  readonly calls?: readonly (readonly [name: string, run: unknown])[];
  readonly isPolled?: boolean;
  /** It tells tracers nothing, since a pick's ranking already tells how each candidate did. */
  readonly isQuiet?: boolean;
  readonly outline: Outline;
}

/** `at` has each term in the order of the outline. `subject` is the candidate or the event's arguments. */
export type Code = (at: readonly Site[], agent: unknown, context: Context, subject: unknown) => unknown;

/** Stands for the entity id 0 on its way to a test, where it is true. */
export const ENTITY_ZERO = {};
/** The subject of an expression that is called with the agent and the context alone. */
export const NO_SUBJECT = {};

/** While an expression is worked out for tracers, the values of its terms so far. */
export let told: Map<Site, unknown> | undefined;

/** Makes the computed value of an expression. */
export function expression(text: string, facts: Facts, code: Code): unknown {
  const { reads = [], calls, isPolled = false, isQuiet } = facts;
  const at: Site[] = [];
  const place = ([start, end, operator = '', ...outlines]: Outline): Site => {
    const index = at.length++;
    const inner = outlines.map(place);
    return (at[index] = { text, start, end, operator, inner, left: inner[0], right: inner[1] });
  };
  const whole = place(facts.outline);
  const inputs = at.filter(({ operator }) => operator === 'input');

  // A function that it calls may evaluate another expression, or this same one.
  const telling = (tells: boolean, agent: unknown, context: Context, subject: unknown): unknown => {
    const outer = told;
    const values = (told = tells ? new Map() : undefined);
    try {
      const result = part(whole, code(at, agent, context, subject));
      if (values) tellParts(context, text, whole, inputs, values);
      return result;
    } finally {
      told = outer;
    }
  };
  const evaluate = (first: unknown, second: unknown, third: unknown): unknown => {
    const hasSubject = third !== undefined && brandOf(third) === 'context';
    const context = (hasSubject ? third : second) as Context & Partial<RunnerContext>;
    const agent = hasSubject ? second : first;
    const subject = hasSubject ? first : NO_SUBJECT;
    const tells = !isQuiet && !!context.runner?.tracers;
    const result = tells || told ? telling(tells, agent, context, subject) : code(at, agent, context, subject);
    return result === ENTITY_ZERO ? isAskedAsTest(evaluate, context) || 0 : result;
  };
  return makeComputed({ name: text, reads, isPolled, evaluate: Object.assign(evaluate, { [CALLS]: new Map(calls) }) });
}

/** Notes the value of a term for an explanation, and gives it back. */
export function part<Value>(site: Site, value: Value): Value {
  told?.set(site, plain(value));
  return value;
}

/** For a value that is not going to a test. */
export function plain(value: unknown): unknown {
  return value === ENTITY_ZERO ? 0 : value;
}
