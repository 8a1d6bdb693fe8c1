// The closures that make or compare numbers. For speed, each operator and function has a short one to itself: see `entries.ts`.
// They cannot share one closure that is given the operation as a function, since a fraction that is passed in a call goes on the heap.
import { NUMBER, register, type Evaluate } from './register';
import type { Ordering } from './syntax';

/** Gives the result, or fails, where an operand is not a number or the result is NaN. */
export type Otherwise = (left: unknown, right?: unknown) => undefined;

function isSound(a: unknown, b: unknown): boolean {
  return typeof a === 'number' && typeof b === 'number' && !Number.isNaN(register.value);
}

export const OF_ONE: Readonly<Record<string, (operand: Evaluate, otherwise: Otherwise) => Evaluate>> = {
  '-': (operand, otherwise) => (agent, context, subject) => {
    const held = operand(agent, context, subject);
    register.value = -register.value;
    return typeof held === 'number' ? NUMBER : otherwise(held);
  },
  abs: (operand, otherwise) => (agent, context, subject) => {
    const held = operand(agent, context, subject);
    register.value = Math.abs(register.value);
    return typeof held === 'number' ? NUMBER : otherwise(held);
  },
  floor: (operand, otherwise) => (agent, context, subject) => {
    const held = operand(agent, context, subject);
    register.value = Math.floor(register.value);
    return typeof held === 'number' ? NUMBER : otherwise(held);
  },
  ceil: (operand, otherwise) => (agent, context, subject) => {
    const held = operand(agent, context, subject);
    register.value = Math.ceil(register.value);
    return typeof held === 'number' ? NUMBER : otherwise(held);
  },
  round: (operand, otherwise) => (agent, context, subject) => {
    const held = operand(agent, context, subject);
    register.value = Math.round(register.value);
    return typeof held === 'number' ? NUMBER : otherwise(held);
  },
  sqrt: (operand, otherwise) => (agent, context, subject) => {
    const held = operand(agent, context, subject);
    register.value = Math.sqrt(register.value);
    return isSound(held, NUMBER) ? NUMBER : otherwise(held);
  },
};

export const OF_TWO: Readonly<Record<string, (left: Evaluate, right: Evaluate, otherwise: Otherwise) => Evaluate>> = {
  '+': (left, right, otherwise) => (agent, context, subject) => {
    const a = left(agent, context, subject);
    const x = register.value;
    const b = right(agent, context, subject);
    register.value = x + register.value;
    return isSound(a, b) ? NUMBER : otherwise(a, b);
  },
  '-': (left, right, otherwise) => (agent, context, subject) => {
    const a = left(agent, context, subject);
    const x = register.value;
    const b = right(agent, context, subject);
    register.value = x - register.value;
    return isSound(a, b) ? NUMBER : otherwise(a, b);
  },
  '*': (left, right, otherwise) => (agent, context, subject) => {
    const a = left(agent, context, subject);
    const x = register.value;
    const b = right(agent, context, subject);
    register.value = x * register.value;
    return isSound(a, b) ? NUMBER : otherwise(a, b);
  },
  '/': (left, right, otherwise) => (agent, context, subject) => {
    const a = left(agent, context, subject);
    const x = register.value;
    const b = right(agent, context, subject);
    register.value = x / register.value;
    return isSound(a, b) ? NUMBER : otherwise(a, b);
  },
  '%': (left, right, otherwise) => (agent, context, subject) => {
    const a = left(agent, context, subject);
    const x = register.value;
    const b = right(agent, context, subject);
    register.value = x % register.value;
    return isSound(a, b) ? NUMBER : otherwise(a, b);
  },
  min: (left, right, otherwise) => (agent, context, subject) => {
    const a = left(agent, context, subject);
    const x = register.value;
    const b = right(agent, context, subject);
    register.value = Math.min(x, register.value);
    return isSound(a, b) ? NUMBER : otherwise(a, b);
  },
  max: (left, right, otherwise) => (agent, context, subject) => {
    const a = left(agent, context, subject);
    const x = register.value;
    const b = right(agent, context, subject);
    register.value = Math.max(x, register.value);
    return isSound(a, b) ? NUMBER : otherwise(a, b);
  },
};

/** Orders two values that are not both numbers. */
type OrderOthers = (left: unknown, right: unknown) => boolean;

export const ORDERINGS: Readonly<Record<Ordering, (left: Evaluate, right: Evaluate, others: OrderOthers) => Evaluate>> =
  {
    '<': (left, right, others) => (agent, context, subject) => {
      const a = left(agent, context, subject);
      const x = register.value;
      const b = right(agent, context, subject);
      return typeof a === 'number' && typeof b === 'number' ? x < register.value : others(a, b);
    },
    '<=': (left, right, others) => (agent, context, subject) => {
      const a = left(agent, context, subject);
      const x = register.value;
      const b = right(agent, context, subject);
      return typeof a === 'number' && typeof b === 'number' ? x <= register.value : others(a, b);
    },
    '>': (left, right, others) => (agent, context, subject) => {
      const a = left(agent, context, subject);
      const x = register.value;
      const b = right(agent, context, subject);
      return typeof a === 'number' && typeof b === 'number' ? x > register.value : others(a, b);
    },
    '>=': (left, right, others) => (agent, context, subject) => {
      const a = left(agent, context, subject);
      const x = register.value;
      const b = right(agent, context, subject);
      return typeof a === 'number' && typeof b === 'number' ? x >= register.value : others(a, b);
    },
  };

/** Most tests are against a constant, which needs no closure. */
export const LIMITS: Readonly<Record<Ordering, (left: Evaluate, limit: number, others: OrderOthers) => Evaluate>> = {
  '<': (left, limit, others) => (agent, context, subject) => {
    const a = left(agent, context, subject);
    return typeof a === 'number' ? register.value < limit : others(a, NUMBER);
  },
  '<=': (left, limit, others) => (agent, context, subject) => {
    const a = left(agent, context, subject);
    return typeof a === 'number' ? register.value <= limit : others(a, NUMBER);
  },
  '>': (left, limit, others) => (agent, context, subject) => {
    const a = left(agent, context, subject);
    return typeof a === 'number' ? register.value > limit : others(a, NUMBER);
  },
  '>=': (left, limit, others) => (agent, context, subject) => {
    const a = left(agent, context, subject);
    return typeof a === 'number' ? register.value >= limit : others(a, NUMBER);
  },
};
