import * as v from 'valibot';
import { isPlainObject } from '../../common/plain-data';
import { documentOf } from '../document/tree-document';
import type { FileData, Session, Stamp } from '../protocol';

/** Unsaved work on one file. */
export interface Draft {
  /** What was on disk when the work began. */
  readonly base: Stamp;
  readonly data: FileData;
  /** It was made as a part of another file, and was not edited since. */
  readonly isExtract: boolean;
}

/** Reaching for a storage throws where the user has forbidden it. */
export type Storages = Readonly<Record<'tab' | 'shared', () => Storage>>;

const DRAFT = v.object({
  base: v.nullable(v.string()),
  data: v.custom<FileData>((data) => isPlainObject(data) && Boolean(documentOf(data))),
  isExtract: v.boolean(),
});

/**
 * Keeps drafts in the browser, twice: the tab's own copy survives a reload whatever other tabs do,
 * and the shared one survives the tab.
 */
export class Drafts {
  private readonly prefix: string;
  /** By path, the text that this page last wrote or took over. It removes no other. */
  private readonly own = new Map<string, string>();

  constructor(
    { folder, file }: Session,
    private readonly storages: Storages,
  ) {
    this.prefix = `ticktree.draft ${JSON.stringify([folder, file])} `;
  }

  paths(): string[] {
    const keys = Object.values(this.storages).flatMap(
      (storage) => attempt(() => Array.from({ length: storage().length }, (_, index) => storage().key(index)!)) ?? [],
    );
    return [...new Set(keys)].filter((key) => key.startsWith(this.prefix)).map((key) => key.slice(this.prefix.length));
  }

  take(path: string): Draft | undefined {
    for (const storage of [this.storages.tab, this.storages.shared]) {
      const text = attempt(() => storage().getItem(this.prefix + path));
      const draft = text ? attempt(() => v.parse(DRAFT, JSON.parse(text))) : undefined;
      if (!text || !draft) continue;
      this.own.set(path, text);
      return draft;
    }
    return undefined;
  }

  /** Returns whether the draft would survive a reload. */
  keep(path: string, draft: Draft): boolean {
    const text = JSON.stringify(draft);
    // If the storage is full, an older draft must not pass for this one.
    attempt(() => this.storages.tab().removeItem(this.prefix + path));
    this.own.set(path, text);
    const kept = Object.values(this.storages).map((storage) =>
      attempt(() => (storage().setItem(this.prefix + path, text), true)),
    );
    return kept.includes(true);
  }

  drop(path: string): void {
    const key = this.prefix + path;
    for (const storage of Object.values(this.storages)) {
      attempt(() => storage().getItem(key) === this.own.get(path) && storage().removeItem(key));
    }
    this.own.delete(path);
  }
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
