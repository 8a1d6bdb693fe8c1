// A machine's transitions as a file has them. Any of them may be malformed, and is then left as it is.
import { isPlainObject } from '../../../runtime/common/plain-data';
import type { JsonObject } from '../../../data/files/format';
import { memberOf } from './json';

/** Gives the states that stand for one, by name. It gives none for a state that has gone. */
export type StatesFor = (name: unknown) => readonly unknown[];

/** Empty for a transition from any state. */
export function sourcesOf(transition: unknown): unknown[] {
  return [memberOf(transition, 'from') ?? []].flat();
}

/** The names of its sources and its target. */
export function endsOf(transition: unknown): unknown[] {
  return [...sourcesOf(transition), memberOf(transition, 'to')];
}

export function waitsForEnd(transition: unknown): boolean {
  const has = (trigger: string): boolean => memberOf(transition, trigger) !== undefined;
  return has('result') || !['on', 'when', 'after'].some(has);
}

/** The transition between other states, or nothing if it has lost its target or all its sources. */
export function redirected(transition: unknown, targetFor: StatesFor, sourcesFor = targetFor): unknown[] {
  if (!isPlainObject(transition)) return [transition];
  const { from, to } = transition;
  const sources = [...new Set(sourcesOf(transition).flatMap(sourcesFor))];
  const targets = targetFor(to);
  if (targets.length === 0 || (sources.length === 0 && sourcesOf(transition).length > 0)) return [];
  const next: JsonObject = { ...transition };
  if (to !== undefined) next.to = targets[0];
  if (sources.length > 0) next.from = Array.isArray(from) || sources.length > 1 ? sources : sources[0];
  return [next];
}

/** Such as `1 transition` and `3 transitions`. */
export function transitionCount(count: number): string {
  return `${count} transition${count === 1 ? '' : 's'}`;
}
