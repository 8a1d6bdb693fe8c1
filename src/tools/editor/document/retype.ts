import type { JsonObject } from '../../../data/files/format';
import type { Palette } from '../protocol';
import { graft } from './branches';
import { inlineTreeOf } from './inline-trees';
import { memberOf } from './json';
import { hasMadeName } from './made-names';
import { Refusal } from './refusal';
import { lineOf, replace } from './shape-edits';
import { quotedName, refusalOf } from './spots';
import { abortTypesOf, capacityOf, entryFor, kindOf, objectIn, takesNegate } from './task-facts';
import { dataOf, documentOf, type DocumentTask, type TreeDocument } from './tree-document';

/** Gives a task another type. The tasks of an inline tree become its branch. Throws a `Refusal` if they would be lost. */
export function retype(document: TreeDocument, palette: Palette, key: string, fields: JsonObject): TreeDocument {
  const old = lineOf(document, key).at(-1)!;
  const task = retyped(old, fields, palette);
  const next = replace(document, key, [task]);
  if (memberOf(old.fields.tree, 'root') === undefined || task.fields.tree === old.fields.tree) return next;
  const refuse = (reason: string): never => {
    throw new Refusal(`${quotedName(old)} holds an inline tree, ${reason}`);
  };
  if (capacityOf(task, palette) === 0) {
    refuse('which that type would drop. Choose a type that takes children, or delete the task.');
  }
  if (Object.keys(objectIn(old.fields.bind)).length > 0) {
    refuse('whose bindings that type would drop. Reset them first, or wrap the task.');
  }
  let branch: TreeDocument;
  try {
    branch = documentOf(dataOf(inlineTreeOf(document, key)!));
  } catch {
    return refuse('which cannot be read. Repair it in the file, or delete the task.');
  }
  const refusal = refusalOf(next, palette, branch.root!, { at: 'inside', key });
  if (refusal) throw new Refusal(refusal);
  return graft(next, palette, branch, { at: 'inside', key });
}

/** The params and options that `before` has, and `after` does not. */
export function droppedSettings(before: DocumentTask, after: DocumentTask): string[] {
  const namesOf = ({ fields }: DocumentTask): string[] => [
    ...Object.keys(objectIn(fields.params)),
    ...['abort', 'negate', 'ref', 'bind'].filter((name) => fields[name] !== undefined),
  ];
  return namesOf(before).filter((name) => !namesOf(after).includes(name));
}

/** The task as another type, which `fields` give. It keeps its children, and the options and params that still apply. */
export function retyped(task: DocumentTask, fields: JsonObject, palette: Palette): DocumentTask {
  const { name, id, comment, priority, instant, disabled, layout, abort, negate } = task.fields;
  const entry = entryFor({ fields }, palette);
  const next = { ...task, fields };
  const kind = kindOf(next, palette);
  const old = objectIn(task.fields.params);
  const kept = Object.entries(old).filter(([param]) => entry?.params.some(({ name }) => name === param));
  const params = { ...Object.fromEntries(kept), ...objectIn(fields.params) };
  const isNamedByHand = name !== undefined && !hasMadeName(task.fields);
  const { ref, tree, bind } = task.fields;
  const isSubtree = fields.type === 'subtree' && kind === 'subtree';
  const keepsSource = isSubtree && fields.ref === undefined && fields.tree === undefined;
  return {
    ...task,
    fields: {
      ...{ id, comment, priority, instant, disabled, layout, ...fields },
      ...(keepsSource && { ref, tree }),
      ...((isSubtree || fields.type === 'dynamicSubtree') && { bind }),
      kind: fields.kind === undefined ? undefined : kind,
      name: isNamedByHand || (fields.name === undefined && 'run' in params) ? name : fields.name,
      abort: abortTypesOf(next, palette).find((type) => type === abort),
      negate: takesNegate(next, palette) ? negate : undefined,
      params: Object.keys(params).length > 0 ? params : undefined,
    },
  };
}
