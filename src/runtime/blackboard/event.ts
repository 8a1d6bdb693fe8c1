import { BRAND, brandOf } from '../common/brand';
import { describe } from '../common/text';

/** A typed key for an event with the arguments `Args`. Keys with one name are one event. */
export interface EventKey<Args extends unknown[] = []> {
  readonly name: string;
  /** For the type checker only. */
  readonly '~arguments': (...args: Args) => Args;
}

/** Makes a typed event key: `event<[damage: number, from: Npc]>('hit')`. */
export function event<Args extends unknown[] = []>(name: string): EventKey<Args> {
  if (typeof name !== 'string' || name === '') throw new TypeError(`An event needs a name, not ${describe(name)}.`);
  return Object.freeze({ [BRAND]: 'event', name }) as unknown as EventKey<Args>;
}

export function eventName(key: { readonly name: string } | string): string {
  if (typeof key === 'string') return key;
  if (brandOf(key) === 'event') return key.name;
  throw new TypeError(`Expected a key made by event(), or its name, not ${describe(key)}.`);
}
