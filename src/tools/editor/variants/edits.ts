// Turns an edit of the tree that a variant stands for into an edit of the variant's own file.
import { quote } from '../../../runtime/common/text';
import { OVERRIDE_FIELDS, OVERRIDE_MAPS, type JsonObject } from '../../../data/files/format';
import { UNSET } from '../../../data/files/merge-variant';
import { isSame, memberOf, withMember } from '../document/json';
import { Refusal } from '../document/refusal';
import { quotedName } from '../document/spots';
import { objectIn, textIn } from '../document/task-facts';
import { dataOfTask, tasksOf, type DocumentTask, type TreeDocument } from '../document/tree-document';
import { isReplaced, overrideOf, type Variant } from './variant';

/** One place as the base has it, as the variant's file has it, and as it was shown before and after an edit. */
interface Versions {
  readonly inherited: unknown;
  readonly own: unknown;
  readonly before: unknown;
  readonly after: unknown;
}

/** What the variant's file must say to stand for `next`. Throws a `Refusal` for what a variant cannot change. */
export function ownAfter(variant: Variant, next: TreeDocument): JsonObject {
  const { own, inherited, document } = variant;
  const tree = { inherited: inherited.fields, own, before: document.fields, after: next.fields };
  const variables = inside(tree, 'variables');
  const gone = Object.keys(objectIn(variables.inherited)).find((name) => !memberOf(variables.after, name));
  if (gone !== undefined) {
    throw new Refusal(`A variant cannot rename or delete the variable ${quote(gone)}. Do that in ${own.extends}.`);
  }
  const declaration = (one: Versions): unknown => (one.inherited === undefined ? one.after : membersAfter(one));
  return {
    ...own,
    name: next.fields.name,
    settings: membersAfter(inside(tree, 'settings')),
    variables: membersAfter(variables, declaration),
    override: overridesAfter(variant, next),
  };
}

/** The variant's file with `task` in the place of the base's task `was`. Overrides below that go, since `task` holds them. */
export function withReplacement(own: JsonObject, was: DocumentTask, task: DocumentTask): JsonObject {
  const id = requireId(own, was);
  const below = tasksOf({ fields: {}, root: was }).slice(1);
  const kept = Object.entries(objectIn(own.override)).filter(([key]) => !below.some(({ fields }) => fields.id === key));
  // A replacement takes over the id by itself.
  const replace = dataOfTask(task.fields.id === id ? { ...task, fields: { ...task.fields, id: undefined } } : task);
  return { ...own, override: withMember(Object.fromEntries(kept), id, { replace }) };
}

function overridesAfter({ own: start, inherited, document, counterparts }: Variant, next: TreeDocument): unknown {
  let own = start;
  const refuseShape = (parent: DocumentTask): never => {
    throw new Refusal(
      `A variant cannot add, delete or move the tasks of its base. Disable a task to leave it out, ` +
        `use "Replace in this variant" on ${quotedName(parent)} to make that branch your own, or edit ${own.extends}.`,
    );
  };
  const visit = (was: DocumentTask, before: DocumentTask, after: DocumentTask, parent: DocumentTask): void => {
    if (before === after) return;
    const differs = (field: string): boolean => !isSame(before.fields[field], after.fields[field]);
    if (isReplaced(start, was) || before.key !== after.key || differs('type') || differs('kind')) {
      const held = new Set(tasksOf({ fields: {}, root: before }).map(({ key }) => key));
      const isMoved = ({ key }: DocumentTask): boolean => counterparts.has(key) && !held.has(key);
      if (tasksOf({ fields: {}, root: after }).some(isMoved)) refuseShape(parent);
      if (!isSame(dataOfTask(before), dataOfTask(after))) own = withReplacement(own, was, after);
      return;
    }
    if (before.children.length !== after.children.length) refuseShape(before);
    const changed = namesIn(before.fields, after.fields).filter(differs);
    const fixed = changed.find((field) => !OVERRIDE_FIELDS.includes(field));
    if (fixed !== undefined) {
      throw new Refusal(
        `A variant cannot change the ${fixed === 'tree' ? 'inline tree' : fixed} of ${quotedName(before)}. ` +
          `Use "Replace in this variant" on that task, or edit ${own.extends}.`,
      );
    }
    if (changed.length > 0) {
      const fields = { inherited: was.fields, own: overrideOf(own, was), before: before.fields, after: after.fields };
      const override = membersAfter(fields, (one, field) =>
        (OVERRIDE_MAPS.includes(field) ? membersAfter : valueAfter)(one),
      );
      own = { ...own, override: withMember(own.override, requireId(own, was), override) };
    }
    before.children.forEach((child, place) => visit(was.children[place], child, after.children[place], before));
  };
  if (document.root && next.root) visit(inherited.root!, document.root, next.root, document.root);
  else if (document.root ?? next.root) refuseShape((document.root ?? next.root)!);
  return own.override;
}

function requireId(own: JsonObject, was: DocumentTask): string {
  const id = textIn(was.fields.id);
  if (id !== undefined) return id;
  throw new Refusal(
    `A variant finds tasks by id, and ${quotedName(was)} has none in ${own.extends}. Select it, and use "Give it an id".`,
  );
}

/** A member that the edit left alone stays as the file has it, even if it only repeats the base. */
function membersAfter(
  versions: Versions,
  change: (member: Versions, name: string) => unknown = valueAfter,
): JsonObject | undefined {
  const entries = namesIn(versions.own, versions.after, versions.before).flatMap((name) => {
    const member = inside(versions, name);
    const value = isSame(member.before, member.after) ? member.own : change(member, name);
    return value === undefined ? [] : [[name, value] as const];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function valueAfter({ inherited, after }: Versions): unknown {
  if (isSame(inherited, after)) return undefined;
  return after === undefined ? UNSET : after;
}

function inside({ inherited, own, before, after }: Versions, name: string): Versions {
  const of = (object: unknown): unknown => memberOf(object, name);
  return { inherited: of(inherited), own: of(own), before: of(before), after: of(after) };
}

function namesIn(...objects: unknown[]): string[] {
  return [...new Set(objects.flatMap((object) => Object.keys(objectIn(object))))];
}
