// Gives restored instances their classes. A snapshot has no class names, so each says where a new task or a variable's
// initial value has an instance like it.
import { hasFactory, initialValueOf, type VariableKey } from '../../runtime/blackboard/variable';
import { NOTES } from '../../runtime/common/makers';
import { copyPlain, isObject, setField } from '../../runtime/common/plain-data';
import { follow } from '../../runtime/common/reach';
import { factsOf } from '../../runtime/definition/task-class';
import { Form, formOf } from '../values/kinds';
import { groupBy, type Definitions } from './definitions';
import type { SavedClass } from './format';

type Instance = readonly [object: object, savedClass: SavedClass];

export class Instances {
  /** By the variable that made them, those whose key no definition declares. */
  readonly #waiting = new Map<string, Instance[]>();
  /** Those that stay plain objects, since the loading game makes no instance in that place. */
  readonly classless = new Map<object, SavedClass>();

  constructor(instances: readonly Instance[], definitions: Definitions) {
    groupBy(instances, ([, [kind, name]]) => `${kind} ${name}`).forEach((group) => {
      const [kind, name] = group[0][1];
      const source = { kind, name };
      for (const [object, [, , ...path]] of group) NOTES.makers.set(object, { source, path });
      const Class = kind === 'task' ? definitions.classOf(name) : undefined;
      if (kind === 'task') return this.#giveClasses(group, Class && factsOf(Class).fields);
      this.#waiting.set(name, group);
      const key = definitions.factoryOf(name);
      if (key) this.meet(key);
    });
  }

  awaits(name: string): boolean {
    return this.#waiting.has(name);
  }

  meet(key: VariableKey): void {
    const group = this.#waiting.get(key.name);
    if (group && hasFactory(key) && this.#waiting.delete(key.name)) this.#giveClasses(group, initialValueOf(key));
  }

  /** A field that the class has gained since the save gets its default. */
  #giveClasses(instances: readonly Instance[], samples: unknown): void {
    for (const [object, savedClass] of instances) {
      const sample = follow(samples, savedClass.slice(2));
      if (!isObject(sample) || formOf(sample) !== formOf(object)) this.classless.set(object, savedClass);
      else if (Reflect.setPrototypeOf(object, Object.getPrototypeOf(sample)) && formOf(sample) === Form.Object) {
        for (const [name, value] of Object.entries(sample))
          if (!Object.hasOwn(object, name)) setField(object, name, copyPlain(value));
      }
    }
  }
}
