import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import * as v from 'valibot';
import { DRAFT, isUpTo, versionName } from '../../editor/files/draft-schema';
import type { Draft, DraftChange, DraftVersion, ImportSource } from '../../editor/protocol';
import { failure } from '../../disk/read-write';
import { retry } from '../../disk/retry';
import { writePrivate } from '../../disk/write-safely';
import { draftFolder, formerDraftFolder } from './draft-folder';

interface DraftFile extends DraftVersion {
  readonly path: string;
}

/** Keeps each version of a draft in a file that never changes, so that several commands can share the folder. */
export class DraftStore {
  private readonly folder = draftFolder();
  private readonly formerFolder = formerDraftFolder();
  /** The names of the versions that are about files outside `root`, which need not be read again. */
  private readonly foreign = new Set<string>();

  /** `root` is the real path of the folder being edited. */
  constructor(private readonly root: string) {}

  /**
   * The newest whole version of each draft of a file in `root` or below, with paths from there.
   * Of those in `known`, only the names.
   */
  async list(known: readonly string[]): Promise<(Draft | string)[]> {
    const found = new Map<string, Draft | string>();
    for (const file of (await this.files()).reverse()) {
      const name = versionName(file);
      if (found.has(file.id) || this.foreign.has(name)) continue;
      const draft = known.includes(name) ? name : await this.read(file);
      if (draft) found.set(file.id, draft);
    }
    return Array.from(found.values());
  }

  async change(change: DraftChange): Promise<null> {
    try {
      await ('keep' in change ? this.keep(change.keep) : this.drop(change.drop));
      return null;
    } catch (error) {
      throw failure('write', this.folder, error);
    }
  }

  /** Earlier versions go only once this one is whole on disk. */
  private async keep(draft: Draft): Promise<void> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    await writePrivate(join(this.folder, `${versionName(draft)}.json`), Buffer.from(JSON.stringify(draft)));
    // The work is safe even if one stays: `list` passes over it, and the next change removes it.
    await this.drop({ id: draft.id, revision: draft.revision - 1 }).catch(() => {});
  }

  /** Oldest first, so that a failure halfway does not bring an earlier version back. */
  private async drop(last: DraftVersion): Promise<void> {
    for (const file of await this.files()) if (isUpTo(file, last)) await retry(() => rm(file.path, { force: true }));
  }

  /** A file that cannot be read is passed over, and left as it is. */
  private async read(file: DraftFile): Promise<Draft | undefined> {
    const draft = await readFile(file.path, 'utf8')
      .then((text) => v.parse(DRAFT, JSON.parse(text)))
      .catch(() => undefined);
    if (!draft) return undefined;
    const fromRoot = (path: string): string => relative(this.root, join(draft.folder, path)).split(sep).join('/');
    const path = fromRoot(draft.path);
    if (path.startsWith('../') || isAbsolute(path)) return void this.foreign.add(versionName(file));
    const moved = (source: ImportSource): ImportSource => ({ ...source, from: fromRoot(source.from) });
    const imports = draft.imports?.map((one) => ({ ...one, path: fromRoot(one.path), source: moved(one.source) }));
    return { ...draft, folder: this.root, path, source: draft.source && moved(draft.source), imports };
  }

  /** In the order of their revisions. */
  private async files(): Promise<DraftFile[]> {
    const files: DraftFile[] = [];
    for (const folder of this.formerFolder ? [this.formerFolder, this.folder] : [this.folder]) {
      for (const name of await readdir(folder).catch(() => [])) {
        const [, id, revision] = /^([\w-]+)\.(\d+)\.json$/.exec(name) ?? [];
        if (id) files.push({ id, revision: Number(revision), path: join(folder, name) });
      }
    }
    return files.sort((a, b) => a.revision - b.revision);
  }
}
