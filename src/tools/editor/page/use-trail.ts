import { useLayoutEffect, useReducer, useState } from 'preact/hooks';
import { isPlainObject } from '../../../runtime/common/plain-data';
import { followUp } from '../document/follow-up';
import { inlineTreeOf, withInlineTree } from '../document/inline-trees';
import { lineOf } from '../document/shape-edits';
import { quotedName } from '../document/spots';
import { nameOf, textIn } from '../document/task-facts';
import { withTaskFields, type TreeDocument } from '../document/tree-document';
import type { OpenFile, Workspace } from '../files/workspace';
import { travelWithVariants } from '../variants/follow-rename';
import type { Variant } from '../variants/variant';

/** A tree that the user is in, or came through. */
export interface Stop {
  readonly file: OpenFile;
  /** The keys of the subtree tasks that lead to it from the top of its file. */
  readonly inline: readonly string[];
  /** For an inline tree. */
  readonly name?: string;
  selected?: string;
  folded: ReadonlySet<string>;
}

/** Where the user is: in which file, and in which of its inline subtrees. */
export class Trail {
  private all: Stop[] = [];
  /** By a version of a file, what was selected in it: so undo shows what it brings back. */
  private readonly selections = new WeakMap<TreeDocument, string | undefined>();

  constructor(
    private readonly workspace: Workspace,
    private readonly redraw: () => void,
  ) {}

  /** Without those that an undo or a change on disk has taken away. */
  get stops(): readonly Stop[] {
    const { current } = this.workspace;
    while (this.all.length > 0 && !(this.all.at(-1)!.file === current && treeAt(this.all.at(-1)!))) this.all.pop();
    if (this.all.length === 0) this.all.push({ file: current, inline: [], folded: new Set() });
    return this.all;
  }

  get stop(): Stop {
    return this.stops.at(-1)!;
  }

  get document(): TreeDocument {
    return treeAt(this.stop)!;
  }

  /** If `document` is a variant's, and not that of an inline tree in one. */
  get variant(): Variant | undefined {
    const { file, inline } = this.stop;
    return inline.length === 0 ? file.inheritance.variant : undefined;
  }

  update(changes: Partial<Pick<Stop, 'selected' | 'folded'>>): void {
    Object.assign(this.stop, changes);
    this.redraw();
  }

  /** Returns what to tell the user: `note`, and what else the edit has changed. A refused edit has nothing to tell. */
  change(
    next: TreeDocument,
    label: string,
    selected: string | undefined,
    mergeKey?: string,
    note?: string,
  ): string | undefined {
    const { stop, workspace } = this;
    const notes = new Set(note ? [note] : []);
    const whole = withInlineTree(workspace.document, stop.inline, next, (before, after) =>
      followUp(before, after, workspace.palette, (text) => notes.add(text)),
    );
    this.selections.set(workspace.document, stop.selected).set(whole, selected);
    workspace.change(whole, label, mergeKey);
    if (stop.file.inheritance.refusal !== undefined) return undefined;
    this.update({ selected });
    return notes.size > 0 ? [...notes].join(' ') : undefined;
  }

  travel(way: 'undo' | 'redo'): void {
    travelWithVariants(this.workspace, way);
    this.redraw();
    const selected = this.selections.get(this.workspace.document);
    if (lineOf(this.document, selected).length > 0) this.update({ selected });
  }

  /** A subtree task that has no tree yet gets an inline one. Rejects with a message for the user. */
  async enter(key: string): Promise<void> {
    const { stop, document, workspace } = this;
    const task = lineOf(document, key).at(-1)!;
    const ref = textIn(task.fields.ref);
    if (ref) return this.show(await workspace.load(workspace.pathOf(ref)), this.stops);
    if (!isPlainObject(task.fields.tree)) {
      const fields = { ref: undefined, tree: { name: textIn(task.fields.name) ?? 'Subtree' } };
      this.change(withTaskFields(document, key, fields), `Give ${quotedName(task)} a tree`, key);
    }
    inlineTreeOf(this.document, key);
    const name = nameOf(lineOf(this.document, key).at(-1)!);
    this.all.push({ file: stop.file, inline: [...stop.inline, key], name, folded: new Set() });
    this.redraw();
  }

  /** Starts a new trail at that file. */
  async open(path: string): Promise<void> {
    this.show(await this.workspace.load(path), []);
  }

  goBack(to = this.stops.length - 2): void {
    if (to < 0) return;
    this.all = this.all.slice(0, to + 1);
    void this.workspace.open(this.all[to].file.path);
  }

  private show(file: OpenFile, before: readonly Stop[]): void {
    this.all = [...before, { file, inline: [], folded: new Set() }];
    void this.workspace.open(file.path);
  }
}

/** Also renders the component again whenever the workspace changes. */
export function useTrail(workspace: Workspace): Trail {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => workspace.subscribe(redraw), [workspace]);
  return useState(() => new Trail(workspace, redraw))[0];
}

function treeAt({ file, inline }: Stop): TreeDocument | undefined {
  try {
    return inline.reduce<TreeDocument | undefined>((tree, key) => tree && inlineTreeOf(tree, key), file.document);
  } catch {
    return undefined;
  }
}
