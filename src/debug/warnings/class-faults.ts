// Mistakes in the fields of a user's task class.
import { brandOf } from '../../runtime/common/brand';
import { isPlainObject } from '../../runtime/common/plain-data';
import { quote } from '../../runtime/common/text';
import type { ParamField } from '../../runtime/definition/param';
import { builtInTypeOf, factsOf, type ClassFacts, type TaskClass } from '../../runtime/definition/task-class';
import { definitionOf, type TreeView } from '../view/tree-view';

interface Fault {
  readonly code: 'nestedParam' | 'statelessFields';
  readonly message: string;
}

/** By the index of each class's first enabled task. It is empty for a view that has no definition. */
export function classFaultsOf(view: TreeView): Map<number, Fault[]> {
  const faults = new Map<number, Fault[]>();
  const seen = new Set<TaskClass>();
  for (const { index, enabled, spec } of definitionOf(view)?.tasks ?? []) {
    const { taskClass } = spec;
    if (!enabled || seen.has(taskClass) || builtInTypeOf(taskClass) !== undefined) continue;
    seen.add(taskClass);
    const facts = factsOf(taskClass);
    faults.set(index, nestedParams(facts).concat(sharedFields(facts)));
  }
  return faults;
}

function nestedParams({ fields, params }: ClassFacts): Fault[] {
  return Object.entries(fields).flatMap(([name, value]): Fault[] => {
    const nested = paramIn(params.has(name) ? params.get(name)!.value : value);
    if (!nested) return [];
    const [what, advice] =
      nested.use === 'task'
        ? ['taskRef', 'Give it a field of its own, or use taskRefs(Class) for a list.']
        : ['param', 'Give it a field of its own, or make the whole value one param.'];
    const message = `The field ${quote(name)} has a ${what} inside it, which no tree can set. ${advice}`;
    return [{ code: 'nestedParam', message }];
  });
}

/** The first param in a value, through arrays, plain objects, Maps and Sets. It calls no getter. */
function paramIn(root: unknown): ParamField | undefined {
  const values = new Set([root]);
  for (const value of values) {
    if (brandOf(value) === 'param') return value as ParamField;
    if (value instanceof Map || value instanceof Set) value.forEach((item: unknown) => values.add(item));
    else if (Array.isArray(value) || isPlainObject(value)) {
      for (const member of Object.values(Object.getOwnPropertyDescriptors(value))) values.add(member.value);
    }
  }
  return undefined;
}

function sharedFields({ isStateless, kind, fields, params }: ClassFacts): Fault[] {
  if (!isStateless) return [];
  const names = Object.keys(fields).filter(
    (name) =>
      !params.has(name) && typeof fields[name] !== 'function' && !(kind === 'conditional' && name === 'abortsOn'),
  );
  if (names.length === 0) return [];
  const message =
    `Its class is stateless, so all agents may share ${names.map((name) => quote(name)).join(', ')}, which no snapshot then keeps. ` +
    'Remove "static stateless", or make constants static.';
  return [{ code: 'statelessFields', message }];
}
