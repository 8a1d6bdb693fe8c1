// What `ticktree edit` and its page say to each other. Paths are relative to the opened file's folder, with `/`.
import type { AbortsOn } from '../../runtime/base-tasks/conditional';
import type { JsonObject } from '../../data/files/format';
import type { ParamEntry } from '../../data/files/registry-entries';
import type { TaskMeta } from '../../runtime/definition/task-class';
import type { TaskKind } from '../../runtime/definition/task-spec';

/** A `ParamEntry` with its values written as in a tree file. `default` is left out if a file cannot hold it. */
export type PaletteParam = Omit<ParamEntry, 'default'> & { readonly default?: unknown };

/** A task type, without its class. */
export interface PaletteTask {
  readonly type: string;
  readonly kind: TaskKind;
  readonly builtIn: boolean;
  readonly meta: TaskMeta;
  readonly isParallel: boolean;
  /** Left out if there is no limit. */
  readonly maxChildren?: number;
  /** For a conditional of the user's, unless it is `'change'`. */
  readonly abortsOn?: AbortsOn;
  readonly params: readonly PaletteParam[];
}

/** The user's registry as plain data. */
export interface Palette {
  readonly tasks: readonly PaletteTask[];
  readonly functions: readonly { readonly name: string; readonly meta: TaskMeta }[];
}

/** An error or a warning of `ticktree check`. */
export interface Finding {
  readonly severity: 'error' | 'warning';
  readonly text: string;
  /** The place in `tasksOf(document)` of the task that has it. What is inside a subtree is on that subtree's task. */
  readonly task?: number;
  /** The variable whose declaration has it. */
  readonly variable?: string;
}

/** The data of a ticktree file, which may be an unfinished one. */
export type FileData = JsonObject;

/** Tells one content of a file from another. It is `null` while there is no such file. */
export type Stamp = string | null;

/** A tree of a behavior3 project. `key` is its id, or its title if it has none. */
export interface ProjectTree {
  readonly key: string;
  readonly title: string;
}

/** The MDSL or behavior3 file that an import was made from. */
export interface ImportSource {
  readonly from: string;
  /** The `key` of a project's tree. */
  readonly tree?: string;
  readonly stamp: Stamp;
}

export interface DraftVersion {
  readonly id: string;
  /** It grows with each edit. */
  readonly revision: number;
}

/** A tree of a project that a draft refers to, as it was imported. It had no file yet. */
export interface DraftImport {
  readonly path: string;
  readonly source: ImportSource;
  readonly data: FileData;
}

/** One page's unsaved work on one file. */
export interface Draft extends DraftVersion {
  /** The same for all drafts of a page, so that a file is restored with its own extracted branches. */
  readonly tab: string;
  /** Of the last edit, as `Date.now` gives it. */
  readonly time: number;
  /** The real path that `path` and `source` start from. */
  readonly folder: string;
  readonly path: string;
  /** What was on disk when the work began. */
  readonly base: Stamp;
  readonly source?: ImportSource;
  readonly data: FileData;
  /** The drafts that were restored to begin this one. They are removed when it is saved or discarded. */
  readonly includes: readonly DraftVersion[];
  readonly imports?: readonly DraftImport[];
  /** That of the page. Edits that the command never got wait in the browser's storage for this port. */
  readonly port?: string;
}

/** `drop` removes that revision of a draft and earlier ones. */
export type DraftChange = { readonly keep: Draft } | { readonly drop: DraftVersion };

/** How the WebSocket at `game` reaches a running game: through Vite, at a `serveInspector` address, or not at all. */
export type GameKind = 'vite' | 'address' | null;

export interface Session {
  /** Its real path, by which drafts are kept apart. */
  readonly folder: string;
  /** The file that the command was given. */
  readonly file: string;
  /** Empty unless that file is a behavior3 project. */
  readonly trees: readonly ProjectTree[];
  readonly palette: Palette;
  /** Given if the palette can change, as it does under Vite when the tasks are saved. */
  readonly paletteVersion?: string;
  readonly game: GameKind;
}

export type VersionedPalette = Required<Pick<Session, 'palette' | 'paletteVersion'>>;

export interface FileContent {
  /** For an import, that of the new file which saving would make. */
  readonly path: string;
  readonly stamp: Stamp;
  readonly data: FileData;
  /** It has `//` or block comments, which the saving of an edit drops. */
  readonly hasComments: boolean;
  /** The MDSL or behavior3 file that it was made from, and what the importer warned of. */
  readonly imported?: ImportSource & {
    readonly warnings: readonly string[];
    /** The project's other trees that it refers to, and that are not saved yet. */
    readonly parts: readonly { readonly tree: string; readonly path: string }[];
  };
}

export interface SaveRequest {
  readonly path: string;
  readonly data: FileData;
  /** What the page believes to be on disk. If something else is there, nothing is written. */
  readonly base: Stamp;
  /** Makes a new file, at the first free name like `path`. */
  readonly asNew?: boolean;
  /** From now on, opening that file gives the new one. */
  readonly importedFrom?: string;
  /** Which tree of `importedFrom` it is. */
  readonly tree?: string;
}

export type SaveResult = { readonly conflict: true } | Pick<FileContent, 'path' | 'stamp' | 'hasComments'>;

export interface CheckRequest {
  readonly path: string;
  readonly data: FileData;
  /** By path, the files to take in place of what is on disk. */
  readonly unsaved: Readonly<Record<string, FileData>>;
  readonly asSubtree: boolean;
}

/** Each is a POST of JSON to `api/NAME`, and is answered with an `Answer`. */
export interface Calls {
  session(request: object): Session;
  /** `null` while its version is still the `known` one. */
  palette(request: { readonly known: string }): VersionedPalette | null;
  list(request: object): string[];
  /** `tree` chooses among those of the opened project, in place of `--tree`. */
  read(request: { readonly path: string; readonly tree?: string }): FileContent;
  stamps(request: { readonly paths: readonly string[] }): Stamp[];
  save(request: SaveRequest): SaveResult;
  check(request: CheckRequest): Finding[];
  /** Those of the folder. For one whose `versionName` is in `known`, only that name. */
  drafts(request: { readonly known: readonly string[] }): (Draft | string)[];
  changeDraft(request: DraftChange): null;
  /** Points the WebSocket at `game` to a `serveInspector` address on this machine. `null` lets go of the address. */
  attach(request: { readonly address: string | null }): GameKind;
}

export type Answer<Result> = { readonly result: Result } | { readonly error: string };
