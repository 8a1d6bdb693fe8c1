import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { constants } from 'node:os';
import { join } from 'node:path';
import { retry } from './retry';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const inUse = new Set<string>();

/** Gives `use` a new path in `folder`, and removes the file there afterwards, or when a signal stops the command. */
export async function withTemporaryFile<Result>(
  folder: string,
  use: (path: string) => Promise<Result>,
): Promise<Result> {
  const path = join(folder, `.ticktree-${randomBytes(6).toString('hex')}.tmp`);
  if (inUse.size === 0) for (const signal of SIGNALS) process.on(signal, stop);
  inUse.add(path);
  try {
    return await use(path);
  } finally {
    // A file that cannot be removed must not hide whether the write worked.
    await retry(() => rm(path, { force: true })).catch(() => {});
    inUse.delete(path);
    if (inUse.size === 0) for (const signal of SIGNALS) process.off(signal, stop);
  }
}

function stop(signal: NodeJS.Signals): void {
  try {
    for (const path of inUse) rmSync(path, { force: true });
  } finally {
    process.exit(128 + constants.signals[signal]);
  }
}
