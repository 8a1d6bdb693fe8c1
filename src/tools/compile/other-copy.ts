// A registry that a tool makes has the tool's built-in classes, but the user's classes come from another copy of the library.
import type { TaskRegistry } from '../../data/files/task-registry';
import { BRAND, brandOf } from '../../runtime/common/brand';
import { builtInTypeOf, factsOf, isTaskClass, type TaskClass } from '../../runtime/definition/task-class';

/** Lets a `taskRef` to one of the library's classes take that class of either copy, and its subclasses. */
export function referAcrossCopies(registry: TaskRegistry): void {
  for (const { taskClass } of registry.tasks) {
    for (const { use, value } of factsOf(taskClass).params.values()) {
      if (use === 'task' && typeof value === 'function') recogniseOtherCopy(value as TaskClass);
    }
  }
}

function recogniseOtherCopy(Base: TaskClass): void {
  const identity = identityOf(Base.prototype);
  if (identity === undefined) return;
  Reflect.defineProperty(Base, Symbol.hasInstance, {
    value(this: unknown, instance: unknown): boolean {
      // Subclasses inherit this method, and must not pass for their base.
      if (this !== Base) return Function.prototype[Symbol.hasInstance].call(this, instance);
      return layersOf(instance).some((layer) => identityOf(layer) === identity);
    },
  });
}

/** What the prototype of one of the library's classes has in common with its copies: a type, or for a base class its brands. */
function identityOf(prototype: object): string | undefined {
  if (Object.hasOwn(prototype, BRAND)) return JSON.stringify(layersOf(prototype).map(brandOf));
  const Class = prototype.constructor;
  return isTaskClass(Class) ? builtInTypeOf(Class) : undefined;
}

/** An object and its prototypes. */
function layersOf(value: unknown): object[] {
  return typeof value === 'object' && value !== null ? [value, ...layersOf(Object.getPrototypeOf(value))] : [];
}
