import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { isAbsolute, join, relative, sep } from 'node:path';
import * as v from 'valibot';
import { DRAFT, isUpTo, versionName } from '../../editor/files/draft-schema';
import type { Draft, DraftChange, DraftVersion } from '../../editor/protocol';
import { failure } from '../disk';
import { create, replace } from '../write-safely';

/** Where this user's drafts are, whichever project they are of. */
export function draftFolder({ env, platform } = process): string {
  if (env.TICKTREE_STATE_DIR) return join(env.TICKTREE_STATE_DIR, 'drafts');
  const usual: Partial<Record<NodeJS.Platform, string>> = {
    win32: env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'),
    darwin: join(homedir(), 'Library', 'Application Support'),
  };
  return join(usual[platform] ?? (env.XDG_STATE_HOME || join(homedir(), '.local', 'state')), 'ticktree', 'drafts');
}

/** Keeps each version of a draft in a file that never changes, so that several commands can share the folder. */
export class DraftStore {
  /** The names of the versions that are about files outside `root`, which need not be read again. */
  private readonly foreign = new Set<string>();

  /** `root` is the real path of the folder being edited. */
  constructor(
    private readonly root: string,
    private readonly folder = draftFolder(),
  ) {}

  /** The drafts of files in `root` or below, with paths from there. Of those in `known`, only the names. */
  async list(known: readonly string[]): Promise<(Draft | string)[]> {
    const found = [];
    const versions = await this.versions();
    for (const version of versions) {
      const name = versionName(version);
      if (this.foreign.has(name) || versions.some((other) => other !== version && isUpTo(version, other))) continue;
      const draft = known.includes(name) ? name : await this.read(name);
      if (draft) found.push(draft);
    }
    return found;
  }

  async change(change: DraftChange): Promise<null> {
    try {
      if ('keep' in change) {
        await mkdir(this.folder, { recursive: true, mode: 0o700 });
        const [path, bytes] = [this.pathOf(versionName(change.keep)), Buffer.from(JSON.stringify(change.keep))];
        if (!(await create(path, bytes, 0o600))) await replace(path, bytes);
      }
      const { id } = 'keep' in change ? change.keep : change.drop;
      const versions = (await this.versions()).filter((version) => version.id === id);
      const newest = Math.max(...versions.map(({ revision }) => revision));
      const last = 'keep' in change ? newest - 1 : change.drop.revision;
      for (const version of versions) {
        if (version.revision <= last) await rm(this.pathOf(versionName(version)), { force: true });
      }
      return null;
    } catch (error) {
      throw failure('write', this.folder, error);
    }
  }

  /** A file that cannot be read is passed over, and left as it is. */
  private async read(name: string): Promise<Draft | undefined> {
    const draft = await readFile(this.pathOf(name), 'utf8')
      .then((text) => v.parse(DRAFT, JSON.parse(text)))
      .catch(() => undefined);
    if (!draft) return undefined;
    const fromRoot = (path: string): string => relative(this.root, join(draft.folder, path)).split(sep).join('/');
    const path = fromRoot(draft.path);
    if (path.startsWith('../') || isAbsolute(path)) return void this.foreign.add(name);
    const source = draft.source && { ...draft.source, from: fromRoot(draft.source.from) };
    return { ...draft, folder: this.root, path, source };
  }

  private async versions(): Promise<DraftVersion[]> {
    const names = await readdir(this.folder).catch(() => []);
    return names.flatMap((name) => {
      const [, id, revision] = /^([\w-]+)\.(\d+)\.json$/.exec(name) ?? [];
      return id ? [{ id, revision: Number(revision) }] : [];
    });
  }

  private pathOf(name: string): string {
    return join(this.folder, `${name}.json`);
  }
}
