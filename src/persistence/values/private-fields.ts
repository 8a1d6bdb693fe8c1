// A `#private` field cannot be read from outside its class, so a task that has one has to save itself.
import { BRAND } from '../../runtime/common/brand';
import { printable } from '../../runtime/common/text';
import { builtInTypeOf, factsOf, type TaskClass } from '../../runtime/definition/task-class';
import { SnapshotError } from '../snapshot-error';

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

const hiding = new WeakMap<object, boolean>();

/** Whether an instance has a private field, in any of its classes. */
export function hasPrivateFields(instance: object): boolean {
  const prototype: object | null = Object.getPrototypeOf(instance);
  if (prototype === null) return false;
  if (!hiding.has(prototype)) {
    const Class: unknown = prototype.constructor;
    hiding.set(
      prototype,
      (typeof Class === 'function' && privateFieldOf(Class) !== undefined) || hasPrivateFields(prototype),
    );
  }
  return hiding.get(prototype)!;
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
    const name =
      Object.getOwnPropertyDescriptor(layer, 'resumable')?.value === false ? undefined : privateFieldOf(layer);
    if (name === undefined) continue;
    const field = printable(name);
    throw new SnapshotError(
      `${task.path} has the private field ${field}, which cannot be read. Make it an ordinary field, or add ` +
        `onSave() { return this.${field}; } and onRestore(saved) { this.${field} = saved; }`,
    );
  }
}
