import { quote } from '../../../runtime/common/text';
import type { ImportSource } from '../protocol';
import type { Drafts } from './drafts';
import type { OpenFile } from './open-file';
import type { OpenFiles } from './open-files';

/** Replaces an import with what its source says now, as one step of undo. Rejects with a message for the user. */
export async function importAgain(
  file: OpenFile,
  source: ImportSource,
  open: OpenFiles,
  drafts: Drafts,
): Promise<void> {
  const content = await open.withPartsLoaded(await open.call('read', { path: source.from, tree: source.tree }));
  if (!content.imported) throw new Error(`${quote(source.from)} holds nothing to import now.`);
  drafts.drop(file.work.includes);
  file.replaceWith(content.data, 'Import again');
  file.rebase(content, content.data);
  file.imported = content.imported;
}
