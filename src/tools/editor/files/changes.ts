// What one version of a file changes in another, in words. Either may be unfinished or malformed.
import { isPlainObject } from '../../../runtime/common/plain-data';
import { quote } from '../../../runtime/common/text';
import { memberOf } from '../document/json';
import { nameOf, objectIn } from '../document/task-facts';
import type { FileData } from '../protocol';

const LONGEST_VALUE = 120;

/** The ways to find a task again in the other version, surest first. Each pairs only what the earlier ones left. */
const IDENTITIES: ((task: FileData) => unknown)[] = [
  (task) => task,
  ({ id }) => id,
  ({ children: _children, ...fields }) => fields,
  ({ name }) => name,
  ({ type }) => type,
];

/** One line for each change. There is at least one unless the two are saved alike. */
export function changesBetween(before: FileData, after: FileData): string[] {
  const lines = inMembers(before, after, undefined, []);
  return lines.length > 0 || isSame(before, after) ? lines : ['Changes the order of fields'];
}

/** `task` is the name of the task that has these members, and `path` leads from it to them. */
function inMembers(before: FileData, after: FileData, task: string | undefined, path: readonly string[]): string[] {
  const say = (text: string): string[] => [task ? `${task}: ${text}` : text[0].toUpperCase() + text.slice(1)];
  return Array.from(new Set([...Object.keys(before), ...Object.keys(after)])).flatMap((name) => {
    const [old, now] = [memberOf(before, name), memberOf(after, name)];
    if (isSame(old, now)) return [];
    const holdsTasks = task ? ['children', 'tree.root'] : ['root'];
    const label = [...path, name].join('.');
    if (holdsTasks.includes(label)) return inTasks(tasksIn(old), tasksIn(now), say);
    const [isOldMap, isNowMap] = [isMap(old), isMap(now)];
    const hasMembers = Object.keys({ ...objectIn(old), ...objectIn(now) }).length > 0;
    if (hasMembers && (isOldMap || old === undefined) && (isNowMap || now === undefined)) {
      return inMembers(objectIn(old), objectIn(now), task, [...path, name]);
    }
    if (old === undefined) return say(`sets ${label} to ${shown(now)}`);
    if (now === undefined) return say(`removes ${label}, which is ${shown(old)}`);
    return say(`changes ${label} from ${shown(old)} to ${shown(now)}`);
  });
}

function inTasks(before: readonly FileData[], after: readonly FileData[], say: (text: string) => string[]): string[] {
  /** By place in `after`, the place in `before`. */
  const pairs = new Map<number, number>();
  const unpaired = new Set(before.keys());
  for (const identity of IDENTITIES) {
    const places = new Map<string, number[]>();
    for (const place of unpaired) {
      const text = JSON.stringify(identity(before[place]));
      if (text !== undefined && !places.get(text)?.push(place)) places.set(text, [place]);
    }
    for (const [place, task] of after.entries()) {
      const old = pairs.has(place) ? undefined : places.get(JSON.stringify(identity(task)))?.shift();
      if (old === undefined) continue;
      pairs.set(place, old);
      unpaired.delete(old);
    }
  }
  const order = after.flatMap((_task, place) => pairs.get(place) ?? []);
  const isReordered = order.some((old, place) => old < order[place - 1]);
  return [
    ...Array.from(unpaired).flatMap((place) => say(`removes ${branch(before[place])}`)),
    ...(isReordered ? say(`reorders its tasks to ${after.map(title).join(', ')}`) : []),
    ...after.flatMap((task, place) => {
      const old = pairs.get(place);
      return old === undefined ? say(`adds ${branch(task)}`) : inMembers(before[old], task, title(before[old]), []);
    }),
  ];
}

/** A marker such as `{ "$var": "speed" }` is one value. */
function isMap(value: unknown): boolean {
  return isPlainObject(value) && !Object.keys(value).some((name) => name.startsWith('$'));
}

function tasksIn(value: unknown): FileData[] {
  return value === undefined ? [] : [value].flat().map(objectIn);
}

function title(fields: FileData): string {
  return quote(nameOf({ key: '', fields, children: [] }));
}

function branch(task: FileData): string {
  const below = ({ children }: FileData): number => tasksIn(children).reduce((sum, one) => sum + 1 + below(one), 0);
  const count = below(task);
  return count === 0 ? title(task) : `${title(task)} and ${count} ${count === 1 ? 'task' : 'tasks'} below it`;
}

function shown(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
