// A state's transitions are in its machine, so a copy of the state has to bring them.
import { isPlainObject } from '../../../runtime/common/plain-data';
import type { JsonObject } from '../../../data/files/format';
import type { Palette } from '../protocol';
import { editOf, Version } from './edit';
import { withTaskMember } from './field-edits';
import { isSame, memberOf, withMember } from './json';
import { withStatesKept } from './kept-states';
import { isMachine, stateNamesOf, transitionsOf } from './states';
import { objectIn } from './task-facts';
import { endsOf, redirected, sourcesOf, transitionCount, type StatesFor } from './transition-lists';
import { taskOf, type DocumentTask, type TreeDocument } from './tree-document';
import { namesByTask } from './variable-reach';

/** A machine that some of the copied branches were states of. */
export interface Origin {
  /** For each copied branch, its name in that machine, or `null`. */
  readonly names: readonly unknown[];
  /** All of the machine's, since the others tell where in the list a transition belongs. */
  readonly transitions: readonly unknown[];
  /** The declarations that they use. */
  readonly variables: JsonObject;
}

export function originsOf(document: TreeDocument, palette: Palette, tasks: readonly DocumentTask[]): Origin[] {
  const version = new Version(document);
  const machines = [...new Set(tasks.flatMap(({ key }) => version.parent(key) ?? []))];
  return machines.flatMap((machine) => {
    if (!isMachine(machine, palette)) return [];
    const all = stateNamesOf(machine);
    const names = tasks.map((task) => all[machine.children.indexOf(task)] ?? null);
    const transitions = transitionsOf(machine);
    if (!transitions.flatMap(endsOf).some((name) => names.includes(name as string))) return [];
    return [{ names, transitions, variables: declarationsFor(transitions, document.fields.variables) }];
  });
}

/** Keeps them in a copy's `layout`. They are text there, since a layout cannot hold a variable. */
export function withOrigins(copy: TreeDocument, origins: readonly Origin[]): TreeDocument {
  if (origins.length === 0) return copy;
  const layout = withMember(copy.fields.layout, 'machines', JSON.stringify(origins));
  return { ...copy, fields: { ...copy.fields, layout } };
}

/** What `withOrigins` kept. The clipboard can hold anything, so what is malformed is left out. */
export function originsIn({ fields }: TreeDocument): Origin[] {
  const isOrigin = (one: unknown): one is Origin =>
    isPlainObject(one) && Array.isArray(one.names) && Array.isArray(one.transitions) && isPlainObject(one.variables);
  try {
    return [JSON.parse(String(memberOf(fields.layout, 'machines')))].flat().filter(isOrigin);
  } catch {
    return [];
  }
}

/**
 * Gives transitions to the copies with those `keys`, which `after` has and `before` does not. Copies get the transitions
 * between them. One whose name was free, as after a cut, also gets those to and from the other states of its machine.
 */
export function withCopiedTransitions(
  before: TreeDocument,
  after: TreeDocument,
  palette: Palette,
  origins: readonly Origin[],
  keys: readonly string[],
): { document: TreeDocument; note?: string } {
  if (origins.length === 0) return { document: after };
  let document = withStatesKept(editOf(before, after, palette));
  const counts = { brought: 0, left: 0 };
  for (const origin of origins) {
    const machine = new Version(document).parent(keys[origin.names.findIndex((name) => name !== null)]);
    const isHome = machine && isMachine(machine, palette);
    const { transitions, brought, left } = merged(origin, isHome ? machine : taskOf({}), keys);
    counts.brought += brought.length;
    counts.left += left;
    if (brought.length === 0) continue;
    document = withTaskMember(document, machine!.key, 'params', 'transitions', transitions);
    const declared = objectIn(document.fields.variables);
    const variables = { ...declared, ...declarationsFor(brought, origin.variables), ...declared };
    if (Object.keys(variables).length > 0) document = { ...document, fields: { ...document.fields, variables } };
  }
  const notes = [
    counts.brought > 0 && `${transitionCount(counts.brought)} came along.`,
    counts.left > 0 && `The original had ${transitionCount(counts.left)} that could not come along in full.`,
  ];
  return { document, note: notes.filter(Boolean).join(' ') };
}

/** The machine's list with the origin's transitions that fit in it. `left` counts those that do not, or only in part. */
function merged(
  origin: Origin,
  machine: DocumentTask,
  keys: readonly string[],
): { transitions: unknown[]; brought: unknown[]; left: number } {
  const names = stateNamesOf(machine);
  const newNames = keys.map((key) => names[machine.children.findIndex((child) => child.key === key)]);
  const isCopied = (name: unknown): boolean => typeof name === 'string' && origin.names.includes(name);
  const copies: StatesFor = (name) => (isCopied(name) ? [newNames[origin.names.indexOf(name)] ?? []].flat() : []);
  const isOther = (name: unknown): boolean => names.includes(name as string) && !newNames.includes(name as string);
  const all: StatesFor = (name) => (isCopied(name) ? copies(name) : isOther(name) ? [name] : []);

  const transitions = transitionsOf(machine).slice();
  const brought: unknown[] = [];
  let [left, next] = [0, 0];
  for (const transition of origin.transitions) {
    const [rest] = redirected(transition, (name) => (isCopied(name) ? [] : [name]));
    const place = rest === undefined ? -1 : transitions.findIndex((each, at) => at >= next && isSame(each, rest));
    if (place >= 0) next = place + 1;
    const own = endsOf(transition).filter(isCopied);
    if (own.length === 0) continue;
    const isBack = own.every((name) => copies(name)[0] === name);
    let added: unknown[];
    if (!isBack) transitions.push(...(added = sourcesOf(transition).length > 0 ? redirected(transition, copies) : []));
    else if (place >= 0) transitions.splice(place, 1, ...(added = redirected(transition, (name) => [name])));
    else {
      added = redirected(transition, all, rest === undefined ? all : copies);
      transitions.splice(next, 0, ...added);
      next += added.length;
    }
    brought.push(...added);
    if (added.length === 0 || sourcesOf(added[0]).length < sourcesOf(transition).length) left++;
  }
  return { transitions, brought, left };
}

function declarationsFor(transitions: readonly unknown[], variables: unknown): JsonObject {
  const [used] = namesByTask({ fields: { variables }, root: taskOf({ params: { transitions } }) });
  return Object.fromEntries(Object.entries(objectIn(variables)).filter(([name]) => used.has(name)));
}
