// What follows from open files being subtrees of one another.
import { messageOf, quote } from '../../../runtime/common/text';
import type { FileData, Finding } from '../protocol';
import { ServerGone, type Call } from './client';
import type { OpenFile } from './open-file';

export function partsOf(file: OpenFile, all: readonly OpenFile[]): OpenFile[] {
  return all.length > 1 ? all.filter(({ path }) => file.referredPaths.includes(path)) : [];
}

/** The file, and the never-saved files that it leads to. */
export function withNewParts(file: OpenFile, all: readonly OpenFile[]): OpenFile[] {
  const found = new Set([file]);
  for (const one of found) for (const part of partsOf(one, all)) if (part.stamp === null) found.add(part);
  return Array.from(found);
}

/**
 * Leaves out an import that is neither edited nor shown, and the extracts whose extraction was undone.
 * An extract whose task was cut or deleted stays, since a paste or an undo needs it.
 */
export function inUse(all: readonly OpenFile[], current: OpenFile): OpenFile[] {
  const isSpare = (file: OpenFile): boolean => file.isExtract || (file.imported !== undefined && !file.isEdited);
  const wanted = new Set(all.filter((file) => !isSpare(file) || file === current));
  for (const file of wanted) {
    for (const part of partsOf(file, all)) wanted.add(part);
    for (const part of all)
      if (part.isExtract && !wanted.has(part) && file.refersInHistory(part.path, 'earlier')) wanted.add(part);
  }
  return all.filter((file) => wanted.has(file));
}

/** Parts go first, so that a running game never finds a reference to a file that is not there yet. */
export async function saveInOrder(
  files: readonly OpenFile[],
  partsToSave: (file: OpenFile) => readonly OpenFile[],
  write: (file: OpenFile) => Promise<boolean>,
): Promise<boolean> {
  const outcomes = new Map<OpenFile, boolean>();
  const visit = async (file: OpenFile): Promise<boolean> => {
    if (outcomes.has(file)) return outcomes.get(file)!;
    // For a cycle, which is a mistake but must not stop work from being saved.
    outcomes.set(file, true);
    file.saveError = undefined;
    try {
      for (const part of partsToSave(file)) {
        const isNew = part.stamp === null;
        if (!(await visit(part)) && isNew) throw new Error(`Its subtree ${quote(part.path)} must be saved first.`);
      }
      outcomes.set(file, await write(file));
    } catch (error) {
      file.saveError = messageOf(error);
      outcomes.set(file, false);
    }
    return outcomes.get(file)!;
  };
  for (const file of files) await visit(file);
  return [...outcomes.values()].every(Boolean);
}

/** Checks a file as if all were saved. Gives `undefined` if there is no server to ask. */
export async function findingsOf(call: Call, file: OpenFile, all: readonly OpenFile[]): Promise<Finding[] | undefined> {
  const others = all.filter((other) => other !== file);
  const check = (data: FileData): Promise<Finding[]> =>
    call('check', {
      path: file.path,
      data,
      unsaved: Object.fromEntries(others.filter(({ isDirty }) => isDirty).map(({ path, data }) => [path, data])),
      asSubtree: others.some((other) => other.referredPaths.includes(file.path) && other.inheritance.base !== file),
    });
  try {
    if (!file.inheritance.isVariant) return await check(file.data);
    if (!file.inheritance.variant) return [];
    const [whole, own] = await Promise.all([check(file.wholeData), check(file.data)]);
    return withThoseOfVariant(whole, own);
  } catch (error) {
    if (error instanceof ServerGone) return undefined;
    return [{ severity: 'error', text: `The tree could not be checked: ${messageOf(error)}` }];
  }
}

/**
 * The check of the whole tree puts each finding on its task. That of the variant's own file adds what only it can see:
 * a faulty override, a misspelt variable, and a mistake in a part of the base that is overridden.
 */
function withThoseOfVariant(whole: readonly Finding[], own: readonly Finding[]): Finding[] {
  const isSound = !whole.some(({ severity }) => severity === 'error');
  const added = own.filter(({ severity, variable, text }) =>
    severity === 'error' ? isSound : variable !== undefined && !whole.some((one) => one.text === text),
  );
  return [...added, ...whole];
}
