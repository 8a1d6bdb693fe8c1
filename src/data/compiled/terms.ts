// What the code of a compiled expression calls for each term. Each operator has a function to itself, which a bundler
// drops if no tree uses it. An engine puts a fraction on the heap to pass it to a function that it has not inlined, and
// inlines only so much. So the way of a number is kept short: hence `x !== x` for NaN, and the rare cases apart.
import type { Context } from '../../runtime/base-tasks/context';
import type { Readable } from '../../runtime/blackboard/variable';
import { distanceTo } from '../../spatial/places';
import { holdsEntities } from '../expressions/entity-zero';
import {
  answerOf,
  orderOthers,
  refuseFunction,
  refuseNaN,
  refuseSubject,
  requireIndex,
  requireNumber,
  requireProperty,
} from '../expressions/faults';
import { isUnset } from '../expressions/register';
import { ENTITY_ZERO, NO_SUBJECT, part, told, type Site } from './expression';

type Result = number | undefined;

/** For a value that comes from outside, such as a variable's. */
export function input(at: Site, value: unknown): unknown {
  if (value !== value || told) vetInput(at, value);
  return value;
}

function vetInput(at: Site, value: unknown): void {
  if (Number.isNaN(value)) refuseNaN(at.text, at);
  part(at, value);
}

/** For a variable that may hold an entity, and whose value may go to a test. */
export function entity(at: Site, key: Readable<unknown>, context: Context): unknown {
  const value = input(at, context.get(key));
  return value === 0 && holdsEntities(key, context) ? ENTITY_ZERO : value;
}

/** For `candidate` and `args`. */
export function subject(at: Site, value: unknown): unknown {
  return value === NO_SUBJECT ? refuseSubject(at.text, at) : input(at, value);
}

/** For `holder.key`, where the holder is set. The expression's own code reads `value`, so that an engine learns each property by itself. */
export function member(at: Site, holder: unknown, key: string | number, value: unknown, mayLack?: boolean): unknown {
  if (value !== value || value === undefined || typeof value === 'function' || told)
    vetMember(at, holder, key, value, mayLack);
  return value;
}

function vetMember(at: Site, holder: unknown, key: string | number, value: unknown, mayLack?: boolean): void {
  if (typeof value === 'function') refuseFunction(at.text, at);
  if (value === undefined && !mayLack) requireProperty(at.text, at.left, at.right, holder, key);
  vetInput(at, value);
}

/** For `holder[key]`, where the holder is set. */
export function element(at: Site, holder: unknown, key: unknown, mayLack?: boolean): unknown {
  if (isUnset(key)) return part(at, undefined);
  requireIndex(at.text, at.right, key);
  return member(at, holder, key, (holder as Record<string | number, unknown>)[key], mayLack);
}

/** For what one of the game's functions has returned. */
export function answer(at: Site, result: unknown): unknown {
  return input(at, answerOf(at.text, at, result));
}

/** `distance(from, to)` in an expression. */
export function distance(at: Site, from: unknown, to: unknown, context: Context): unknown {
  // An entity that is gone is as good as unset.
  const length = isUnset(from) ? Infinity : distanceTo(to, from, context);
  return input(at, length === Infinity ? undefined : length);
}

/** `a == b` in an expression. */
export function equal(a: unknown, b: unknown): boolean {
  return a === b || (isUnset(a) && isUnset(b));
}

/** `a < b` in an expression. */
export function less(at: Site, a: unknown, b: unknown): boolean {
  return typeof a === 'number' && typeof b === 'number' ? a < b : orderOthers(at.text, at, a, b);
}

/** `a <= b` in an expression. */
export function atMost(at: Site, a: unknown, b: unknown): boolean {
  return typeof a === 'number' && typeof b === 'number' ? a <= b : orderOthers(at.text, at, a, b);
}

/** `a > b` in an expression. */
export function greater(at: Site, a: unknown, b: unknown): boolean {
  return typeof a === 'number' && typeof b === 'number' ? a > b : orderOthers(at.text, at, a, b);
}

/** `a >= b` in an expression. */
export function atLeast(at: Site, a: unknown, b: unknown): boolean {
  return typeof a === 'number' && typeof b === 'number' ? a >= b : orderOthers(at.text, at, a, b);
}

/** `a + b` in an expression. */
export function add(at: Site, a: unknown, b: unknown): Result {
  return typeof a === 'number' && typeof b === 'number' ? sound(at, a + b) : unset(at, a, b);
}

/** `a - b` in an expression. */
export function subtract(at: Site, a: unknown, b: unknown): Result {
  return typeof a === 'number' && typeof b === 'number' ? sound(at, a - b) : unset(at, a, b);
}

/** `a * b` in an expression. */
export function multiply(at: Site, a: unknown, b: unknown): Result {
  return typeof a === 'number' && typeof b === 'number' ? sound(at, a * b) : unset(at, a, b);
}

/** `a / b` in an expression. */
export function divide(at: Site, a: unknown, b: unknown): Result {
  return typeof a === 'number' && typeof b === 'number' ? sound(at, a / b) : unset(at, a, b);
}

/** `a % b` in an expression. */
export function remainder(at: Site, a: unknown, b: unknown): Result {
  return typeof a === 'number' && typeof b === 'number' ? sound(at, a % b) : unset(at, a, b);
}

/** `a` is the result so far, and `b` the call's argument at `place`. */
export function min(at: Site, a: unknown, b: unknown, place: number): Result {
  return typeof a === 'number' && typeof b === 'number' ? Math.min(a, b) : unset(at, a, b, place);
}

/** `a` is the result so far, and `b` the call's argument at `place`. */
export function max(at: Site, a: unknown, b: unknown, place: number): Result {
  return typeof a === 'number' && typeof b === 'number' ? Math.max(a, b) : unset(at, a, b, place);
}

/** `-a` in an expression. */
export function negative(at: Site, a: unknown): Result {
  return typeof a === 'number' ? -a : unset(at, a);
}

/** For `abs`, `floor`, `ceil`, `round` and `sqrt`. */
export function apply(at: Site, operation: (x: number) => number, a: unknown): Result {
  return typeof a === 'number' ? sound(at, operation(a)) : unset(at, a);
}

function sound(at: Site, result: number): number {
  if (result !== result) vetInput(at, NaN);
  return result;
}

/** Arithmetic on what is not a number is unset, or fails. */
function unset({ text, operator, inner }: Site, a: unknown, b?: unknown, place = 1): undefined {
  requireNumber(text, operator, inner[0], a);
  requireNumber(text, operator, inner[place], b);
  return undefined;
}
