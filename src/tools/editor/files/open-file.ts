import { dataOf, documentOf, tasksOf, withKeysOf, type TreeDocument } from '../document/tree-document';
import type {
  Draft,
  DraftImport,
  DraftVersion,
  FileContent,
  FileData,
  Finding,
  ImportSource,
  Stamp,
} from '../protocol';
import { Inheritance } from '../variants/inheritance';
import { History } from './history';
import { pathsReferredBy } from './referred-paths';

/** A finding with the `key` of its task, if it has one. */
export type KeyedFinding = Finding & { readonly key?: string };

/** What is on disk in place of the version that the work began with. */
export interface Conflict {
  readonly stamp: Stamp;
  /** Missing if the file was deleted, or cannot be opened. */
  readonly theirs?: FileContent;
  /** Why it cannot be opened. Such a file is never overwritten. */
  readonly error?: string;
}

/** One file in the editor. Read it freely, but change it only through the `Workspace`. */
export class OpenFile {
  path: string;
  /** What this page last read or wrote. */
  stamp: Stamp;
  hasComments: boolean;
  /** Set until an import is first saved. */
  imported: FileContent['imported'];
  /** What is on disk in place of an import's source, if that has changed. */
  newSource: { readonly stamp: Stamp } | undefined;
  /** For an extracted branch that was never saved, the document that it began as. */
  extracted: TreeDocument | undefined;
  conflict: Conflict | undefined;
  /** Why the last save failed. */
  saveError: string | undefined;
  /** A save is held up by a conflict, or by the question about comments. */
  heldBy: 'conflict' | 'comments' | undefined;
  /** Of what the file itself says. */
  readonly history: History<TreeDocument>;
  readonly inheritance: Inheritance<OpenFile>;
  /** By version of the document, the drafts that it grew from. */
  private readonly origins = new WeakMap<TreeDocument, readonly DraftVersion[]>();
  private readonly references = new WeakMap<TreeDocument, readonly string[]>();
  /** What was opened or last saved, if that is known. */
  private saved: FileData | undefined;
  private savedText: string;
  private checked: readonly KeyedFinding[] = [];
  private placed: { document: TreeDocument; findings: readonly KeyedFinding[] } | undefined;
  private written: { document: TreeDocument; data: FileData; text: string } | undefined;

  /** `find` gives another open file, such as the base of a variant. */
  constructor(
    { path, stamp, data, hasComments, imported }: FileContent,
    private readonly find: (path: string) => OpenFile | undefined,
  ) {
    this.inheritance = new Inheritance(this, find);
    this.path = path;
    this.stamp = stamp;
    this.hasComments = hasComments;
    this.imported = imported;
    this.history = new History(documentOf(data));
    this.saved = this.form.data;
    this.savedText = this.form.text;
  }

  /** The tree to show and edit. For a variant, that is its base with the overrides applied. */
  get document(): TreeDocument {
    return this.inheritance.variant?.document ?? this.own;
  }

  /** What the file itself says, and what is saved. */
  get own(): TreeDocument {
    return this.history.now;
  }

  /** The data of `document`, which differs from `data` only for a variant. */
  get wholeData(): FileData {
    const { variant } = this.inheritance;
    return variant ? dataOf(variant.document) : this.data;
  }

  get data(): FileData {
    return this.form.data;
  }

  /** Whether it differs from what was opened or last saved. */
  get isEdited(): boolean {
    return this.form.text !== this.savedText;
  }

  /** Whether there is anything to save. */
  get isDirty(): boolean {
    return this.isEdited || this.imported !== undefined;
  }

  /** Whether it is an extracted branch that was neither edited nor saved since. */
  get isExtract(): boolean {
    return this.extracted === this.own;
  }

  /** What a draft holds of it. */
  get work(): Pick<Draft, 'path' | 'base' | 'source' | 'data' | 'includes' | 'imports'> {
    const { path, stamp: base, source, data, imports } = this;
    return { path, base, source, data, includes: this.origins.get(this.own) ?? [], imports };
  }

  get referredPaths(): readonly string[] {
    return this.pathsIn(this.own);
  }

  /** Whether the version that was opened from disk, or last saved, refers to `path`. */
  refersOnDisk(path: string): boolean {
    return this.stamp !== null && this.saved !== undefined && pathsReferredBy(this.path, this.saved).includes(path);
  }

  /** Whether undo (`earlier`) or redo (`later`) leads to a version that refers to `path`. */
  refersInHistory(path: string, way: 'earlier' | 'later'): boolean {
    return this.history[way].some((document) => this.pathsIn(document).includes(path));
  }

  /** One step of undo. `next` is a version of `own`. */
  edit(next: TreeDocument, label: string, mergeKey?: string): void {
    this.origins.set(next, this.work.includes);
    this.inheritance.refusal = undefined;
    this.history.push(next, label, mergeKey);
  }

  /** Those of the last check. Each follows its task through later edits, so `task` is always a place in `document`. */
  get findings(): readonly KeyedFinding[] {
    const { document } = this;
    if (this.placed?.document !== document) {
      const places = new Map(tasksOf(document).map(({ key }, place) => [key, place]));
      const findings = this.checked.flatMap((finding) => {
        if (finding.key === undefined) return [finding];
        return places.has(finding.key) ? [{ ...finding, task: places.get(finding.key) }] : [];
      });
      this.placed = { document, findings };
    }
    return this.placed.findings;
  }

  /** `findings` are about the present document. */
  setFindings(findings: readonly Finding[]): void {
    const tasks = tasksOf(this.document);
    this.checked = findings.map((one) => (one.task === undefined ? one : { ...one, key: tasks[one.task].key }));
    this.placed = undefined;
  }

  /** Notes what is on disk now. Without `data`, nothing is. */
  rebase({ stamp, hasComments }: Pick<FileContent, 'stamp' | 'hasComments'>, data: FileData | undefined): void {
    this.stamp = stamp;
    this.hasComments = hasComments;
    this.saved = data;
    this.savedText = data ? JSON.stringify(data) : '';
    this.conflict = this.heldBy = undefined;
  }

  holds(data: FileData): boolean {
    return JSON.stringify(data) === this.form.text;
  }

  /** An undoable step. Tasks of the same type in the same place keep their keys, and so stay selected or folded. */
  replaceWith(data: FileData, label: string): void {
    if (!this.holds(data)) this.history.push(this.versionWith(data), label);
  }

  /** Like `replaceWith`, for `data` that was made from the present version and so has the same drafts behind it. */
  amend(data: FileData, label: string): void {
    this.edit(this.versionWith(data), label);
  }

  /** If the disk has moved on since the draft, the next look at it finds the conflict. */
  restore({ id, revision, base, source, data, includes }: Draft): void {
    this.replaceWith(data, 'Restore unsaved work');
    this.origins.set(this.own, [...this.work.includes, ...includes, { id, revision }]);
    if (!this.isEdited) return;
    if (this.imported && source) this.imported = { ...this.imported, stamp: source.stamp };
    if (base !== this.stamp) this.rebase({ stamp: base, hasComments: this.hasComments }, undefined);
  }

  private get source(): ImportSource | undefined {
    const { imported } = this;
    return imported && { from: imported.from, tree: imported.tree, stamp: imported.stamp };
  }

  /** The unsaved trees of a project that it leads to. */
  private get imports(): DraftImport[] | undefined {
    const imports: DraftImport[] = [];
    const paths = new Set(this.referredPaths);
    for (const path of paths) {
      const part = this.find(path);
      const [source, data] = [part?.source, part?.saved];
      if (!source || !data) continue;
      imports.push({ path, source, data });
      for (const next of pathsReferredBy(path, data)) paths.add(next);
    }
    return imports.length > 0 ? imports : undefined;
  }

  private versionWith(data: FileData): TreeDocument {
    const { fields, root } = documentOf(data);
    return { fields, root: root && withKeysOf(this.document.root, root) };
  }

  private pathsIn(document: TreeDocument): readonly string[] {
    let paths = this.references.get(document);
    if (!paths) this.references.set(document, (paths = pathsReferredBy(this.path, dataOf(document))));
    return paths;
  }

  private get form(): NonNullable<OpenFile['written']> {
    const document = this.own;
    if (this.written?.document !== document) {
      const data = dataOf(document);
      this.written = { document, data, text: JSON.stringify(data) };
    }
    return this.written;
  }
}
