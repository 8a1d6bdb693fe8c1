// How one open file and its file on disk are kept in step.
import { messageOf } from '../../../runtime/common/text';
import { ServerGone, type Call } from './client';
import type { Conflict, OpenFile } from './open-file';

/** Reloads those that changed on disk and hold no unsaved work, and marks the rest. Returns whether there was news. */
export async function lookAtDisk(call: Call, files: readonly OpenFile[]): Promise<boolean> {
  const stamps = await call('stamps', { paths: files.map(({ path }) => path) });
  let hasNews = await lookAtSources(call, files);
  for (const [index, file] of files.entries()) {
    const stamp = stamps[index];
    if (stamp === (file.conflict ?? file).stamp) continue;
    hasNews = true;
    if (stamp === file.stamp) {
      file.conflict = file.heldBy = undefined;
      continue;
    }
    const conflict = await call('read', { path: file.path }).then(
      (theirs): Conflict => {
        if (theirs.imported) return { stamp, error: 'It is no longer a ticktree file.' };
        return theirs.stamp === null ? { stamp: null } : { stamp: theirs.stamp, theirs };
      },
      (error): Conflict => {
        if (error instanceof ServerGone) throw error;
        return { stamp, error: messageOf(error) };
      },
    );
    file.conflict = conflict;
    const { theirs } = conflict;
    // A file that was emptied is more likely an accident, or half of a write, than a tree.
    const isEmptied = !(theirs?.data.root ?? theirs?.data.extends) && (file.own.root ?? file.inheritance.isVariant);
    if (theirs && (file.holds(theirs.data) || !(file.isEdited || isEmptied))) takeTheirs(file);
  }
  return hasNews;
}

/** Marks the imports whose source has changed. Returns whether there was news. */
async function lookAtSources(call: Call, files: readonly OpenFile[]): Promise<boolean> {
  let hasNews = false;
  for (const file of files) {
    const { imported } = file;
    if (!imported) continue;
    const [stamp] = await call('stamps', { paths: [imported.from] });
    if (file.imported !== imported || stamp === (file.newSource ?? imported).stamp) continue;
    file.newSource = stamp === imported.stamp ? undefined : { stamp };
    hasNews = true;
  }
  return hasNews;
}

export function takeTheirs(file: OpenFile): void {
  const theirs = file.conflict?.theirs;
  if (!theirs) return;
  file.replaceWith(theirs.data, 'Load the version on disk');
  file.rebase(theirs, theirs.data);
  file.extracted = file.imported = file.newSource = undefined;
}

/** Their version goes into the history, so one undo brings it back even after it was overwritten. */
export function keepMine(file: OpenFile): void {
  const { conflict, own } = file;
  if (!conflict || conflict.error !== undefined) return;
  if (!conflict.theirs) return file.rebase({ stamp: null, hasComments: false }, undefined);
  takeTheirs(file);
  file.history.push(own, 'Keep my version');
}

/** Resolves to whether it was saved. If not, the file's `heldBy` says what is in the way. */
export async function writeFile(call: Call, file: OpenFile): Promise<boolean> {
  file.heldBy = file.conflict ? 'conflict' : file.hasComments && file.isEdited ? 'comments' : undefined;
  if (file.heldBy) return false;
  const { path, data, stamp: base, imported } = file;
  file.history.seal();
  const result = await call('save', { path, data, base, importedFrom: imported?.from, tree: imported?.tree });
  if ('conflict' in result) {
    await lookAtDisk(call, [file]);
    if (file.conflict) file.heldBy = 'conflict';
    else if (file.isDirty) throw new Error('The file changed on disk at that very moment. Try again.');
    return !file.conflict;
  }
  file.extracted = file.imported = file.newSource = undefined;
  file.rebase(result, data);
  return true;
}
