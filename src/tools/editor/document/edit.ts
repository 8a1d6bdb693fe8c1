import type { Palette } from '../protocol';
import { tasksOf, type DocumentTask, type TreeDocument } from './tree-document';

/** A version of a tree, with its tasks by key. */
export class Version {
  readonly tasks: readonly DocumentTask[];
  private readonly byKey = new Map<string | undefined, DocumentTask>();
  private readonly parents = new Map<string | undefined, DocumentTask>();

  constructor(readonly document: TreeDocument) {
    this.tasks = tasksOf(document);
    for (const task of this.tasks) {
      this.byKey.set(task.key, task);
      for (const child of task.children) this.parents.set(child.key, task);
    }
  }

  task(key: string | undefined): DocumentTask | undefined {
    return this.byKey.get(key);
  }

  parent(key: string | undefined): DocumentTask | undefined {
    return this.parents.get(key);
  }
}

/** An edit that is being followed up. */
export interface Edit {
  readonly before: Version;
  readonly after: Version;
  readonly palette: Palette;
  /** Takes a sentence for the user, about something that the edit changed and they may not expect. */
  readonly say: (note: string) => void;
}

export function editOf(before: TreeDocument, after: TreeDocument, palette: Palette, say: Edit['say'] = () => {}): Edit {
  return { before: new Version(before), after: new Version(after), palette, say };
}
