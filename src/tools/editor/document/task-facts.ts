// What a task in a document is, as the loader would read it. Any field may be junk.
import { isPlainObject } from '../../../runtime/common/plain-data';
import { AbortType } from '../../../runtime/common/status';
import { OWN_KINDS, type JsonObject } from '../../../data/files/format';
import type { TaskKind } from '../../../runtime/definition/task-spec';
import type { Palette, PaletteTask } from '../protocol';
import type { DocumentTask } from './tree-document';

const indexes = new WeakMap<Palette, ReadonlyMap<unknown, PaletteTask>>();

export function textIn(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function objectIn(value: unknown): JsonObject {
  return isPlainObject(value) ? value : {};
}

/** Nothing for an unknown type. A `kind` marks a type as the user's own, so it never finds a built-in. */
export function entryFor({ fields }: Pick<DocumentTask, 'fields'>, palette: Palette): PaletteTask | undefined {
  let index = indexes.get(palette);
  if (!index) indexes.set(palette, (index = new Map(palette.tasks.map((entry) => [entry.type, entry]))));
  const entry = index.get(fields.type);
  return entry?.builtIn && fields.kind !== undefined ? undefined : entry;
}

export function kindOf(task: DocumentTask, palette: Palette): TaskKind {
  const stated = OWN_KINDS.find((kind) => kind === task.fields.kind);
  const isParent = task.children.length > 0;
  const kind = entryFor(task, palette)?.kind ?? stated ?? (isParent ? 'composite' : 'action');
  if (isCooldown(task, palette)) return task.fields.abort === 'lowerPriority' ? 'guard' : kind;
  return kind === 'conditional' && (isParent || stated === 'guard') ? 'guard' : kind;
}

/** Empty for a task that takes no `abort`. */
export function abortTypesOf(task: DocumentTask, palette: Palette): readonly AbortType[] {
  if (isCooldown(task, palette)) return ['none', 'lowerPriority'];
  const kind = kindOf(task, palette);
  const takesAbort = kind === 'guard' || (kind === 'composite' && !entryFor(task, palette)?.isParallel);
  return takesAbort ? Object.values(AbortType) : [];
}

export function takesNegate(task: DocumentTask, palette: Palette): boolean {
  return kindOf(task, palette) === 'guard' && !isCooldown(task, palette);
}

function isCooldown(task: DocumentTask, palette: Palette): boolean {
  return task.fields.type === 'cooldown' && entryFor(task, palette)?.builtIn === true;
}

/** How many enabled children it can have. A conditional can take one, and is then a guard. */
export function capacityOf(task: DocumentTask, palette: Palette): number {
  const entry = entryFor(task, palette);
  const kind = kindOf(task, palette);
  if (kind === 'composite') return entry?.maxChildren ?? Infinity;
  return kind === 'action' || kind === 'subtree' ? 0 : 1;
}

export function nameOf({ fields }: DocumentTask): string {
  const inner = fields.type === 'subtree' ? (textIn(objectIn(fields.tree).name) ?? textIn(fields.ref)) : undefined;
  return textIn(fields.name) || inner || textIn(fields.type) || 'task';
}
