import type { TaskView } from './tree-view';

/** What a built-in test of variables or events tests, such as `$health < 5`. */
export function testOf({ type, builtIn, params }: TaskView): string | undefined {
  if (!builtIn) return undefined;
  const param = (name: string): string | undefined => params.find(([key]) => key === name)?.[1];
  const word = (name: string): string | undefined => param(name)?.replaceAll('"', '');
  let parts: (string | undefined)[] = [];
  if (type === 'compare') parts = [param('left'), word('operator'), param('right')];
  if (type === 'blackboardGuard') parts = [param('variable'), word('test') ?? 'isSet', param('value')];
  if (type === 'hasReceivedEvent') parts = [word('event') && `received ${word('event')}`];
  return parts[0] && parts.filter((part) => part !== undefined).join(' ');
}

/** A test that was given no name goes by what it tests. */
export function shownName(task: TaskView): string {
  return (task.name === task.type && testOf(task)) || task.name;
}
