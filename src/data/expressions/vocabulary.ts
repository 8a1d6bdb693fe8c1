// The names that an expression has besides its variables. A declared variable hides one of the same name.

/** What a function may be given before the agent: a candidate in a pick, or the arguments in a test of an event. */
export type Subject = 'candidate' | 'args';

/** Each with a description, for an editor's completion. */
export const BUILT_IN_NAMES: ReadonlyMap<string, string> = /* @__PURE__ */ new Map([
  ['agent', 'The agent that the tree runs for.'],
  ['world', "The manager's world."],
  ['time', 'The seconds for which the tree has run.'],
  ['candidate', 'What is being scored or filtered.'],
  ['args', "The event's arguments: args[0] is the first."],
]);

export function isSubject(name: string): name is Subject {
  return name === 'candidate' || name === 'args';
}

export interface BuiltInFunction {
  readonly params: readonly string[];
  /** It takes any number of further arguments. */
  readonly takesMore?: boolean;
  readonly description: string;
}

/** Each gives a number. They hide registered functions of the same name. */
export const BUILT_IN_FUNCTIONS: ReadonlyMap<string, BuiltInFunction> = /* @__PURE__ */ new Map([
  ['min', { params: ['a', 'b'], takesMore: true, description: 'The smallest of two or more numbers.' }],
  ['max', { params: ['a', 'b'], takesMore: true, description: 'The largest of two or more numbers.' }],
  ['abs', { params: ['x'], description: 'The number without its sign.' }],
  ['clamp', { params: ['x', 'low', 'high'], description: 'The number, kept between two others.' }],
  ['floor', { params: ['x'], description: 'Rounds down.' }],
  ['ceil', { params: ['x'], description: 'Rounds up.' }],
  ['round', { params: ['x'], description: 'Rounds to the nearest whole number.' }],
  ['sqrt', { params: ['x'], description: 'The square root.' }],
  ['distance', { params: ['a', 'b'], description: 'Between two points, things with a position, or entities.' }],
]);

/** These properties lead from the game's data to its code. */
export function isForbidden(property: unknown): boolean {
  return property === 'constructor' || property === 'prototype' || property === '__proto__';
}
