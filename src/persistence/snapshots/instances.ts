// Gives restored instances their classes. A snapshot has no class names, so each says where a new task or a variable's
// initial value has an instance like it.
import { initialValueOf, type VariableKey } from '../../runtime/blackboard/variable';
import { NOTES } from '../../runtime/common/makers';
import { copyPlain, isObject, setField } from '../../runtime/common/plain-data';
import { follow } from '../../runtime/common/reach';
import { factsOf } from '../../runtime/definition/task-class';
import { groupBy, type Definitions } from './definitions';
import type { SavedClass } from './format';

type Instance = readonly [object: object, savedClass: SavedClass];

export class Instances {
  /** By the variable that made them, those whose key no definition declares. */
  readonly #waiting = new Map<string, Instance[]>();

  constructor(instances: readonly Instance[], definitions: Definitions) {
    groupBy(instances, ([, [kind, name]]) => `${kind} ${name}`).forEach((group) => {
      const [kind, name] = group[0][1];
      const source = { kind, name };
      for (const [object, [, , ...path]] of group) NOTES.makers.set(object, { source, path });
      const Class = kind === 'task' ? definitions.classOf(name) : undefined;
      if (Class) giveClasses(group, factsOf(Class).fields);
      if (kind === 'task') return;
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
    if (group && this.#waiting.delete(key.name)) giveClasses(group, initialValueOf(key));
  }
}

/** A field that the class has gained since the save gets its default. */
function giveClasses(instances: readonly Instance[], samples: unknown): void {
  for (const [object, [, , ...path]] of instances) {
    const sample = follow(samples, path);
    if (!isObject(sample) || !Reflect.setPrototypeOf(object, Object.getPrototypeOf(sample)) || 'length' in sample)
      continue;
    for (const [name, value] of Object.entries(sample))
      if (!Object.hasOwn(object, name)) setField(object, name, copyPlain(value));
  }
}
