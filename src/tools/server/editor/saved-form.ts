import { loadTreeAsync, saveTree, type TaskRegistry } from '../../../data';
import { SaveError } from '../../../data/files/save-error';
import { LoadError } from '../../../data/input/load-error';
import type { FileData } from '../../editor/protocol';

/**
 * The data as `saveTree` writes its tree, whatever order it was typed in. `read` gives the files that it refers to.
 * A tree with errors has no such form, and is saved as it is.
 */
export async function savedFormOf(
  data: FileData,
  file: string,
  registry: TaskRegistry,
  read: (path: string) => Promise<Uint8Array | undefined>,
): Promise<FileData> {
  try {
    const resolve = (_ref: string, _from: string | undefined, path: string): Promise<Uint8Array | undefined> =>
      read(path);
    return JSON.parse(saveTree(await loadTreeAsync(data, { registry, file, resolve, unknown: 'keep' })));
  } catch (error) {
    if (error instanceof LoadError || error instanceof SaveError) return data;
    throw error;
  }
}
