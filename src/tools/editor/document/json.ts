// Reading and changing a file's data, which may be malformed, and in which `__proto__` is just a name.
import { isPlainObject } from '../../../runtime/common/plain-data';
import type { JsonObject } from '../../../data/files/format';
import { objectIn } from './task-facts';

export function memberOf(object: unknown, name: string): unknown {
  return isPlainObject(object) && Object.hasOwn(object, name) ? object[name] : undefined;
}

/** `undefined` removes the member. An object that is left empty gives `undefined`, so that it is not saved. */
export function withMember(object: unknown, name: string, value: unknown): JsonObject | undefined {
  const entries = Object.entries({ ...objectIn(object), [name]: value }).filter(([, kept]) => kept !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Maps an array's or an object's members. If none changes, nothing is copied. */
export function mapMembers<T>(holder: T, change: (member: unknown, name: string) => unknown): T {
  if (!Array.isArray(holder) && !isPlainObject(holder)) return holder;
  const before = Object.entries(holder);
  const after = before.map(([name, member]) => [name, change(member, name)] as const);
  if (after.every(([, member], place) => member === before[place][1])) return holder;
  return (Array.isArray(holder) ? after.map(([, member]) => member) : Object.fromEntries(after)) as T;
}

/** The name in `{ "$var": name }` or another marker, if `value` is that marker. */
export function nameIn(value: unknown, marker: string): string | undefined {
  const name = memberOf(value, marker);
  return typeof name === 'string' && Object.keys(value as JsonObject).length === 1 ? name : undefined;
}

/** Whether it is a variable or an expression, whose value is not known until the tree runs. */
export function isRead(value: unknown): boolean {
  return (nameIn(value, '$var') ?? nameIn(value, '$expr')) !== undefined;
}

/** The names in all such markers, at any depth. */
export function namesIn(value: unknown, marker: string): string[] {
  const name = nameIn(value, marker);
  if (name !== undefined) return [name];
  return typeof value === 'object' && value ? Object.values(value).flatMap((member) => namesIn(member, marker)) : [];
}

/** `wanted`, or else `wanted2`, `wanted3` and so on. */
export function unusedName(wanted: string, taken: ReadonlySet<unknown>): string {
  let name = wanted;
  for (let count = 2; taken.has(name); count++) name = wanted + count;
  return name;
}

/** Whether two pieces of a file's data say the same. The order of members does not count. */
export function isSame(one: unknown, other: unknown): boolean {
  if (Array.isArray(one) && Array.isArray(other)) {
    return one.length === other.length && one.every((element, place) => isSame(element, other[place]));
  }
  if (!isPlainObject(one) || !isPlainObject(other)) return one === other;
  return Object.keys({ ...one, ...other }).every((name) => isSame(memberOf(one, name), memberOf(other, name)));
}
