import { isPlainObject } from '../../runtime/common/plain-data';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import type { TreeInput } from '../input/source';
import type { JsonObject } from './format';

/** A file's content or a built tree; `{ file, content }` to name the file yourself; or nothing, if there is none. */
export type ResolvedFile =
  TreeInput | AnyDefinition | { readonly file: string; readonly content: TreeInput } | null | undefined;

/** A `ResolvedFile` that is not a promise. Both overloads of `loadTree` use it, or the later would match objects first. */
export type AtOnce = null | undefined | string | (object & { then?: never });

/** Fetches the file that `ref` means in `fromFile`. `path` is `ref` taken as a path from the folder of `fromFile`. */
export type Resolver<Result = AtOnce | PromiseLike<ResolvedFile>> = (
  ref: string,
  fromFile: string | undefined,
  path: string,
) => Result;

/** Where a reference is written. */
export interface Mention {
  readonly container: JsonObject;
  readonly key: string;
}

/** The first mention of each file that a tree refers to. It passes over mistakes, which reading the tree reports. */
export function referencesIn(data: JsonObject): Map<string, Mention> {
  const found = new Map<string, Mention>();
  for (const mention of mentionsIn(data)) {
    const ref = mention.container[mention.key] as string;
    if (!found.has(ref)) found.set(ref, mention);
  }
  return found;
}

/** Every mention of another file. That of a variant's base comes first. */
export function mentionsIn(data: JsonObject): Mention[] {
  const found: Mention[] = [];

  function note(container: JsonObject, key: string): void {
    const ref = container[key];
    if (typeof ref === 'string' && ref !== '') found.push({ container, key });
  }

  function inTree(tree: unknown): void {
    if (!isPlainObject(tree)) return;
    inValues(tree.variables);
    inValue(tree.layout);
    inTask(tree.root);
  }

  function inTask(task: unknown): void {
    if (!isPlainObject(task)) return;
    inValues(task.params);
    inValues(task.bind);
    inValue(task.layout);
    if (task.type === 'subtree') {
      note(task, 'ref');
      inTree(task.tree);
    }
    if (Array.isArray(task.children)) for (const child of task.children) inTask(child);
  }

  function inValues(values: unknown): void {
    if (Array.isArray(values) || isPlainObject(values)) for (const value of Object.values(values)) inValue(value);
  }

  function inValue(value: unknown): void {
    if (!isPlainObject(value) || !Object.hasOwn(value, '$tree')) return inValues(value);
    note(value, '$tree');
    inTree(value.$tree);
  }

  function inOverride(override: unknown): void {
    if (!isPlainObject(override)) return;
    // It has the fields of a task, but for the type.
    inTask(override);
    note(override, 'ref');
    inTask(override.replace);
  }

  note(data, 'extends');
  inTree(data);
  if (isPlainObject(data.override)) Object.values(data.override).forEach(inOverride);
  return found;
}

const ROOT = /^(?:[a-z][a-z\d+.-]*:(?:\/\/[^/]*)?)?[\\/]*/i;

/** `ref` as a path from the folder of `fromFile`, without `.` and `..`. Either may be a URL. */
export function pathFrom(fromFile: string | undefined, ref: string): string {
  const isAbsolute = ROOT.exec(ref)?.[0] !== '';
  const base = isAbsolute ? ref : (fromFile ?? '');
  const root = ROOT.exec(base)?.[0] ?? '';
  const written = base.slice(root.length).split(/[\\/]/);
  const steps: string[] = [];
  for (const step of isAbsolute ? written : [...written.slice(0, -1), ...ref.split(/[\\/]/)]) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.' && step !== '') steps.push(step);
  }
  return root + steps.join('/');
}
