// How the closures of an expression hand each other numbers. JavaScript engines put a fraction on the heap when a
// function returns it, so a closure leaves its number in the register, and returns `NUMBER` in its place.
import type { Context } from '../../runtime/base-tasks/context';

/** Works out one term. `subject` is the candidate or the event's arguments. */
export type Evaluate = (agent: unknown, context: Context, subject: unknown) => unknown;

class Register {
  /** It starts as a fraction, so that the engine stores it as one from the first. */
  value = 0.5;
}

/** Any number that a closure returns stands for the one in the register. */
export const NUMBER = 0;
/** Returned in place of `NUMBER` for the entity id 0, which is true in a test. */
export const ENTITY_ZERO = 1;
/** It is good until the next closure is called. */
export const register = /* @__PURE__ */ new Register();

/** Turns a value into what a closure returns. */
export function hold(value: unknown): unknown {
  if (typeof value !== 'number') return value;
  register.value = value;
  return NUMBER;
}

/** Turns what a closure has just returned into a value. */
export function release(held: unknown): unknown {
  return typeof held === 'number' ? register.value : held;
}

export function isUnset(value: unknown): value is null | undefined {
  return value === null || value === undefined;
}

export function isTruthy(held: unknown): boolean {
  return (
    held === true ||
    (held !== false && (typeof held === 'number' ? register.value !== 0 || held === ENTITY_ZERO : !!held))
  );
}
