// A running definition in the words of a tree file, so that an editor can compare it with the file that it has open.
import { nameInFile } from '../../data/compiled/own-tasks';
import { origins } from '../../data/files/origins';
import { TaskRegistry, type AnyRegistry } from '../../data/files/task-registry';
import { writeValue } from '../../data/files/write-value';
import type { Binding } from '../../runtime/blackboard/binding';
import { cached } from '../../runtime/common/cached';
import type { TaskInfo } from '../../runtime/definition/flatten';
import { builtInTypeOf } from '../../runtime/definition/task-class';
import { typeOfSpec } from '../../runtime/definition/task-spec';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import type { WrittenTree } from './protocol';

/** Stands for a value that a file cannot hold, or that is too long to send. Data cannot look like it: its `$` is doubled. */
const UNWRITTEN = { $unwritten: true };
/** In characters, for all values of one definition. */
const MOST_TEXT = 1 << 22;

let versions = 0;

/** The same definition always gives the same object. */
export const writtenTreeOf = cached((definition: AnyDefinition): WrittenTree => {
  const registry = origins.get(definition)?.registry ?? new TaskRegistry();
  const write = writerFor(registry);
  const tasks = definition.tasks.map((task) => writtenTaskOf(task, registry, write));
  return { name: definition.name, version: versions++, tasks };
});

function writtenTaskOf(
  { id, parent, spec }: TaskInfo,
  registry: AnyRegistry,
  write: (value: unknown) => unknown,
): WrittenTree['tasks'][number] {
  const { kind, taskClass } = spec;
  const binds = kind === 'subtree' || builtInTypeOf(taskClass) === 'dynamicSubtree';
  const options = Object.entries(spec.options).flatMap(([name, value]): [string, unknown][] => {
    if (name === 'comment' || (kind === 'subtree' && name === 'definition')) return [];
    if (!binds || name !== 'bind') return [[name, write(value)]];
    return (value as readonly Binding[]).map((binding) => [`bind ${binding.key.name}`, write(binding.value)]);
  });
  const place = { id, parent: parent?.index ?? -1, options };
  if (kind === 'subtree') return { ...place, type: kind, tree: (spec.options.definition as AnyDefinition).name };
  // Every guard has the type "guard", and so the class is asked as if it were an action.
  const type = builtInTypeOf(taskClass) ?? registry.nameOf(taskClass) ?? typeOfSpec({ ...spec, kind: 'action' });
  return { ...place, type };
}

function writerFor(registry: AnyRegistry): (value: unknown) => unknown {
  let room = MOST_TEXT;
  const spend = (characters: number): void => {
    if ((room -= characters) < 0) throw new RangeError('The values are too long.');
  };
  const unwritten = (): unknown => UNWRITTEN;
  const target = { registry, spend, nameOf: nameInFile, useVariable() {}, writeTree: unwritten, refuse: unwritten };
  return (value) => {
    try {
      return writeValue(value, target);
    } catch {
      // It is too long, or one of the game's getters threw.
      return UNWRITTEN;
    }
  };
}
