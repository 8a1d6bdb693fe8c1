// A stand-in whose score or abort rule comes from the task's own class is a subclass of that, with the work taken out.
import { setField } from '../runtime/common/plain-data';
import type { HookName } from '../runtime/definition/hooks';
import { factsOf, type TaskClass } from '../runtime/definition/task-class';

/** The hooks in which a task acts. Those that it is asked a question through are left as they are. */
const ACTING_HOOKS: readonly HookName[] = [
  'onAwake',
  'onStart',
  'onAbort',
  'onEnd',
  'onPause',
  'onBehaviorStart',
  'onBehaviorComplete',
  'onReset',
  'onDestroy',
  'onEvent',
  'onConditionalAbort',
  'onService',
  'onDrawGizmos',
];

/** A subclass that has `hooks`, and does nothing in the other hooks in which `Class` acts. */
export function mutedClass(Class: TaskClass, hooks: Partial<Record<HookName, () => unknown>> = {}): TaskClass {
  const { label, overrides } = factsOf(Class);
  const muted = ACTING_HOOKS.filter((hook) => overrides[hook]).map((hook) => [hook, () => {}]);
  const members = Object.entries({ ...Object.fromEntries(muted), ...hooks });
  if (members.length === 0) return Class;
  class Muted extends Class {
    static override readonly meta = { type: label };

    constructor() {
      super();
      // A hook that was written as an arrow method is a field, and would hide the one of this class.
      for (const [name] of members) Reflect.deleteProperty(this, name);
    }
  }
  for (const [name, member] of members) setField(Muted.prototype, name, member);
  return Muted;
}
