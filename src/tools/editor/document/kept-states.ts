// A state machine and a switch know their children by name, so edits must keep the names and their uses in step.
import { quote } from '../../../runtime/common/text';
import type { Edit } from './edit';
import { isRead, mapMembers, memberOf, withMember } from './json';
import { quotedName } from './spots';
import {
  isMachine,
  isNamedElsewhere,
  knowsChildrenByName,
  likelyNameOf,
  namesUsedBy,
  stateNamesOf,
  transitionsOf,
} from './states';
import { nameOf } from './task-facts';
import { endsOf, redirected, sourcesOf, transitionCount, waitsForEnd, type StatesFor } from './transition-lists';
import { isEnabled, mapTasks, type DocumentTask, type TreeDocument } from './tree-document';

/** One machine or switch on both sides of an edit. */
interface Succession {
  readonly old: DocumentTask;
  readonly task: DocumentTask;
  readonly oldNames: readonly string[];
  /** A different name for each child of `task`. */
  readonly names: readonly string[];
  /** For each child of `old`, the child of `task` that stands for it. */
  readonly heirs: readonly (DocumentTask | undefined)[];
}

/**
 * The edited tree, in which the uses of a renamed state follow it, a task that takes a state's place takes its name, and a
 * newcomer has a name of its own. Transitions go with their states to another machine, and go when their states do.
 */
export function withStatesKept(edit: Edit): TreeDocument {
  return mapTasks(edit.after.document, (task) => {
    if (!knowsChildrenByName(task, edit.palette)) return task;
    const known = edit.before.task(task.key);
    if (known && isUnchanged(known, task)) return task;
    // A pasted machine is its own past, and so is a composite that has just been given this type.
    const isKnown = known && known.fields.type === task.fields.type && knowsChildrenByName(known, edit.palette);
    const succession = successionOf(isKnown ? known : task, task);
    const follow = task.fields.type === 'switch' ? paramsOfSwitch : paramsOfMachine;
    return withNames({ ...task, fields: { ...task.fields, params: follow(succession, edit) } }, succession.names);
  });
}

/** An edit deep inside a child leaves its key and its fields as they were. */
function isUnchanged(old: DocumentTask, { fields, children }: DocumentTask): boolean {
  return (
    old.fields === fields &&
    old.children.length === children.length &&
    old.children.every((child, place) => child.key === children[place].key && child.fields === children[place].fields)
  );
}

function successionOf(old: DocumentTask, task: DocumentTask): Succession {
  const oldNames = stateNamesOf(old);
  const heirs = old.children.map((child, place) => heirOf(child, oldNames[place], old, task));
  return { old, task, oldNames, heirs, names: newNames(old, task, heirs) };
}

/** The child that stands for an old one: itself, or a newcomer that wraps it, that it wrapped, or that has its name. */
function heirOf(child: DocumentTask, name: string, old: DocumentTask, task: DocumentTask): DocumentTask | undefined {
  const same = task.children.find(({ key }) => key === child.key);
  if (same) return same;
  const newcomers = task.children.filter(({ key }) => !old.children.some((other) => other.key === key));
  const related = newcomers.filter((other) => contains(other, child.key) || contains(child, other.key));
  return (
    related.find(isEnabled) ??
    related.at(0) ??
    newcomers.find((other) => nameOf(other) === name) ??
    // Extracting an unnamed branch leaves an unnamed subtree in its place.
    newcomers.find((other) => isNamedElsewhere(other) && task.children.indexOf(other) === old.children.indexOf(child))
  );
}

function contains(task: DocumentTask, key: string): boolean {
  return task.key === key || task.children.some((child) => contains(child, key));
}

function newNames(old: DocumentTask, task: DocumentTask, heirs: Succession['heirs']): string[] {
  const oldNames = stateNamesOf(old);
  const used = namesUsedBy(task);
  const hasOwnName = (child: DocumentTask, former: DocumentTask, formerName: string): boolean => {
    const isSame = child.key === former.key;
    // In a switch the name is the value that selects the child, so only a rename may change it.
    if (task.fields.type === 'switch') return isSame && child.fields.type === former.fields.type;
    if (isSame) return !(isNamedElsewhere(child) && used.has(formerName));
    return contains(former, child.key) && child.fields.name !== undefined;
  };
  const wishes = task.children.map((child) => {
    const place = heirs.indexOf(child);
    const [former, formerName] = [old.children[place], oldNames[place]];
    if (!former) return { name: likelyNameOf(child), isKept: false };
    const name = hasOwnName(child, former, formerName) ? likelyNameOf(child) : formerName;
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

function withNames(task: DocumentTask, names: readonly string[]): DocumentTask {
  const used = namesUsedBy(task);
  const children = task.children.map((child, place) => {
    const name = names[place];
    // A name that is only a guess is written down once a transition depends on it.
    const isSure = !isNamedElsewhere(child) || !used.has(name);
    return isSure && name === likelyNameOf(child) ? child : { ...child, fields: { ...child.fields, name } };
  });
  return { ...task, children };
}

/** A name that no old child had stays as it is. */
function heirsByName({ task, oldNames, names, heirs }: Succession): StatesFor {
  return (name) => {
    const place = oldNames.indexOf(name as string);
    if (place < 0) return [name];
    return heirs[place] ? [names[task.children.indexOf(heirs[place])]] : [];
  };
}

function paramsOfSwitch(succession: Succession, { say }: Edit): unknown {
  const { old, task, oldNames, names, heirs } = succession;
  const follow = heirsByName(succession);
  const given = memberOf(task.fields.params, 'cases');
  const cases = isRead(given) ? given : mapMembers(given, (name) => follow(name)[0] ?? name);

  const [before, after] = [given, cases].map((each) => new Map(isRead(each) ? [] : Object.entries(each ?? {})));
  const changed = [...new Set([...oldNames, ...before.keys()])].filter((value) => {
    const was = oldNames.indexOf(String(before.get(value) ?? value));
    const is = names.indexOf(String(after.get(value) ?? value));
    if (was < 0) return is >= 0 && old.children.some(({ key }) => key === task.children[is].key);
    const isWhole = heirs.filter((heir) => heir === heirs[was]).length === 1 && partsOf(succession, was).length <= 1;
    return is < 0 || task.children[is] !== heirs[was] || !isWhole;
  });
  if (changed.length > 0) {
    say(`The switch ${quotedName(task)} now runs something else for ${changed.map(quote).join(', ')}.`);
  }
  return withMember(task.fields.params, 'cases', cases);
}

/** If the old child at `place` was unwrapped, its children that are now the task's own. */
function partsOf({ old, task, heirs }: Succession, place: number): DocumentTask[] {
  const child = old.children[place];
  if (!heirs[place] || heirs[place].key === child.key) return [];
  return task.children.filter(({ key }) => child.children.some((part) => part.key === key));
}

function paramsOfMachine(succession: Succession, edit: Edit): unknown {
  const { task } = succession;
  const given = memberOf(task.fields.params, 'transitions') ?? [];
  if (!Array.isArray(given)) return task.fields.params;
  noteStates(succession, edit);
  const transitions = ownTransitions(succession, edit);
  for (const { machine, brought } of arrivals(succession, edit)) {
    // An unwrapped machine's transitions came before its own end, and so before those that wait for that.
    const place = succession.old.children.findIndex(({ key }) => key === machine.key);
    const [name] = place < 0 ? [] : heirsByName(succession)(succession.oldNames[place]);
    const leaves = (each: unknown): boolean => sourcesOf(each).length === 0 || sourcesOf(each).includes(name);
    const end = place < 0 ? -1 : transitions.findIndex((each) => waitsForEnd(each) && leaves(each));
    transitions.splice(end < 0 ? transitions.length : end, 0, ...brought);
    edit.say(`${transitionCount(brought.length)} of ${quotedName(machine)} went along with the states.`);
  }
  return withMember(task.fields.params, 'transitions', transitions);
}

/** Tells of states that were joined or split, and of a new initial one. */
function noteStates(succession: Succession, { say, palette }: Edit): void {
  const { old, task, oldNames, names, heirs } = succession;
  const nameIn = (child: DocumentTask): string => quote(names[task.children.indexOf(child)]);
  for (const child of task.children) {
    const joined = oldNames.filter((_, place) => heirs[place] === child);
    if (joined.length < 2) continue;
    say(
      `${joined.map(quote).join(', ')} are now one state, ${nameIn(child)}: ` +
        'a transition to or from any of them now enters or leaves the whole.',
    );
  }
  old.children.forEach((child, place) => {
    if (partsOf(succession, place).length < 2) return;
    const [name, heir] = [quote(oldNames[place]), nameIn(heirs[place]!)];
    say(
      isMachine(child, palette)
        ? `A transition to ${name} now leads to ${heir}, and one from it leaves each of its states.`
        : `The transitions of ${name} now belong to ${heir} alone.`,
    );
  });
  const [was, is] = [old.children.findIndex(isEnabled), task.children.find(isEnabled)];
  if (was < 0 || !is) return;
  if (heirs[was] !== is || partsOf(succession, was).length > 1)
    say(`The initial state of ${quotedName(task)} is now ${nameIn(is)}.`);
}

/** The transitions that the machine had, between the states that it has now. */
function ownTransitions(succession: Succession, edit: Edit): unknown[] {
  const { old, task, oldNames, names, heirs } = succession;
  const follow = heirsByName(succession);
  const placeOf = (name: unknown): number => oldNames.indexOf(name as string);
  const isJoined = (one: unknown, other: unknown): boolean => {
    const heir = heirs[placeOf(one)];
    return heir !== undefined && heir === heirs[placeOf(other)] && heirs.indexOf(heir) !== heirs.lastIndexOf(heir);
  };
  const sourcesFor: StatesFor = (name) => {
    const place = placeOf(name);
    const parts = place >= 0 && isMachine(old.children[place], edit.palette) ? partsOf(succession, place) : [];
    return parts.length > 1 ? parts.map((part) => names[task.children.indexOf(part)]) : follow(name);
  };
  const parentOf = (name: unknown): DocumentTask | undefined => edit.after.parent(old.children[placeOf(name)]?.key);
  const wentAlong = (source: unknown, to: unknown): boolean => {
    const parent = parentOf(source);
    return parent !== undefined && parent === parentOf(to) && isMachine(parent, edit.palette);
  };

  const counts = { lost: 0, inside: 0, narrowed: 0 };
  const transitions = transitionsOf(task).flatMap((transition) => {
    const to = memberOf(transition, 'to');
    // Between joined states, it would start the whole again and again.
    const remaining: StatesFor = (name) => (isJoined(name, to) ? [] : sourcesFor(name));
    const next = redirected(transition, follow, remaining);
    const sources = sourcesOf(transition);
    const cut = sources.filter((name) => (next.length === 0 || remaining(name).length === 0) && !wentAlong(name, to));
    if (cut.some((name) => isJoined(name, to))) counts.inside++;
    else if (next.length === 0 && (cut.length > 0 || sources.length === 0)) counts.lost++;
    else if (cut.length > 0) counts.narrowed++;
    return next;
  });
  const { lost, inside, narrowed } = counts;
  if (inside > 0) edit.say(`That drops ${transitionCount(inside)} between them. Wrap them in "states" to keep those.`);
  if (lost === 1) edit.say('A transition has lost its state, and is gone too. Undo brings it back.');
  if (lost > 1) edit.say(`${lost} transitions have lost their state, and are gone too. Undo brings them back.`);
  if (narrowed > 0) edit.say(`${transitionCount(narrowed)} from several states lost a source.`);
  return transitions;
}

/** By the machine that they come from, the transitions between the states that have come here from one. */
function arrivals({ task, names }: Succession, edit: Edit): { machine: DocumentTask; brought: unknown[] }[] {
  const parents = new Set(task.children.flatMap(({ key }) => edit.before.parent(key) ?? []));
  return [...parents].flatMap((machine) => {
    if (machine.key === task.key || !isMachine(machine, edit.palette)) return [];
    const renamed = new Map<unknown, string>();
    stateNamesOf(machine).forEach((name, place) => {
      const here = task.children.findIndex(({ key }) => key === machine.children[place].key);
      if (here >= 0 && !renamed.has(name)) renamed.set(name, names[here]);
    });
    const isWrapper = edit.before.task(task.key) === undefined;
    // The wrapper of a single state takes over all of its transitions.
    if (isWrapper && renamed.size === 1) return [];
    const follow: StatesFor = (name) => (renamed.has(name) ? [renamed.get(name)] : []);
    const brought = transitionsOf(machine).flatMap((transition) => {
      const to = endsOf(transition).at(-1);
      if (!renamed.has(to)) return [];
      if (isWrapper || sourcesOf(transition).length > 0) return redirected(transition, follow);
      // "Any state" must not come to mean the states that were here already.
      const from = Array.from(renamed.keys()).filter((name) => name !== to || waitsForEnd(transition));
      return from.length > 0 ? redirected({ from, ...(transition as object) }, follow) : [];
    });
    const isUnwrapped = edit.after.task(machine.key) === undefined;
    const lost = isUnwrapped ? transitionsOf(machine).length - brought.length : 0;
    if (lost > 0) edit.say(`${quotedName(machine)} took ${transitionCount(lost)} with it.`);
    return brought.length > 0 ? [{ machine, brought }] : [];
  });
}
