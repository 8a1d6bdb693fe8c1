// A `#private` field cannot be seen from outside its class, so it is looked for in the class's text.
import { cached } from './cached';

/** Comments and quoted text, which may hold anything. */
const NOT_CODE = /\/\/.*|\/\*[^]*?\*\/|(["'])(?:\\.|(?!\1)[^\\\n])*\1|`(?:\\.|[^\\`])*`/g;
/** Where a private member is declared, with what shows it to be static, a method, or a field that holds an arrow method. */
const DECLARATION =
  /(\bstatic\s*)?(?<!\.\s*)(#[\p{ID_Continue}$]+)(\s*\(|\s+in\b|\s*=\s*(?:async\s*)?(?:\([^()]*\)|[\w$]+)\s*=>)?/gu;

/** The first private field in a class's own text. Once a compiler has rewritten them for an older JavaScript, none shows. */
export function privateFieldOf(Class: object): string | undefined {
  const text = Function.prototype.toString.call(Class);
  for (const [, isStatic, name, isMethod] of text.replace(NOT_CODE, ' ').matchAll(DECLARATION)) {
    if (!isStatic && !isMethod && text.includes(`.${name}`)) return name;
  }
  return undefined;
}

const hidesFields = /* @__PURE__ */ cached(
  (prototype: object): boolean =>
    (typeof prototype.constructor === 'function' && !!privateFieldOf(prototype.constructor)) ||
    hasPrivateFields(prototype),
);

/** Whether an instance has a private field, in any of its classes. */
export function hasPrivateFields(instance: object): boolean {
  const prototype: object | null = Object.getPrototypeOf(instance);
  return prototype !== null && hidesFields(prototype);
}
