import type { Spot } from '../document/shape-edits';
import type { TreeDocument } from '../document/tree-document';
import type { Palette } from '../protocol';

/** A point of the window. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** What the quick search is for: a new task at a spot, or another type for a task. */
export type Purpose = Spot | { readonly at: 'instead'; readonly key: string };

/** The tasks to select: none, one, or several. */
export type Keys = string | readonly string[] | undefined;

/** The tree on the canvas, and what can be done to it. */
export interface Editing {
  readonly document: TreeDocument;
  readonly palette: Palette;
  /** The path of the file that has it. */
  readonly file: string;
  /** The keys of the selected tasks, in the order of selecting. The document has them all. */
  readonly selection: readonly string[];
  /** The last of them. */
  readonly selected: string | undefined;
  readonly folded: ReadonlySet<string>;
  select(keys: Keys): void;
  fold(folded: ReadonlySet<string>): void;
  /** Makes one step of the history, and selects those tasks. `note` is said along with whatever else the edit changed. */
  change(next: TreeDocument, label: string, selected: Keys, note?: string): void;
  /** Tells the user why nothing happened, or what did. */
  say(text: string): void;
  /** Opens the quick search, by default beside the selected task. */
  ask(purpose: Purpose, at?: Point): void;
  /** Goes into a subtree task. */
  enter(key: string): void;
  /** Asks for the file that a branch is to go to. */
  extract(key: string): void;
  /** Puts the caret in the selected task's name. */
  rename(): void;
}
