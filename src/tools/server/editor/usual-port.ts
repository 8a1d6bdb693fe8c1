import { createHash } from 'node:crypto';

/**
 * Edits made while the server is stopped wait in the browser, which stores by port, so a file or a project gets the same
 * port in each run. It is below those that systems hand out.
 */
export function usualPort(path: string): number {
  return 20_000 + (createHash('sha256').update(path).digest().readUInt32BE() % 12_000);
}
