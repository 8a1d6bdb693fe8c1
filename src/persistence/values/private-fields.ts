// A `#private` field cannot be read from outside its class, so a task that has one has to save itself.
import { BRAND } from '../../runtime/common/brand';
import { privateFieldOf } from '../../runtime/common/private-fields';
import { memberOf } from '../../runtime/common/reach';
import { builtInTypeOf, factsOf, type TaskClass } from '../../runtime/definition/task-class';
import { refuse } from '../snapshot-error';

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
