import { setTimeout } from 'node:timers/promises';

/** What a step fails with while another program, such as a virus scanner, holds the file, or while handles are scarce. */
export const BUSY = ['EBUSY', 'EAGAIN', 'EMFILE', 'ENFILE'];
/** Windows also reports a held file as forbidden, when it is renamed, replaced or removed. */
const BUSY_OR_FORBIDDEN = [...BUSY, 'EPERM', 'EACCES'];
const DELAYS_MS = [10, 20, 40, 80, 160, 320, 640];

/** Runs a step on a file, and runs it again for about a second while it fails with one of `codes`. */
export async function retry<Result>(step: () => Promise<Result>, codes = BUSY_OR_FORBIDDEN): Promise<Result> {
  for (const delay of DELAYS_MS) {
    try {
      return await step();
    } catch (error) {
      if (!codes.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      await setTimeout(delay);
    }
  }
  return step();
}
