// The editor shows a variant as the whole tree that it stands for, and keeps only the differences in its file.
import { isPlainObject } from '../../../runtime/common/plain-data';
import type { JsonObject } from '../../../data/files/format';
import { mergeVariant } from '../../../data/files/merge-variant';
import { memberOf } from '../document/json';
import { textIn } from '../document/task-facts';
import { dataOf, documentOf, withKeysOf, type DocumentTask, type TreeDocument } from '../document/tree-document';

/** One version of a variant, over one version of its base. */
export interface Variant {
  /** What its own file says. */
  readonly own: Readonly<JsonObject>;
  /** The tree that it would be if it changed nothing. */
  readonly inherited: TreeDocument;
  /** The tree that it is. */
  readonly document: TreeDocument;
  /** By key, the base's task in the place of each task. The tasks below a replacement have none. */
  readonly counterparts: ReadonlyMap<string, DocumentTask>;
}

/** Where a task comes from. An `own` one is a replacement, or is below one. */
export type Descent = 'inherited' | 'overridden' | 'own';

/** The ordinary file that a variant stands for. It passes over mistakes, which the check of the file reports. */
export function wholeOf(base: JsonObject, own: JsonObject): JsonObject {
  return mergeVariant(base, own, { report: () => {}, names: { base: '', variant: '' } });
}

/** Tasks keep the keys that they have in `like`. Throws if something in the place of a task is not one. */
export function variantOf(own: JsonObject, base: TreeDocument, like: TreeDocument | undefined): Variant {
  const data = dataOf(base);
  const inherited = documentOf(wholeOf(data, { extends: own.extends }));
  const { fields, root } = documentOf(wholeOf(data, own));
  const document = { fields, root: root && withKeysOf(like?.root, root) };
  const counterparts = new Map<string, DocumentTask>();
  const pair = (task: DocumentTask, was: DocumentTask): void => {
    counterparts.set(task.key, was);
    if (!isReplaced(own, was)) task.children.forEach((child, place) => pair(child, was.children[place]));
  };
  if (document.root) pair(document.root, inherited.root!);
  return { own, inherited, document, counterparts };
}

/** What a variant's file says about a task of its base. */
export function overrideOf(own: JsonObject, inherited: DocumentTask): unknown {
  const id = textIn(inherited.fields.id);
  return id === undefined ? undefined : memberOf(own.override, id);
}

export function isReplaced(own: JsonObject, inherited: DocumentTask): boolean {
  return isPlainObject(memberOf(overrideOf(own, inherited), 'replace'));
}

export function descentOf({ own, counterparts }: Variant, key: string): Descent {
  const was = counterparts.get(key);
  if (!was || isReplaced(own, was)) return 'own';
  return overrideOf(own, was) === undefined ? 'inherited' : 'overridden';
}
