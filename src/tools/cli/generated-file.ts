// Files that the command writes again and again, and that a game commits.
import { readFile, stat } from 'node:fs/promises';
import { quote } from '../../runtime/common/text';
import { UsageError } from '../disk/usage-error';
import { failure } from '../disk/read-write';

/** The text of such a file, or nothing if there is none. Throws if the file is someone else's: it does not start with `mark`. */
export async function readGenerated(path: string, mark: string): Promise<string | undefined> {
  let text: string | undefined;
  try {
    // The decoder drops a byte order mark.
    if ((await stat(path)).isFile()) text = new TextDecoder().decode(await readFile(path));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw failure('read', path, error);
  }
  if (text === '' || text?.startsWith(mark)) return text;
  throw new UsageError(`${quote(path)} exists, and this command did not write it. Remove it, or choose another name.`);
}

/** Git and editors change line ends. */
export function isUpToDate(old: string | undefined, text: string): boolean {
  return old?.replace(/\r\n?/g, '\n') === text;
}
