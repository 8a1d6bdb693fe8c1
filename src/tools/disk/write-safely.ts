// Every file that the command writes goes through here. Each function writes all of it, or rejects and changes nothing.
import { constants, type Stats } from 'node:fs';
import { access, link, lstat, open, rename, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { retry } from './retry';
import { withTemporaryFile } from './temporary-file';

/**
 * Replaces the file at a real path, and keeps its mode. Resolves to false if `isUnchanged` says that someone else has
 * written it. That is asked before each try to rename, since flushing and waiting take long enough for a write.
 */
export async function replace(path: string, bytes: Uint8Array, isUnchanged?: () => Promise<boolean>): Promise<boolean> {
  const old = await retry(() => stat(path));
  // A rename asks only the folder, and would undo the lock that a version control system puts on a file.
  if ((old.mode & 0o222) === 0) throw new Error('it is read-only');
  await retry(() => access(path, constants.W_OK));
  return stage(path, bytes, old, async (staged) => {
    if (isUnchanged && !(await isUnchanged())) return false;
    await rename(staged, path);
    return true;
  });
}

/** Makes a file in a folder that exists. Resolves to false if the name is taken. */
export function create(path: string, bytes: Uint8Array): Promise<boolean> {
  return stage(path, bytes, 0o666, async (staged) => {
    try {
      // Unlike a rename, it never replaces a file.
      await link(staged, path);
    } catch {
      if (await lstat(path).then(Boolean, () => false)) return false;
      // Not every file system has links.
      await rename(staged, path);
    }
    return true;
  });
}

/** Writes a file that only this user can read, whether or not there is one. */
export function writePrivate(path: string, bytes: Uint8Array): Promise<void> {
  return stage(path, bytes, 0o600, (staged) => rename(staged, path));
}

/**
 * Writes and flushes a temporary file beside `target`, and has `commit` put it in place.
 * `like` is the mode of a new file, or the old file, whose mode and, where that is allowed, owner are kept.
 */
function stage<Result>(
  target: string,
  bytes: Uint8Array,
  like: number | Stats,
  commit: (staged: string) => Promise<Result>,
): Promise<Result> {
  return withTemporaryFile(dirname(target), async (staged) => {
    const file = await retry(() => open(staged, 'wx', typeof like === 'number' ? like : like.mode));
    try {
      // It goes on after a short write, and so meets the error of a full disk. A single `write` would not.
      await file.writeFile(bytes);
      if (typeof like !== 'number') {
        // Only root may give a file away, and some file systems have neither owners nor modes.
        await file.chown(like.uid, like.gid).catch(() => {});
        await file.chmod(like.mode).catch(() => {});
      }
      await retry(() => file.sync());
    } finally {
      await file.close();
    }
    const result = await retry(() => commit(staged));
    // Windows and some file systems cannot flush a folder.
    await flushFolder(dirname(target)).catch(() => {});
    return result;
  });
}

/** Makes a rename outlast a power cut, before the caller removes a draft that the new file makes needless. */
async function flushFolder(path: string): Promise<void> {
  const folder = await open(path, 'r');
  await folder.sync().finally(() => folder.close());
}
