import { messageOf, quote } from '../../../runtime/common/text';
import type { Call } from './client';
import { takeTheirs } from './disk-sync';
import type { Drafts } from './drafts';
import type { OpenFile } from './open-file';
import { partsOf } from './parts';
import { redirected } from './referred-paths';

interface Saving {
  readonly call: Call;
  readonly drafts: Drafts;
  /** The files in use. */
  readonly files: readonly OpenFile[];
  /** An ordinary save of one file. */
  readonly write: (file: OpenFile) => Promise<boolean>;
}

/**
 * Writes the page's version of a file under a new name, after the never-saved files that it refers to. Such a part
 * keeps its name if that is still free, and else becomes a copy too. Resolves to what to tell the user.
 */
export async function saveCopy(original: OpenFile, { call, drafts, files, write }: Saving): Promise<string> {
  const seen = new Set([original]);
  const notes: string[] = [];

  async function saveParts(file: OpenFile): Promise<void> {
    for (const part of partsOf(file, files)) {
      if (seen.has(part) || part.stamp !== null || !part.isDirty) continue;
      seen.add(part);
      await saveParts(part);
      try {
        if (!(await write(part))) await copy(part);
      } catch (error) {
        throw new Error(`Its subtree ${quote(part.path)} must be saved first. ${messageOf(error)}`, { cause: error });
      }
    }
  }

  async function copy(file: OpenFile): Promise<void> {
    const { path, data, includes } = file.work;
    const result = await call('save', { path, data, base: null, asNew: true });
    if ('conflict' in result) throw new Error('Another program took the name of the copy. Try again.');
    notes.unshift(`Your version of ${path} was saved as ${result.path}.`);
    file.saveError = file.heldBy = undefined;
    drafts.drop(includes);
    if (file.stamp === null && file.conflict) redirect(path, result.path);
    if (file.holds(data)) takeTheirs(file);
  }

  /** Someone else's file has the name now, so the unsaved references that meant ours go to the copy. */
  function redirect(from: string, to: string): void {
    for (const file of files) {
      if (!file.referredPaths.includes(from) || file.refersOnDisk(from)) continue;
      file.amend(redirected(file.path, file.data, new Map([[from, to]])), `Refer to ${to}`);
    }
  }

  await saveParts(original);
  await copy(original);
  return notes.join(' ');
}
