import { paramOf, type TaskView } from './tree-view';

/** What a built-in test of variables or events tests, such as `$health < 5`. */
export function testOf(task: TaskView): string | undefined {
  const { type, builtIn } = task;
  if (!builtIn) return undefined;
  const word = (name: string): string | undefined => paramOf(task, name)?.replaceAll('"', '');
  let parts: (string | undefined)[] = [];
  if (type === 'compare') parts = [paramOf(task, 'left'), word('operator'), paramOf(task, 'right')];
  if (type === 'blackboardGuard') parts = [paramOf(task, 'variable'), word('test') ?? 'isSet', paramOf(task, 'value')];
  if (type === 'hasReceivedEvent') parts = [word('event') && `received ${word('event')}`];
  return parts[0] && parts.filter((part) => part !== undefined).join(' ');
}

/** A test that was given no name goes by what it tests. */
export function shownName(task: TaskView): string {
  return (task.name === task.type && testOf(task)) || task.name;
}
