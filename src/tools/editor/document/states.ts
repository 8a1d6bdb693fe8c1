// What a state machine or a switch in a document says: its children's names, and its transitions.
import type { Palette } from '../protocol';
import { memberOf } from './json';
import { entryFor, nameOf, textIn } from './task-facts';
import { endsOf } from './transition-lists';
import type { DocumentTask } from './tree-document';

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
export function isNamedElsewhere({ fields }: DocumentTask): boolean {
  return fields.type === 'subtree' && fields.name === undefined && typeof fields.ref === 'string';
}

/** A tree in another file is most likely named like that file. */
export function likelyNameOf(task: DocumentTask): string {
  return isNamedElsewhere(task) ? nameOf(task).replace(/^.*\/|\..*$/g, '') : nameOf(task);
}

export function namesUsedBy(machine: DocumentTask): Set<string> {
  const used = transitionsOf(machine).flatMap(endsOf);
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
