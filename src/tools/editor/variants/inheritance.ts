import { messageOf } from '../../../runtime/common/text';
import { pathFrom } from '../../../data/files/references';
import { Refusal } from '../document/refusal';
import { textIn } from '../document/task-facts';
import { dataOf, type TreeDocument } from '../document/tree-document';
import { isSame } from '../document/json';
import { ownAfter } from './edits';
import { variantOf, type Variant } from './variant';

/** What this needs of an open file. */
interface Layer<File extends Layer<File>> {
  readonly inheritance: Inheritance<File>;
  readonly path: string;
  readonly own: TreeDocument;
  readonly document: TreeDocument;
}

/** Lays an open file over its base, if it is a variant. The base is an open file too, so its unsaved edits show. */
export class Inheritance<File extends Layer<File>> {
  /** Why the base could not be read. */
  readError: string | undefined;
  /** Why the last edit was not taken. */
  refusal: string | undefined;
  /** By version of the file. Undo finds the same document again, and with it the same keys. */
  private readonly merged = new WeakMap<TreeDocument, { base: TreeDocument; result: Variant | string }>();
  private shown: TreeDocument | undefined;

  constructor(
    private readonly file: File,
    private readonly find: (path: string) => File | undefined,
  ) {}

  get isVariant(): boolean {
    return this.file.own.fields.extends !== undefined;
  }

  get basePath(): string | undefined {
    const ref = textIn(this.file.own.fields.extends);
    return ref ? pathFrom(this.file.path, ref) : undefined;
  }

  get base(): File | undefined {
    const { basePath } = this;
    return basePath === undefined ? undefined : this.find(basePath);
  }

  /** Nothing for an ordinary file, and while there is a `problem`. */
  get variant(): Variant | undefined {
    const result = this.merge();
    return typeof result === 'string' ? undefined : result;
  }

  /** Why a variant's tasks cannot be shown. */
  get problem(): string | undefined {
    const result = this.merge();
    return typeof result === 'string' ? result : undefined;
  }

  /** The version of the file that stands for `next`. Throws a `Refusal` if a variant cannot say that. */
  ownFor(next: TreeDocument): TreeDocument {
    const result = this.merge();
    if (result === undefined) return next;
    if (typeof result === 'string') throw new Refusal('A variant cannot be edited without its base.');
    const own: TreeDocument = { ...this.file.own, fields: ownAfter(result, next) };
    const base = this.base!.document;
    const variant = variantOf(own.fields, base, next);
    // The page keeps the selection by document, so `next` itself is shown wherever it is right.
    const document = isSame(dataOf(variant.document), dataOf(next)) ? next : variant.document;
    this.merged.set(own, { base, result: { ...variant, document } });
    return own;
  }

  private merge(): Variant | string | undefined {
    if (!this.isVariant) return undefined;
    const { own } = this.file;
    const chain = new Set([this.file]);
    for (const { inheritance } of chain) if (inheritance.base) chain.add(inheritance.base);
    const last = [...chain].at(-1)!;
    if (last.inheritance.base) {
      return `A tree cannot extend itself: ${[...chain, last.inheritance.base].map(({ path }) => path).join(' → ')}.`;
    }
    if (this.basePath === undefined) return '"extends" must name one file.';
    if (!this.base) return this.readError ?? 'Its base is being read.';
    const above = this.base.inheritance.merge();
    if (typeof above === 'string') return above;

    const base = above?.document ?? this.base.own;
    let entry = this.merged.get(own);
    if (entry?.base !== base) this.merged.set(own, (entry = { base, result: this.attempt(own, base) }));
    if (typeof entry.result !== 'string') this.shown = entry.result.document;
    return entry.result;
  }

  private attempt(own: TreeDocument, base: TreeDocument): Variant | string {
    try {
      return variantOf(own.fields, base, this.shown);
    } catch (error) {
      return `${messageOf(error)} "ticktree check" says where.`;
    }
  }
}
