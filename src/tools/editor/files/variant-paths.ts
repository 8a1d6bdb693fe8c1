import { pathFrom } from '../../../data/files/references';
import { textIn } from '../document/task-facts';
import type { FileData } from '../protocol';

/** Those of `paths` that extend `base`, directly or through others. A file that cannot be read is passed over. */
export async function variantPaths(
  base: string,
  paths: readonly string[],
  read: (path: string) => Promise<FileData>,
): Promise<string[]> {
  const baseOf = async (path: string): Promise<string | undefined> => {
    const ref = textIn((await read(path).catch(() => undefined))?.extends);
    return ref && pathFrom(path, ref);
  };
  const bases = await Promise.all(paths.map(baseOf));
  const family = new Set([base]);
  for (const member of family) paths.forEach((path, place) => bases[place] === member && family.add(path));
  return Array.from(family).slice(1);
}
