// The mistakes that the builder refuses, but that a stored file may hold. Such a file still opens. Each is reported as an
// error, and its task throws when it would run.
import { isVariable, type VariableKey } from '../../runtime/blackboard/variable';
import { setField } from '../../runtime/common/plain-data';
import { quote } from '../../runtime/common/text';
import { MISTAKE, type ClassHooks } from '../../runtime/definition/private-hooks';
import { builtInTypeOf, factsOf, type TaskClass } from '../../runtime/definition/task-class';
import type { TaskSpec } from '../../runtime/definition/task-spec';
import type { TaskScope } from './read-task';
import { wrongWrite } from './wrong-writes';

/** For a tree that builds. Gives each task with a mistake a class that throws, and returns whether there was any. */
export function haltAtMistakes({ file, written, variables }: TaskScope): boolean {
  let hasFound = false;
  for (const [spec, { data, place }] of written) {
    // It keeps its class: the write itself throws if the variable states what it holds, as it does in code.
    const write = variables && wrongWrite(spec, variables);
    if (write) file.warn(data, undefined, write, place, 'error');
    const mistake = textForVariable(spec, variables) ?? (spec.taskClass as ClassHooks)[MISTAKE]?.(spec.options);
    if (mistake === undefined) continue;
    file.warn(data, undefined, mistake, place, 'error');
    // A subclass of the user's own class would have no name to be saved by.
    if (builtInTypeOf(spec.taskClass) === undefined) continue;
    setField(spec, 'taskClass', throwing(spec.taskClass, mistake));
    hasFound = true;
  }
  return hasFound;
}

/** Complains of a comparison of two constants, one of which is the name of a variable. */
function textForVariable(
  { taskClass, options: { left, right } }: TaskSpec,
  variables: ReadonlyMap<string, VariableKey> | undefined,
): string | undefined {
  if (builtInTypeOf(taskClass) !== 'compare' || isVariable(left) || isVariable(right)) return undefined;
  const name = [left, right].find((side) => variables?.has(side as string)) as string | undefined;
  return name && `It compares the text ${quote(name)}, not that variable. Write { "$var": ${quote(name)} }.`;
}

/** A class that passes for a built-in one, in files and in saves, but only throws. */
function throwing(Base: TaskClass, message: string): TaskClass {
  class Mistaken extends Base {
    static override readonly meta = Base.meta;
    static readonly stateless = factsOf(Base).isStateless;
  }
  // A guard's conditional is asked, but never started.
  const hook = factsOf(Base).kind === 'conditional' ? 'onUpdate' : 'onStart';
  setField(Mistaken.prototype, hook, () => {
    throw new TypeError(message);
  });
  return Mistaken;
}
