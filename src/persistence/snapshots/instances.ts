// Gives restored instances their classes. A snapshot has no class names, so each says where a new task or a variable's
// initial value has an instance like it.
import { hasFactory, initialValueOf, type VariableKey } from '../../runtime/blackboard/variable';
import { groupBy } from '../../runtime/common/lists';
import { NOTES } from '../../runtime/common/makers';
import { copyPlain, isObject, setField } from '../../runtime/common/plain-data';
import { follow } from '../../runtime/common/reach';
import { factsOf, typeOf } from '../../runtime/definition/task-class';
import { Form, formOf } from '../values/kinds';
import type { Definitions } from './definitions';
import type { SavedClass } from './format';

export type Instance = readonly [object: object, savedClass: SavedClass];

export interface Instances {
  /** By the variable that made them, those whose key no definition declares. */
  readonly waiting: Map<string, Instance[]>;
  /** Those that stay plain objects, since the loading game makes no instance in that place. */
  readonly classless: Map<object, SavedClass>;
}

export function restoreInstances(all: readonly Instance[], definitions: Definitions): Instances {
  const instances: Instances = { waiting: new Map(), classless: new Map() };
  groupBy(all, ([, [kind, name]]) => kind + name).forEach((group) => {
    const [kind, name] = group[0][1];
    for (const [object, [, , ...path]] of group) NOTES.makers.set(object, { source: { kind, name }, path });
    if (kind === 'task') {
      const task = definitions.flatMap(({ tasks }) => tasks).find(({ spec }) => typeOf(spec.taskClass) === name);
      return giveClasses(instances, group, task && factsOf(task.spec.taskClass).fields);
    }
    instances.waiting.set(name, group);
    for (const { summary } of definitions) meetKey(instances, summary.variables.get(name));
  });
  return instances;
}

/** Gives the instances that wait for this key their classes. */
export function meetKey(instances: Instances, key: VariableKey | undefined): void {
  const group = key && instances.waiting.get(key.name);
  if (group && hasFactory(key) && instances.waiting.delete(key.name))
    giveClasses(instances, group, initialValueOf(key));
}

/** A field that the class has gained since the save gets its default. */
function giveClasses({ classless }: Instances, group: readonly Instance[], samples: unknown): void {
  for (const [object, savedClass] of group) {
    const sample = follow(samples, savedClass.slice(2));
    if (!isObject(sample) || formOf(sample) !== formOf(object)) classless.set(object, savedClass);
    else if (Reflect.setPrototypeOf(object, Object.getPrototypeOf(sample)) && formOf(sample) === Form.Object) {
      for (const [name, value] of Object.entries(sample))
        if (!Object.hasOwn(object, name)) setField(object, name, copyPlain(value));
    }
  }
}
