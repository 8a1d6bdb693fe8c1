import { createReadStream } from 'node:fs';
import { chmod, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { messageOf, quote } from '../common/text';
import { MAX_BYTES } from '../data/input/text';
import { UsageError } from './command';

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EEXIST: 'it exists. Add --force to replace it',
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

/** An existing file is replaced in one step, so that a failed write leaves it as it was. */
export async function writeText(path: string, text: string, mayReplace: boolean): Promise<void> {
  try {
    const old = mayReplace ? await stat(path).catch(() => undefined) : undefined;
    if (!old?.isFile()) return await writeFile(path, text, { flag: mayReplace ? 'w' : 'wx' });
    const target = await realpath(path);
    const draft = `${target}.${process.pid}.tmp`;
    try {
      await writeFile(draft, text);
      await chmod(draft, old.mode);
      await rename(draft, target);
    } finally {
      await rm(draft, { force: true });
    }
  } catch (error) {
    throw failure('write', path, error);
  }
}

function failure(verb: string, path: string, error: unknown): UsageError {
  const reason = REASONS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
  return new UsageError(`Cannot ${verb} ${quote(path)}: ${reason}.`);
}
