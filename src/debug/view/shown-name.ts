import { descriptorOf } from '../../data/descriptors/table';
import { paramReaderOf } from './param-reader';
import { paramOf, type TaskView } from './tree-view';

/** A task that was given no name has that of its type. A guard made from a function or an expression has that of a condition. */
export function isUnnamed({ name, type }: TaskView): boolean {
  return name === type || (type === 'guard' && name === 'condition');
}

/** What a built-in test of variables or events tests, such as `$health < 5`. */
export function testOf(task: TaskView): string | undefined {
  if (!task.builtIn) return undefined;
  // A condition or a guard whose function is an expression tests just that.
  const isTest = task.type === 'condition' || task.type === 'guard';
  if (isTest) return /^\$\{(.*)\}$/.exec(paramOf(task, 'run') ?? '')?.[1];
  const words = descriptorOf(task.type)?.testWords?.(paramReaderOf(task)) ?? [];
  return words[0] && words.filter((word) => word !== undefined).join(' ');
}

/** A test that was given no name goes by what it tests. A negated guard has "not" before that. */
export function shownName(task: TaskView): string {
  const test = isUnnamed(task) && testOf(task);
  if (!task.isNegated) return test || task.name;
  return test ? `not (${test})` : `not ${task.name}`;
}
