import { messageOf } from '../../../runtime/common/text';
import type { Draft, DraftChange, DraftVersion } from '../protocol';
import { attempt } from './attempt';
import { ServerGone, type Call } from './client';
import { isUpTo, versionName } from './draft-schema';
import { oldDraftsIn } from './old-drafts';
import type { OpenFile } from './open-file';
import { Outbox } from './outbox';

/** Reaching for a storage throws where the user has forbidden it. */
export type Storages = Readonly<Record<'tab' | 'shared', () => Storage>>;

/** In the tab's storage, the ids of the drafts that it is working on. */
const OWN_KEY = 'ticktree.own-drafts';

/**
 * The unsaved work on a folder's files. The command keeps it on disk, one draft for each page and file.
 * A page writes only drafts of its own. To restore one is to copy it: the original stays until the copy is saved or
 * discarded, so that an undo in one tab never takes away the work of another.
 */
export class Drafts {
  /** Why the command, though it runs, cannot keep drafts. */
  error: string | undefined;
  private readonly tab = crypto.randomUUID();
  private readonly own = new Map<OpenFile, Draft>();
  private readonly outbox: Outbox;
  private readonly idsBeforeReload: string | undefined;
  private readonly old: ReturnType<typeof oldDraftsIn>;
  private delivered: readonly Draft[] = [];
  private queue: Promise<void> = Promise.resolve();
  private hasFailed = false;

  constructor(
    private readonly call: Call,
    private readonly folder: string,
    /** That of the page. */
    readonly port: string,
    private readonly storages: Storages,
    private readonly onNews: () => void,
  ) {
    this.outbox = new Outbox(call, storages.shared);
    this.idsBeforeReload = attempt(() => storages.tab().getItem(OWN_KEY)) ?? undefined;
    this.old = [storages.tab, storages.shared].flatMap(oldDraftsIn);
    for (const { draft } of this.old) this.outbox.add({ keep: draft });
  }

  /** Neither the command nor the browser has some of the work. */
  get isAtRisk(): boolean {
    return this.hasFailed && this.outbox.isAtRisk;
  }

  get hasUndeliveredWork(): boolean {
    return this.outbox.hasWork;
  }

  /** The editor was open in this tab before. */
  get isAfterReload(): boolean {
    return this.idsBeforeReload !== undefined;
  }

  /** Newest first, with those of this page. */
  get all(): Draft[] {
    const all = this.outbox.changes.reduce((drafts, change) => this.after(drafts, change), this.delivered);
    return [...all].sort((a, b) => b.time - a.time);
  }

  /** Those that this page is not working on, less any that was restored into another and has not changed since. */
  get others(): Draft[] {
    const { all } = this;
    const hidden = [...all.flatMap(({ includes }) => includes), ...Array.from(this.own.values())];
    return all.filter((draft) => !hidden.some((version) => isUpTo(draft, version)));
  }

  /** Those that this tab was working on before it was reloaded. */
  get beforeReload(): Draft[] {
    return this.all.filter(({ id }) => this.idsBeforeReload?.includes(id));
  }

  /** Makes this page's drafts those of `files`. A draft of any other file was saved, undone or discarded. */
  keepOnly(files: readonly OpenFile[]): void {
    for (const [file, draft] of this.own) {
      if (files.includes(file)) continue;
      this.own.delete(file);
      this.drop([draft]);
    }
    for (const file of files) {
      const [last, { work }] = [this.own.get(file), file];
      if (!last || last.data !== work.data || factsOf(last) !== factsOf(work)) this.write(file);
    }
    const ids = Array.from(this.own.values(), ({ id }) => id);
    attempt(() => this.storages.tab().setItem(OWN_KEY, ids.join(' ')));
    if (this.outbox.changes.length > 0) void this.inTurn(() => this.deliver());
  }

  /** Leaves the file's draft on offer. Further work on the file starts a new one. */
  setAside(file: OpenFile): void {
    this.own.delete(file);
  }

  /** Puts the work on `files` on offer as if another tab had done it, so it is never taken for a part of this tab's. */
  offerCopies(files: readonly OpenFile[]): void {
    const tab = crypto.randomUUID();
    for (const file of files) this.keep(file, { id: crypto.randomUUID(), revision: 1, tab });
  }

  /** Later revisions, which a tab that is still open may have made, stay. */
  drop(versions: readonly DraftVersion[]): void {
    for (const { id, revision } of versions) this.outbox.add({ drop: { id, revision } });
  }

  /** Delivers what is waiting, and learns of the work of other pages. */
  sync(): Promise<void> {
    return this.inTurn(async () => {
      this.outbox.collect();
      await this.deliver();
      const known = new Map(this.delivered.map((draft) => [versionName(draft), draft]));
      const listed = await this.call('drafts', { known: Array.from(known.keys()) });
      this.delivered = listed.map((one) => (typeof one === 'string' ? known.get(one)! : one));
      // Another tab has saved or discarded a draft whose work is still unsaved here.
      const ids = new Set(this.all.map(({ id }) => id));
      for (const [file, { id }] of this.own) if (!ids.has(id)) this.write(file);
      await this.deliver();
    });
  }

  private write(file: OpenFile): void {
    const { id = crypto.randomUUID(), revision = 0 } = this.own.get(file) ?? {};
    this.own.set(file, this.keep(file, { id, revision: revision + 1, tab: this.tab }));
  }

  private keep(file: OpenFile, version: Pick<Draft, 'id' | 'revision' | 'tab'>): Draft {
    // eslint-disable-next-line no-restricted-properties -- The page shows when the work was done.
    const draft = { ...file.work, ...version, folder: this.folder, port: this.port, time: Date.now() };
    this.outbox.add({ keep: draft });
    return draft;
  }

  private deliver(): Promise<void> {
    return this.outbox.deliver((change) => {
      this.delivered = this.after(this.delivered, change);
      for (const { draft, remove } of this.old) if ('keep' in change && change.keep.id === draft.id) remove();
    });
  }

  private after(drafts: readonly Draft[], change: DraftChange): readonly Draft[] {
    if ('drop' in change) return drafts.filter((draft) => !isUpTo(draft, change.drop));
    const { keep } = change;
    if (keep.folder !== this.folder || drafts.some((draft) => isUpTo(keep, draft))) return drafts;
    return [...drafts.filter(({ id }) => id !== keep.id), keep];
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const shown = (): string => String([this.error, this.isAtRisk, this.others.map(versionName)]);
    return (this.queue = this.queue.then(async () => {
      const before = shown();
      try {
        await work();
        [this.hasFailed, this.error] = [false, undefined];
      } catch (error) {
        [this.hasFailed, this.error] = [true, error instanceof ServerGone ? undefined : messageOf(error)];
      }
      if (shown() !== before) this.onNews();
    }));
  }
}

function factsOf({ path, base, source, includes, imports }: OpenFile['work']): string {
  return JSON.stringify([path, base, source, includes, imports?.map((one) => [one.path, one.source])]);
}
