// Every file that the command writes. Both functions write all or nothing, and resolve to false if someone else got to the file first.
import { randomBytes } from 'node:crypto';
import { constants, type Stats } from 'node:fs';
import { access, link, lstat, open, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

/** What a step fails with while another program, such as a virus scanner, holds the file, or while handles are scarce. */
const PASSING_ERRORS = new Set(['EPERM', 'EACCES', 'EBUSY', 'EAGAIN', 'EMFILE', 'ENFILE']);
const RETRY_DELAYS_MS = [10, 20, 40, 80, 160, 320, 640];

/** `isUnchanged` is asked just before each try to rename, since flushing or waiting lets another program write. */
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

/** The folder must exist. The process's umask applies to `mode`. */
export async function create(path: string, bytes: Uint8Array, mode = 0o666): Promise<boolean> {
  return stage(path, bytes, mode, async (staged) => {
    try {
      // Unlike a rename, it never replaces a file.
      await link(staged, path);
    } catch {
      if (await lstat(path).catch(() => undefined)) return false;
      // Some file systems have no links.
      await rename(staged, path);
    }
    return true;
  });
}

/**
 * Writes and flushes a temporary file beside `target`, has `commit` put it in place, and leaves none behind.
 * `like` is the mode of a new file, or the old file, whose mode and, where that is allowed, owner are kept.
 */
async function stage(
  target: string,
  bytes: Uint8Array,
  like: number | Stats,
  commit: (staged: string) => Promise<boolean>,
): Promise<boolean> {
  const staged = join(dirname(target), `.ticktree-${randomBytes(6).toString('hex')}.tmp`);
  const file = await retry(() => open(staged, 'wx', typeof like === 'number' ? like : like.mode));
  try {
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
    return await retry(() => commit(staged));
  } finally {
    // A temporary file that cannot be removed must not hide whether the write worked.
    await retry(() => rm(staged, { force: true })).catch(() => {});
  }
}

/** Runs a step on a file, and runs it again for about a second while it fails for a reason that may pass. */
export async function retry<Result>(step: () => Promise<Result>): Promise<Result> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await step();
    } catch (error) {
      if (!PASSING_ERRORS.has((error as NodeJS.ErrnoException).code ?? '')) throw error;
      await setTimeout(delay);
    }
  }
  return step();
}
