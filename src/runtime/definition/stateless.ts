// Tells from a class's own text that its instances keep nothing, so that one can serve every agent although the class does
// not say `stateless`. It is only an optimisation. Any use of `this` that is not plainly harmless keeps the instances apart.

/** Only at the start of a line, since elsewhere it may be part of a string. */
const COMMENT = /^\s*(?:\/\/.*|\/\*[^]*?\*\/)/gm;
/** What could hold on to `this` until after a hook, and what stands where an engine does not show a function's text. */
const MAY_OUTLAST = /=>|#|\b(?:function|async|yield|eval)\b|code\]/;
/** A constructor may only give the instance its fields, which some compilers write as `define(this, "name", value)`. */
const HANDS_OUT_THIS = /\bthis\b(?!\.|,\s*["'])/;
const USE_OF_THIS = /\bthis\b(?:\.([\w$]+)(\.value\b|\s*=(?!=))?)?/g;

/** Whether each param has the same default in a further instance, which one such as `param(nextId++)` has not. */
export function hasSameDefaults(task: object, params: ReadonlyMap<string, { value: unknown }>): boolean {
  return Array.from(params).every(([name, { value }]) =>
    Object.is(value, (task as Record<string, { value: unknown }>)[name].value),
  );
}

/** `prototypes` are those of the class and its ancestors, short of the library's base classes. */
export function showsNoState(prototypes: readonly object[], params: ReadonlyMap<string, unknown>): boolean {
  const isHarmless = ([, name, next]: RegExpMatchArray): boolean =>
    params.has(name) ? next === '.value' : name in prototypes[0] && !(name in Object.prototype) && !next?.endsWith('=');
  return prototypes.every((prototype) =>
    Reflect.ownKeys(prototype).every((key) => {
      const { value, get, set } = Object.getOwnPropertyDescriptor(prototype, key)!;
      const member: unknown = value ?? get;
      if (set || typeof member !== 'function') return false;
      const text = Function.prototype.toString.call(member).replace(COMMENT, '');
      if (MAY_OUTLAST.test(text) || text.startsWith('*')) return false;
      return key === 'constructor'
        ? !HANDS_OUT_THIS.test(text)
        : Array.from(text.matchAll(USE_OF_THIS)).every(isHarmless);
    }),
  );
}
