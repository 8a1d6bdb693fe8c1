import type { Task } from '../base-tasks/task';
import type { Input } from '../base-tasks/computed';
import { isVariable, type VariableKey } from '../blackboard/variable';

/** Gives the value of a constant, a variable or a computed value that lies inside a param, such as one entry of a list. */
export function readValue<T>(task: Task, value: Input<T, never, never>): T {
  return (isVariable(value) ? task.context.get(value) : value) as T;
}

/** The variables in a list of records, such as transitions or considerations. The list may not have been checked yet. */
export function variablesIn(list: unknown): VariableKey[] {
  return [list].flat().flatMap((each) =>
    Object.values(each ?? {})
      .flat()
      .filter(isVariable),
  );
}
