// A `#private` field cannot be read from outside its class, so a task that has one has to save itself.
import { BRAND } from '../../runtime/common/brand';
import { cached } from '../../runtime/common/cached';
import { memberOf } from '../../runtime/common/reach';
import { builtInTypeOf, factsOf, type TaskClass } from '../../runtime/definition/task-class';
import { refuse } from '../snapshot-error';

/** Comments and quoted text, which may hold anything. */
const NOT_CODE = /\/\/.*|\/\*[^]*?\*\/|(["'])(?:\\.|(?!\1)[^\\\n])*\1|`(?:\\.|[^\\`])*`/g;
/** Where a private member is declared, with what shows it to be static, a method, or a field that holds an arrow method. */
const DECLARATION =
  /(\bstatic\s*)?(?<!\.\s*)(#[\p{ID_Continue}$]+)(\s*\(|\s+in\b|\s*=\s*(?:async\s*)?(?:\([^()]*\)|[\w$]+)\s*=>)?/gu;

/** The first private field in a class's own text. Once a compiler has rewritten them for an older JavaScript, none shows. */
function privateFieldOf(Class: object): string | undefined {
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

/**
 * An `onSave` answers for its class and those that it extends, but cannot read the private fields of a subclass.
 * A class that says that it is not `resumable` keeps work in flight in such fields.
 */
export function refusePrivateFields(Class: TaskClass, task: { readonly path: string }): void {
  if ('onSave' in factsOf(Class).fields) return;
  for (
    let layer = Class;
    !builtInTypeOf(layer) && !Object.hasOwn(layer.prototype, BRAND) && !Object.hasOwn(layer.prototype, 'onSave');
    layer = Object.getPrototypeOf(layer)
  ) {
    const field = memberOf(layer, 'resumable') !== false && privateFieldOf(layer);
    if (!field) continue;
    refuse(
      `${task.path} has the private field ${field}. Drop the #, or add ` +
        `onSave() { return this.${field}; } and onRestore(saved) { this.${field} = saved; }`,
    );
  }
}
