/** The numbers that JSON cannot hold, as files and snapshots spell them. */
export const SPECIAL_NUMBERS = ['Infinity', '-Infinity', 'NaN', '-0'];

export function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** Any object but an array, of whatever class or realm. */
export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return isObject(value) && !Array.isArray(value);
}

/** Whether it is `Object.prototype`, of this realm or of another: an iframe, a `vm` context or a Jest test has its own. */
export function isObjectPrototype(prototype: object): boolean {
  return (
    prototype === Object.prototype ||
    (Object.getPrototypeOf(prototype) === null && prototype.constructor?.name === 'Object')
  );
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (!isObject(value)) return false;
  const prototype: object | null = Object.getPrototypeOf(value);
  return prototype === null || isObjectPrototype(prototype);
}

/** Copies arrays and plain objects at every depth, cycles included. Anything else is kept as it is. */
export function copyPlain<T>(value: T, copies?: Map<unknown, unknown>): T {
  if (!Array.isArray(value) && !isPlainObject(value)) return value;
  copies ??= new Map();
  if (copies.has(value)) return copies.get(value) as T;
  const copy = (Array.isArray(value) ? value.slice() : { ...value }) as Record<string, unknown>;
  copies.set(value, copy);
  for (const key of Object.keys(copy)) copy[key] = copyPlain(copy[key], copies);
  return copy as T;
}

/** Unlike assignment, it takes `__proto__` for just a name. */
export function setField(object: object, name: string, value: unknown): void {
  Object.defineProperty(object, name, { value, writable: true, enumerable: true, configurable: true });
}
