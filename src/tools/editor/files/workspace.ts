import { Listeners } from '../../../runtime/common/listeners';
import { messageOf } from '../../../runtime/common/text';
import { pathFrom } from '../../../data/files/references';
import { refusalOf } from '../document/refusal';
import type { TreeDocument } from '../document/tree-document';
import type { Draft, FileData, Palette, ProjectTree, Session } from '../protocol';
import { changesBetween } from './changes';
import { Checker } from './checker';
import { clientOf, type Call } from './client';
import { keepMine, takeTheirs, writeFile } from './disk-sync';
import { DiskWatch } from './disk-watch';
import { Drafts, type Storages } from './drafts';
import { importAgain } from './import-again';
import { makeFile } from './new-file';
import type { KeyedFinding, OpenFile } from './open-file';
import { isOn, missing, OpenFiles } from './open-files';
import { inUse, partsOf, saveInOrder } from './parts';
import { draftsToResume, noteOnPorts, noteOnRestoring, restoreWithParts } from './restoring';
import { saveCopy } from './save-copy';
import { variantPaths } from './variant-paths';

export type { KeyedFinding, OpenFile };

const BROWSER: Storages = { tab: () => sessionStorage, shared: () => localStorage };

/** The files being edited, one of which is `current`. Paths are from the opened file's folder, with `/`. */
export class Workspace {
  palette: Palette;
  /** The file that is shown. `document`, `findings`, `change`, `undo` and `redo` are about it. */
  current!: OpenFile;
  /** Something for the user to know, until it is dismissed or they save. */
  notice: string | undefined;
  /** They hear of each save of a file as it begins, with the promise of whether it was written. */
  readonly writes = new Listeners<OpenFile, Promise<boolean>>();
  private paletteVersion: string | undefined;
  private readonly loaded: OpenFiles;
  private readonly listeners = new Listeners<void>();
  private readonly drafts: Drafts;
  private readonly checker: Checker;
  private readonly watch: DiskWatch;
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly call: Call,
    private readonly session: Session,
    port: string,
    storages: Storages,
  ) {
    this.palette = session.palette;
    this.paletteVersion = session.paletteVersion;
    this.loaded = new OpenFiles(call, session.file);
    this.drafts = new Drafts(call, session.folder, port, storages, () => this.listeners.call());
    this.checker = new Checker(call, () => this.listeners.call());
    this.watch = new DiskWatch(call);
  }

  /** Opens the command's file, with any unsaved work. Rejects with an error whose message is for the user. */
  static async connect(address = location.href, storages = BROWSER): Promise<Workspace> {
    const call = clientOf(address);
    const session = await call('session', {});
    const workspace = new Workspace(call, session, new URL(address).port, storages);
    await workspace.start(session.file);
    return workspace;
  }

  /** Calls `listener` after every change of anything here. Returns the function that stops that. */
  subscribe(listener: () => void): () => void {
    return this.listeners.add(listener);
  }

  /** The command has ended, so nothing can be saved or checked. */
  get isOffline(): boolean {
    return this.watch.isOffline;
  }

  /** Neither the command nor the browser could keep some unsaved work, so a reload would lose it. */
  get isAtRisk(): boolean {
    return this.drafts.isAtRisk;
  }

  /** Some work has not reached the command. The browser may keep it, but only for this port, and not if it is private. */
  get hasUndeliveredWork(): boolean {
    return this.drafts.hasUndeliveredWork;
  }

  /** Why the command cannot keep drafts, which then stay in the browser. */
  get draftError(): string | undefined {
    return this.drafts.error;
  }

  /** The unsaved work of other tabs and earlier runs on the folder's files, newest first, unless it is shown here. */
  get offers(): readonly Draft[] {
    const { files } = this;
    return this.drafts.others.filter((draft) => !files.some((file) => isOn(draft, file) && file.holds(draft.data)));
  }

  /** The command's file and, if that is a behavior3 project, its trees. */
  get project(): { readonly file: string; readonly trees: readonly ProjectTree[] } {
    return this.session;
  }

  /** The real path that all paths start from. */
  get folder(): string {
    return this.session.folder;
  }

  /** How the command reached a game when the page was opened. */
  get game(): Session['game'] {
    return this.session.game;
  }

  get document(): TreeDocument {
    return this.current.document;
  }

  /** Errors first. They follow an edit after a moment; until then, the last ones stay on their tasks. */
  get findings(): readonly KeyedFinding[] {
    return this.current.findings;
  }

  /** What `undo` would take back, or `undefined` if there is nothing. */
  get undoLabel(): string | undefined {
    return this.current.history.undoLabel;
  }

  get redoLabel(): string | undefined {
    return this.current.history.redoLabel;
  }

  /** Every open file, each with its `path`, `document` and `isDirty`. An extract that was undone is left out. */
  get files(): readonly OpenFile[] {
    return inUse(this.loaded.all, this.current);
  }

  /** Whether any file has something to save. */
  get isDirty(): boolean {
    return this.files.some((file) => file.isDirty);
  }

  /**
   * One step of undo, named by `label`. Changes in a row with the same `mergeKey`, such as typing, are one step.
   * A variant takes it as overrides, or else leaves the reason in its `inheritance.refusal`.
   */
  change(next: TreeDocument, label: string, mergeKey?: string, file = this.current): void {
    if (next === file.document) return;
    file.inheritance.refusal = refusalOf(() => file.edit(file.inheritance.ownFor(next), label, mergeKey));
    this.changed();
  }

  /** One step of undo, which sets what a variant's own file says. */
  changeOwn(fields: FileData, label: string, mergeKey?: string, file = this.current): void {
    file.edit({ ...file.own, fields }, label, mergeKey);
    this.changed();
  }

  undo(): void {
    this.travel('undo');
  }

  redo(): void {
    this.travel('redo');
  }

  /** The paths of the folder's ticktree files, with those that are not saved yet. */
  async list(): Promise<string[]> {
    const open = [...this.files, ...this.loaded.all.filter(({ imported }) => imported)];
    return [...new Set([...(await this.call('list', {})), ...open.map(({ path }) => path)])].sort();
  }

  /** The path that a subtree's `ref` means in the file `from`. */
  pathOf(ref: string, from = this.current.path): string {
    return pathFrom(from, ref);
  }

  /** The file at `path`, if it has been loaded. */
  file(path: string): OpenFile | undefined {
    return this.loaded.find(path);
  }

  /** Gets a file without showing it, such as for a subtree's variables. Rejects with a message for the user. */
  async load(path: string): Promise<OpenFile> {
    const known = this.file((path = pathFrom(undefined, path)));
    if (known) return known;
    const file = await this.loaded.read(path);
    await this.loadBase(file);
    this.changed();
    return file;
  }

  /** Loads the folder's variants of the current file, so that an edit of it can reach them. */
  async loadVariants(): Promise<void> {
    const read = async (path: string): Promise<FileData> =>
      (this.file(path) ?? (await this.call('read', { path }))).data;
    for (const path of await variantPaths(this.current.path, await this.list(), read)) await this.load(path);
  }

  /** Loads a file and makes it `current`: at once, if it was loaded before. Each file keeps its own history. */
  async open(path: string): Promise<OpenFile> {
    const file = this.file(path) ?? (await this.load(path));
    this.current = file;
    this.changed();
    return file;
  }

  /** Shows a tree of the command's behavior3 project. Rejects with a message for the user. */
  async openTree(key: string): Promise<void> {
    this.current = await this.loaded.loadImport(key);
    this.changed();
  }

  /** Shows one of the `offers`, as a step that can be undone. Unsaved work that it replaces goes on offer. */
  async restore(draft: Draft): Promise<void> {
    this.current = await restoreWithParts(draft, this.loaded, this.drafts);
    this.notice = noteOnPorts([draft], this.drafts.port) ?? this.notice;
    this.changed();
    await this.refresh();
  }

  /** What restoring one of the `offers` would change, and whether its file was saved since. Rejects if it cannot be read. */
  async preview(draft: Draft): Promise<{ changes: string[]; isOutdated: boolean }> {
    const { stamp, data } = await this.loaded.versionUnder(draft);
    return { changes: changesBetween(data, draft.data), isOutdated: stamp !== null && stamp !== draft.base };
  }

  /** Removes one of the `offers` for good. */
  discardOffer(draft: Draft): void {
    this.drafts.drop([draft, ...draft.includes]);
    this.changed();
  }

  /** Answers a change in an import's source. Importing again can be undone. */
  async resolveSource(file: OpenFile, choice: 'mine' | 'theirs'): Promise<void> {
    const { imported, newSource } = file;
    if (!imported || !newSource) return;
    try {
      if (choice === 'mine') file.imported = { ...imported, ...newSource };
      else await importAgain(file, imported, this.loaded, this.drafts);
      file.newSource = undefined;
    } catch (error) {
      this.notice = messageOf(error);
    }
    this.changed();
  }

  /**
   * Makes a new file without showing it. Rejects with a message for the user if the path is taken or not allowed.
   * It is written when a file that refers to it is saved, so an extraction that is undone leaves nothing on disk.
   * `format`, `version` and `name` are filled in if `document` lacks them.
   */
  async create(path: string, document?: TreeDocument): Promise<OpenFile> {
    const { loaded: open, drafts, current } = this;
    const file = await makeFile(pathFrom(undefined, path), document, { open, drafts, current });
    this.changed();
    return file;
  }

  /** Saves a file, after the new files that it refers to. Resolves to whether it did; `FileStatus` shows why not. */
  save(file = this.current): Promise<boolean> {
    return this.saveWithParts([file], (part) => part.stamp === null && part.isDirty);
  }

  /** Saves the current file and all that are dirty, subtrees first. Resolves to whether all were saved. */
  saveAll(): Promise<boolean> {
    const dirty = this.files.filter((file) => file.isDirty || file === this.current);
    return this.saveWithParts(dirty, (part) => part.isDirty);
  }

  /** Ends a conflict, undoably. If it held up a save, keeping mine goes on to save. */
  async resolve(file: OpenFile, choice: 'mine' | 'theirs'): Promise<void> {
    const goesOn = choice === 'mine' && file.heldBy === 'conflict';
    if (choice === 'theirs' && file.conflict?.theirs) this.drafts.drop(file.work.includes);
    (choice === 'mine' ? keepMine : takeTheirs)(file);
    this.changed();
    if (goesOn) await this.save(file);
  }

  /** Writes the page's version to a new file, with the new files that it needs. In a conflict, it then takes the version on disk. */
  saveCopy(file: OpenFile): Promise<void> {
    return this.inTurn(async () => {
      try {
        const { call, drafts, files } = this;
        this.notice = await saveCopy(file, { call, drafts, files, write: (part) => this.write(part) });
      } catch (error) {
        file.saveError = messageOf(error);
      }
      this.changed();
    });
  }

  /** Whether `discard` may close it. The command's own file stays open. */
  canDiscard(file: OpenFile): boolean {
    return file !== this.loaded.all[0];
  }

  /** Closes a file, and forgets its unsaved work for good. */
  discard(file: OpenFile): void {
    if (!this.canDiscard(file)) return;
    this.loaded.remove(file);
    if (this.current === file) this.current = this.loaded.all[0];
    this.drafts.drop(file.work.includes);
    this.changed();
  }

  /** Answers the question of whether a save may drop the file's comments. */
  async answerComments(file: OpenFile, mayDrop: boolean): Promise<void> {
    file.heldBy = undefined;
    if (mayDrop) file.hasComments = false;
    this.listeners.call();
    if (mayDrop) await this.save(file);
  }

  /** Takes away the notice, or else a file's save error. */
  dismiss(file?: OpenFile): void {
    if (file) file.saveError = undefined;
    else this.notice = undefined;
    this.listeners.call();
  }

  /** Looks for changes on disk now. It also happens by itself, every second. */
  refresh(): Promise<void> {
    return this.inTurn(async () => {
      if (await this.watch.look(this.loaded.all, this.current.referredPaths)) this.changed();
      for (const file of this.loaded.all) await this.loadBase(file);
      await this.drafts.sync();
      await this.followPalette();
    });
  }

  /** Stops watching and checking. */
  close(): void {
    this.checker.close();
    this.watch.close();
  }

  private async start(opened: string): Promise<void> {
    await this.drafts.sync();
    const content = await this.call('read', { path: opened }).catch((error: unknown) => {
      if (!this.drafts.all.some(({ path, source }) => (source?.from ?? path) === opened)) throw error;
      return missing(opened);
    });
    this.current = this.loaded.adopt(content);
    await this.loaded.withPartsLoaded(content);
    const resumed = draftsToResume(this.drafts, this.current);
    for (const draft of resumed) await restoreWithParts(draft, this.loaded, this.drafts);
    const restored = this.files.filter((file) => file.isEdited);
    if (restored.length > 0) this.notice = noteOnRestoring(restored, resumed, this.drafts.port);
    this.changed();
    await this.watch.repeat(() => this.refresh());
  }

  private async followPalette(): Promise<void> {
    if (this.paletteVersion === undefined) return;
    const news = await this.call('palette', { known: this.paletteVersion }).catch(() => null);
    if (!news) return;
    this.palette = news.palette;
    this.paletteVersion = news.paletteVersion;
    this.changed();
  }

  /** A variant's base is kept open, so that its edits, here or on disk, show in the variant. */
  private async loadBase({ inheritance }: OpenFile): Promise<void> {
    const { basePath, base, readError } = inheritance;
    if (basePath === undefined || base) return;
    inheritance.readError = await this.load(basePath).then(() => undefined, messageOf);
    if (inheritance.readError !== readError) this.listeners.call();
  }

  private travel(way: 'undo' | 'redo'): void {
    const { current } = this;
    current.history[way]();
    // A step that leads to the version on disk leaves nothing to choose between.
    if (current.conflict?.theirs && current.holds(current.conflict.theirs.data)) takeTheirs(current);
    this.changed();
  }

  private async write(file: OpenFile): Promise<boolean> {
    const alike = this.drafts.others.filter((draft) => isOn(draft, file) && file.holds(draft.data));
    const written = [...file.work.includes, ...alike.flatMap((draft) => [draft, ...draft.includes])];
    const writing = writeFile(this.call, file);
    this.writes.call(file, writing);
    const isSaved = await writing;
    if (isSaved) this.drafts.drop(written);
    return isSaved;
  }

  private saveWithParts(files: readonly OpenFile[], isNeeded: (part: OpenFile) => boolean): Promise<boolean> {
    return this.inTurn(async () => {
      const partsToSave = (file: OpenFile): OpenFile[] => partsOf(file, this.loaded.all).filter(isNeeded);
      const isSaved = await saveInOrder(files, partsToSave, (file) => this.write(file));
      if (isSaved) this.notice = undefined;
      this.changed();
      await this.drafts.sync();
      return isSaved;
    });
  }

  /** A look at the disk in the middle of a save would take that save for someone else's. */
  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }

  private changed(): void {
    const { files } = this;
    // If the file on disk is gone or broken, the page has the only copy.
    this.drafts.keepOnly(files.filter((file) => file.isEdited || file.conflict !== undefined));
    this.checker.schedule(this.current, files);
    this.listeners.call();
  }
}
