// The vocabulary of tree files. schema/tree.schema.json and docs/tree-files.md say the same.
import type { TaskKind } from '../../runtime/definition/task-spec';

export const FORMAT = 'ticktree';
export const VERSION = 1;

/** Each list is in the order that `saveTree` writes. */
export const TREE_FIELDS = ['name', 'settings', 'variables', 'layout', 'root'];
export const FILE_FIELDS = ['$schema', 'format', 'version', 'name', 'extends', ...TREE_FIELDS.slice(1), 'override'];
export const OPTION_FIELDS = ['name', 'id', 'comment', 'abort', 'negate', 'priority', 'instant', 'disabled'];
export const TASK_FIELDS = ['type', 'kind', ...OPTION_FIELDS, 'params', 'layout', 'children'];
export const VARIABLE_FIELDS = ['initial', 'type', 'min', 'max', 'choices', 'scope', 'entity', 'description'];

/** The fields of a task that a variant changes member by member. */
export const OVERRIDE_MAPS = ['params', 'bind'];
/** What a variant can say about one task of its base. */
export const OVERRIDE_FIELDS = [
  ...OPTION_FIELDS.filter((field) => field !== 'id'),
  'ref',
  ...OVERRIDE_MAPS,
  'layout',
  'replace',
];

/** The fields that only some types have. */
export const EXTRA_FIELDS = new Map([
  ['subtree', ['ref', 'tree', 'bind']],
  ['dynamicSubtree', ['bind']],
]);

export const MARKERS = ['$var', '$expr', '$event', '$fn', '$tree', '$number', '$undefined'];
export const MAX_VALUE_DEPTH = 64;
/** Inline trees in the values of inline trees. Dynamic subtrees run no deeper. */
export const MAX_VALUE_TREES = 16;
export const TOO_MANY_VALUE_TREES = `Trees are values inside one another over ${MAX_VALUE_TREES} levels deep.`;

export type OwnKind = Exclude<TaskKind, 'subtree'>;
export const OWN_KINDS: readonly OwnKind[] = ['action', 'conditional', 'composite', 'decorator', 'guard'];

export type JsonObject = Record<string, unknown>;

/** A replacer for `JSON.stringify`: `1e999` and `-0` can be read, but would not survive being written. */
export function markNumbers(_key: string, value: unknown): unknown {
  if (typeof value !== 'number') return value;
  if (Object.is(value, -0)) return { $number: '-0' };
  return Number.isFinite(value) ? value : { $number: String(value) };
}

/** Every key with one `$` is kept for markers, those of later versions too. Data gets a second one. */
export function isMarker(key: string): boolean {
  return key.startsWith('$') && !key.startsWith('$$');
}
