// When a base renames a variable, its variants follow. Each gets an edit of its own, which is saved with the rest.
import { quote } from '../../../runtime/common/text';
import { Refusal, refusalOf } from '../document/refusal';
import { renameShared, type Surroundings } from '../document/shared-variables';
import { dataOf, type TreeDocument } from '../document/tree-document';
import { rewriteOwnNames } from '../document/variable-reach';
import type { OpenFile, Workspace } from '../files/workspace';
import { isSame } from '../document/json';

export interface Rename {
  readonly from: string;
  readonly to: string;
  /** The folder's tree files, which tell whether a variant's subtrees share the variable. */
  readonly files: Surroundings['files'];
}

const LABEL = 'Rename a variable';

/** By version of a base, the rename that led to it, and the version that undo goes back to. */
const renames = new WeakMap<TreeDocument, Rename & { readonly before: TreeDocument }>();

/**
 * Runs `edit`, which renames the variable in the current file, and renames it in that file's open variants.
 * Throws a `Refusal`, and changes nothing, if one of them cannot take the new name.
 */
export function renameWithVariants(workspace: Workspace, rename: Rename, edit: () => void): void {
  const base = workspace.current;
  const earlier = renames.get(base.own);
  if (!withVariants(workspace, rename, edit)) return;
  const [before] = base.history.earlier;
  // The keystrokes of one name are one step of undo.
  renames.set(base.own, { ...rename, from: earlier?.before === before ? earlier.from : rename.from, before });
}

/** Undoes or redoes a step of the current file. If that is a rename, its variants follow, or `notice` says why not. */
export function travelWithVariants(workspace: Workspace, way: 'undo' | 'redo'): void {
  const { own, history } = workspace.current;
  const version = way === 'undo' ? own : history.later.at(-1);
  const step = version && renames.get(version);
  if (!step || step.from === step.to || (way === 'undo' && history.undoLabel === undefined)) return workspace[way]();
  const rename = way === 'undo' ? { ...step, from: step.to, to: step.from } : step;
  const refusal = refusalOf(() => withVariants(workspace, rename, () => workspace[way]()));
  if (refusal !== undefined) workspace.notice = `Cannot ${way} the rename. ${refusal}`;
}

/** Returns whether `edit` changed the base. */
function withVariants(workspace: Workspace, rename: Rename, edit: () => void): boolean {
  const { from, to } = rename;
  const base = workspace.current;
  const rewrite = (name: string, bound: readonly string[]): string =>
    name === from && !bound.includes(from) ? to : name;
  const plans = variantsOf(base, workspace.files).map((file) => ({
    file,
    was: file.own,
    whole: renamedIn(file, rename),
    fields: rewriteOwnNames(file.own.fields, file.document, rewrite),
  }));
  const { own } = base;
  edit();
  if (base.own === own) return false;
  for (const { file, whole, fields } of plans) {
    if (fields !== file.own.fields) workspace.changeOwn(fields, LABEL, LABEL, file);
    // What is left to do is to bind the old name for the subtree files that only this variant runs.
    const isDone = !file.inheritance.variant || isSame(dataOf(file.document), dataOf(whole));
    if (!isDone) workspace.change(whole, LABEL, LABEL, file);
  }
  const paths = plans.filter(({ file, was }) => file.own !== was).map(({ file }) => file.path);
  if (paths.length > 0) workspace.notice = `The variable is now ${quote(to)} in ${paths.join(', ')} too.`;
  return true;
}

/** Each comes after its own base. */
function variantsOf(base: OpenFile, open: readonly OpenFile[]): OpenFile[] {
  const family = new Set([base]);
  for (const member of family) for (const file of open) if (file.inheritance.base === member) family.add(file);
  return Array.from(family).slice(1);
}

function renamedIn({ path, document }: OpenFile, { from, to, files }: Rename): TreeDocument {
  try {
    return renameShared(document, from, to, { path, files });
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`In the variant ${path}: ${error.message}`) : error;
  }
}
