import { mentionsIn, pathFrom, referencesIn } from '../../../data/files/references';
import { refTo } from '../document/refs';
import type { FileData } from '../protocol';

/** The files that the file at `path` refers to itself, as subtrees or as values. */
export function pathsReferredBy(path: string, data: FileData): string[] {
  return [...referencesIn(data).keys()].map((ref) => pathFrom(path, ref));
}

/** A copy of the data of the file at `path`, whose references follow `moves`, which gives new paths by old ones. */
export function redirected(path: string, data: FileData, moves: ReadonlyMap<string, string>): FileData {
  const copy = structuredClone(data);
  for (const { container, key } of mentionsIn(copy)) {
    const from = pathFrom(path, container[key] as string);
    const to = moves.get(from) ?? from;
    if (to !== from) container[key] = refTo(to, path);
  }
  return copy;
}
