// A state machine and a switch know their children by name, so edits must keep the names and their uses in step.
import { isPlainObject } from '../../../runtime/common/plain-data';
import type { Palette } from '../protocol';
import { isRead, mapMembers, memberOf, withMember } from './json';
import { entryFor, nameOf, textIn } from './task-facts';
import { mapTasks, tasksOf, type DocumentTask, type TreeDocument } from './tree-document';

/** A class of the user's may have the same type, and is left alone. */
export function knowsChildrenByName(task: DocumentTask, palette: Palette): boolean {
  const { type } = task.fields;
  return (type === 'states' || type === 'switch') && entryFor(task, palette)?.builtIn === true;
}

export function isMachine(task: DocumentTask, palette: Palette): boolean {
  return task.fields.type === 'states' && knowsChildrenByName(task, palette);
}

export function transitionsOf({ fields }: DocumentTask): readonly unknown[] {
  const transitions = memberOf(fields.params, 'transitions');
  return Array.isArray(transitions) ? transitions : [];
}

/** An unnamed subtree in another file goes by the name of that file's tree, which the document does not have. */
function isNamedElsewhere({ fields }: DocumentTask): boolean {
  return fields.type === 'subtree' && fields.name === undefined && typeof fields.ref === 'string';
}

/** A tree in another file is most likely named like that file. */
function likelyNameOf(task: DocumentTask): string {
  return isNamedElsewhere(task) ? nameOf(task).replace(/^.*\/|\..*$/g, '') : nameOf(task);
}

function namesUsedBy(machine: DocumentTask): Set<string> {
  const used = transitionsOf(machine).flatMap((each) => [memberOf(each, 'from'), memberOf(each, 'to')].flat());
  return new Set(used.flatMap((name) => textIn(name) ?? []));
}

/** The name of each child. That of a tree in another file is worked out from the names that the transitions use. */
export function stateNamesOf(machine: DocumentTask): string[] {
  const names = machine.children.map(nameOf);
  const elsewhere = machine.children.filter(isNamedElsewhere);
  if (elsewhere.length === 0) return names;
  const unknown = [...namesUsedBy(machine)].filter((name) => !names.includes(name));
  return machine.children.map((child, place) => {
    if (!elsewhere.includes(child)) return names[place];
    const stem = likelyNameOf(child);
    const only = elsewhere.length === 1 && unknown.length === 1 ? unknown[0] : stem;
    return unknown.find((name) => name.toLowerCase() === stem.toLowerCase()) ?? only;
  });
}

/**
 * Follows up an edit that turned `before` into `after`. The uses of a renamed state follow it, a task that takes a state's
 * place takes its name, a newcomer gets a name of its own, and the transitions of a state that has gone go too.
 */
export function withStatesKept(before: TreeDocument, after: TreeDocument, palette: Palette): TreeDocument {
  let known: Map<string, DocumentTask> | undefined;
  return mapTasks(after, (task) => {
    if (!knowsChildrenByName(task, palette)) return task;
    known ??= new Map(tasksOf(before).map((old) => [old.key, old]));
    const old = known.get(task.key);
    if (
      old?.fields === task.fields &&
      task.children.every(isSameAt(old)) &&
      task.children.length === old.children.length
    )
      return task;
    // A pasted machine is its own past, and so is a composite that has just been given this type.
    return kept(old && old.fields.type === task.fields.type && knowsChildrenByName(old, palette) ? old : task, task);
  });
}

/** What to tell the user if `withStatesKept`, in making `kept` of `edited`, has dropped transitions. */
export function noteOnDropped(edited: TreeDocument, kept: TreeDocument): string | undefined {
  const countIn = (document: TreeDocument): number => tasksOf(document).flatMap(transitionsOf).length;
  const count = countIn(edited) - countIn(kept);
  if (count <= 0) return undefined;
  return count === 1
    ? 'A transition has lost its state, and is gone too. Undo brings it back.'
    : `${count} transitions have lost their state, and are gone too. Undo brings them back.`;
}

/** An edit deep inside a child leaves its key and its fields as they were. */
function isSameAt({ children }: DocumentTask): (child: DocumentTask, place: number) => boolean {
  return ({ key, fields }, place) => key === children[place]?.key && fields === children[place].fields;
}

function kept(old: DocumentTask, task: DocumentTask): DocumentTask {
  const oldNames = stateNamesOf(old);
  const heirs = old.children.map((child, place) => heirOf(child, oldNames[place], old, task));
  const names = newNames(old, task, heirs);
  /** The new name by the old one. That of a child which has gone is `undefined`. */
  const renamed = new Map<unknown, string | undefined>();
  oldNames.forEach((name, place) => {
    if (!renamed.has(name)) renamed.set(name, heirs[place] && names[task.children.indexOf(heirs[place])]);
  });
  const next = { ...task, fields: { ...task.fields, params: followedParams(task, renamed) } };
  const used = namesUsedBy(next);
  const children = task.children.map((child, place) => {
    const name = names[place];
    // A name that is only a guess is written down once a transition depends on it.
    const isSure = !isNamedElsewhere(child) || !used.has(name);
    return isSure && name === likelyNameOf(child) ? child : { ...child, fields: { ...child.fields, name } };
  });
  return { ...next, children };
}

/** A different name for each child of `task`. `heirs` has the one that stands for each child of `old`. */
function newNames(old: DocumentTask, task: DocumentTask, heirs: readonly (DocumentTask | undefined)[]): string[] {
  const oldNames = stateNamesOf(old);
  const used = namesUsedBy(task);
  const wishes = task.children.map((child) => {
    const place = heirs.indexOf(child);
    const [former, formerName] = [old.children[place], oldNames[place]];
    if (!former) return { name: likelyNameOf(child), isKept: false };
    const isUnwrapped = contains(former, child.key) && child.fields.name !== undefined;
    const hasOwnName = child.key === former.key ? !(isNamedElsewhere(child) && used.has(formerName)) : isUnwrapped;
    const name = hasOwnName ? likelyNameOf(child) : formerName;
    return { name, isKept: name === formerName && oldNames.indexOf(name) === place };
  });
  // A child that keeps its name has the first claim to it.
  const taken = new Set(wishes.filter(({ isKept }) => isKept).map(({ name }) => name));
  return wishes.map(({ name, isKept }) => {
    if (isKept) return name;
    const stem = name.replace(/ \d+$/, '');
    for (let count = 2; taken.has(name); count++) name = `${stem} ${count}`;
    taken.add(name);
    return name;
  });
}

function followedParams(task: DocumentTask, renamed: ReadonlyMap<unknown, string | undefined>): unknown {
  const { params } = task.fields;
  const follow = (name: unknown): unknown => renamed.get(name) ?? name;
  if (task.fields.type === 'switch') {
    const cases = memberOf(params, 'cases');
    return isRead(cases) ? params : withMember(params, 'cases', mapMembers(cases, follow));
  }
  const remains = (name: unknown): boolean => !renamed.has(name) || renamed.get(name) !== undefined;
  const given = memberOf(params, 'transitions') ?? [];
  const transitions = Array.isArray(given) ? given.flatMap((each) => followed(each, follow, remains)) : given;
  return withMember(params, 'transitions', transitions);
}

/** The child that stands for an old one: itself, or a newcomer that wraps it, that it wrapped, or that has its name. */
function heirOf(child: DocumentTask, name: string, old: DocumentTask, task: DocumentTask): DocumentTask | undefined {
  const same = task.children.find(({ key }) => key === child.key);
  if (same) return same;
  const newcomers = task.children.filter(({ key }) => !old.children.some((other) => other.key === key));
  return (
    newcomers.find((other) => contains(other, child.key) || contains(child, other.key) || nameOf(other) === name) ??
    // Extracting an unnamed branch leaves an unnamed subtree in its place.
    newcomers.find((other) => isNamedElsewhere(other) && task.children.indexOf(other) === old.children.indexOf(child))
  );
}

function contains(task: DocumentTask, key: string): boolean {
  return task.key === key || task.children.some((child) => contains(child, key));
}

/** The transition with its states' new names, or nothing if it has lost its target or all its sources. */
function followed(
  transition: unknown,
  follow: (name: unknown) => unknown,
  remains: (name: unknown) => boolean,
): unknown[] {
  if (!isPlainObject(transition)) return [transition];
  const { from, to } = transition;
  const sources = [from].flat();
  const left = [...new Set(sources.filter((name) => remains(name)).map(follow))];
  if (!remains(to) || (left.length === 0 && sources.length > 0)) return [];
  const next = { ...transition };
  if (to !== undefined) next.to = follow(to);
  if (from !== undefined) next.from = Array.isArray(from) ? left : left[0];
  return [next];
}
