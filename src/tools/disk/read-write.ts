import { createReadStream } from 'node:fs';
import { readlink, realpath, stat, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { messageOf, quote } from '../../runtime/common/text';
import { MAX_BYTES } from '../../data/input/text';
import { UsageError } from './usage-error';
import { BUSY, retry } from './retry';
import { create, replace } from './write-safely';

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied, or another program has it locked',
  EBUSY: 'another program has it locked',
  ENOTDIR: 'a part of its path is a file, not a folder',
  ENAMETOOLONG: 'its name is too long',
  ENOSPC: 'the disk is full',
  EDQUOT: 'your disk quota is used up',
  EFBIG: 'it would be larger than this system allows',
  ELOOP: 'its links lead in a circle',
  EROFS: 'the disk is read-only',
};

/** Reads a file, or the standard input for `-`. It stops just past the size limit, which the loaders then report. */
export async function readBytes(path: string, limit = MAX_BYTES): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      chunks.push(chunk);
      if ((size += chunk.length) > limit) break;
    }
  } catch (error) {
    throw failure('read', path, error);
  }
  return Buffer.concat(chunks);
}

/** Writes a file in one step, so that a failed write leaves the old one, or none. */
export async function writeText(path: string, text: string, mayReplace: boolean): Promise<void> {
  const bytes = Buffer.from(text);
  try {
    const old = await retry(() => stat(path), BUSY).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw error;
    });
    if (old && mayReplace) {
      // A pipe or a device has no content to keep, and must not be replaced by a file.
      await (old.isFile() ? replace(await realpath(path), bytes) : writeFile(path, bytes));
    } else if (old || !(await create(mayReplace ? await endOfLinks(path) : path, bytes))) {
      throw new Error(mayReplace ? 'another program has just made it' : 'it exists. Add --force to replace it');
    }
  } catch (error) {
    throw failure('write', path, error);
  }
}

/** Where a path leads that has no file, which `realpath` does not tell. */
async function endOfLinks(path: string): Promise<string> {
  const target = await readlink(path).catch(() => undefined);
  return target === undefined ? path : endOfLinks(resolve(await realpath(dirname(path)), target));
}

export function failure(verb: string, path: string, error: unknown): UsageError {
  const reason = REASONS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
  return new UsageError(`Cannot ${verb} ${quote(path)}: ${reason}.`);
}
