import { newId } from '../document/field-edits';
import { lineOf } from '../document/shape-edits';
import { quotedName } from '../document/spots';
import { objectIn } from '../document/task-facts';
import { tasksOf, withTaskFields } from '../document/tree-document';
import type { OpenFile, Workspace } from '../files/workspace';
import { descentOf } from './variant';

/** The file that writes out a task of `file`, and the task's key there: `file` itself, or one of its bases. */
export function homeOf(file: OpenFile, key: string): { file: OpenFile; key: string } {
  const { variant, base } = file.inheritance;
  if (!variant || !base || descentOf(variant, key) === 'own') return { file, key };
  const place = tasksOf(variant.inherited).indexOf(variant.counterparts.get(key)!);
  return homeOf(base, tasksOf(base.document)[place].key);
}

/** Gives an inherited task an id, so that it can be overridden. This is an edit of the base, and is saved with the rest. */
export function giveId(workspace: Workspace, key: string): void {
  const home = homeOf(workspace.current, key);
  const { document } = home.file;
  const task = lineOf(document, home.key).at(-1)!;
  // An override that has lost its task must not come to mean this one.
  const overridden = workspace.files.flatMap(({ own }) => Object.keys(objectIn(own.fields.override)));
  const id = newId(task, [document, workspace.document].flatMap(tasksOf), overridden);
  const next = withTaskFields(document, home.key, { id });
  workspace.current.inheritance.refusal = undefined;
  workspace.change(next, `Give ${quotedName(task)} an id`, undefined, home.file);
}
