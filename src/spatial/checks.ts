import { describe } from '../runtime/common/text';
import type { Point } from './agent';

const PLACES = ['target', 'threat', 'center'];
const AMOUNTS = [
  'speed',
  'acceptanceRadius',
  'repathDistance',
  'radius',
  'distance',
  'range',
  'angle',
  'tolerance',
  'loseRange',
  'hearing',
];

function amountProblem(name: string, value: number): string {
  return `"${name}" must be a number, 0 or more, not ${value}.`;
}

/** The `validate` of the spatial tasks: no constant length, speed or angle is negative, and every place can be one. */
export function validateSpatial(options: Readonly<Record<string, unknown>>): string | undefined {
  for (const name of AMOUNTS) {
    const value = options[name];
    if (typeof value === 'number' && value < 0) return amountProblem(name, value);
  }
  const place = PLACES.find((name) => !['object', 'number', 'function'].includes(typeof (options[name] ?? null)));
  return (
    place &&
    `"${place}" must be a point, something with a position, an entity's number, a function or a variable, not ${describe(options[place])}.`
  );
}

/** The same check, for a value that may come from a variable. */
export function amount(name: string, value: number): number {
  if (value >= 0) return value;
  throw new RangeError(amountProblem(name, value));
}

export function finiteAmount(name: string, value: number): number {
  if (value !== Infinity) return amount(name, value);
  throw new RangeError(`"${name}" must be finite.`);
}

export function isPoint(point: Point | null | undefined): point is Point {
  if (!point || !Number.isFinite(point.x) || !Number.isFinite(point.y)) return false;
  return point.z === undefined || Number.isFinite(point.z);
}

/** Throws before a NaN can spread to the agent's position, from where nothing would get it out. */
export function requirePoint<T extends Point>(what: string, point: T | undefined): T {
  if (isPoint(point)) return point;
  throw new TypeError(`${what} must be {x, y} or {x, y, z} with finite numbers, not ${show(point)}.`);
}

function show(point: Point | undefined): string {
  if (typeof point !== 'object' || !point) return point === null ? 'null' : typeof point;
  const parts = point.z === undefined ? [point.x, point.y] : [point.x, point.y, point.z];
  return `(${parts.map((part) => (typeof part === 'number' ? part : typeof part)).join(', ')})`;
}
