// Making a file that is not on disk yet, under a name that an earlier one may have had.
import { quote } from '../../../runtime/common/text';
import { dataOf, type TreeDocument } from '../document/tree-document';
import type { Drafts } from './drafts';
import { emptyData } from './empty-data';
import type { OpenFile } from './open-file';
import type { OpenFiles } from './open-files';
import { inUse, withNewParts } from './parts';

/** Rejects with a message for the user if the path is taken or not allowed. */
export async function makeFile(
  path: string,
  document: TreeDocument | undefined,
  { open, drafts, current }: { open: OpenFiles; drafts: Drafts; current: OpenFile },
): Promise<OpenFile> {
  const content = await open.call('read', { path });
  const known = open.find(path);
  if (content.stamp !== null || content.imported || known?.imported || known?.stamp) {
    throw new Error(`There is already a file ${quote(path)}. Choose another name.`);
  }
  const data = document ? dataOf({ ...document, fields: { ...emptyData(path), ...document.fields } }) : content.data;
  if (known) {
    const used = inUse(open.all, current).filter((other) => other !== known);
    const refuse = (reason: string): never => {
      throw new Error(`${quote(path)} is not saved yet, but ${reason}. Choose another name.`);
    };
    const user = used.find(({ referredPaths }) => referredPaths.includes(path));
    if (user) refuse(`${quote(user.path)} already refers to it`);
    const isBranch = known.extracted?.root !== undefined;
    if (known === current || !(isBranch || known.isExtract)) refuse('it is already open');
    // With the same content, each undo and redo keeps its meaning.
    if (known.holds(data)) return known;
    const earlier = used.find((other) => other.refersInHistory(path, 'earlier'));
    if (earlier) refuse(`it already holds a branch that Undo in ${quote(earlier.path)} brings back`);
    const later = redoingTo(known, open.all);
    if (!document && later.length > 0) refuse(`it already holds a branch that Redo in ${quote(later[0].path)} needs`);
    // A redo must not come to mean another branch.
    for (const other of later) other.history.forgetLater();
    if (!known.isExtract) drafts.offerCopies(withNewParts(known, open.all));
    open.remove(known);
  }
  const file = open.adopt({ ...content, data });
  file.rebase(content, undefined);
  file.extracted = file.own;
  return file;
}

/** The files in which a redo leads to `file`, directly or through another extract. */
function redoingTo(file: OpenFile, all: readonly OpenFile[]): OpenFile[] {
  const leading = all.filter((other) => other.stamp === null && withNewParts(other, all).includes(file));
  return all.filter((other) => leading.some(({ path }) => other.refersInHistory(path, 'later')));
}
