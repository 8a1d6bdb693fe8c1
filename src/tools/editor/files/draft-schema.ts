import * as v from 'valibot';
import { isPlainObject } from '../../../runtime/common/plain-data';
import { documentOf } from '../document/tree-document';
import type { Draft, DraftChange, DraftVersion, FileData } from '../protocol';
import { attempt } from './attempt';

const STAMP = v.nullable(v.string());
// Both become part of a file's name.
const VERSION = {
  id: v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/)),
  revision: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
};
const SOURCE = v.object({ from: v.string(), tree: v.optional(v.string()), stamp: STAMP });
const DATA = v.custom<FileData>((data) => isPlainObject(data) && Boolean(attempt(() => documentOf(data))));

/** Checks a draft that comes from a request, a file or a browser's storage. */
export const DRAFT: v.GenericSchema<Draft> = v.object({
  ...VERSION,
  tab: v.string(),
  time: v.number(),
  folder: v.string(),
  path: v.string(),
  base: STAMP,
  source: v.optional(SOURCE),
  data: DATA,
  includes: v.array(v.object(VERSION)),
  imports: v.optional(v.array(v.object({ path: v.string(), source: SOURCE, data: DATA }))),
  port: v.optional(v.string()),
});

export const DRAFT_CHANGE: v.GenericSchema<DraftChange> = v.union([
  v.object({ keep: DRAFT }),
  v.object({ drop: v.object(VERSION) }),
]);

/** Names one version of a draft. Its content never changes. */
export function versionName({ id, revision }: DraftVersion): string {
  return `${id}.${revision}`;
}

/** Whether `draft` is that version, or an earlier one of the same draft. */
export function isUpTo(draft: DraftVersion, { id, revision }: DraftVersion): boolean {
  return draft.id === id && draft.revision <= revision;
}
