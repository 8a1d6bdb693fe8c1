import type { JsonObject } from '../../../data/files/format';
import { pathFrom } from '../../../data/files/references';
import { textIn } from '../document/task-facts';
import { wholeOf } from './variant';

/** The same files by path, with each variant as the ordinary file that it stands for. One without a base stays as it is. */
export function wholeFiles(files: ReadonlyMap<string, JsonObject>): Map<string, JsonObject> {
  const whole = new Map<string, JsonObject>();
  const visit = (path: string): JsonObject | undefined => {
    const own = files.get(path);
    if (!own || whole.has(path)) return whole.get(path);
    // This ends a cycle.
    whole.set(path, own);
    const ref = textIn(own.extends);
    const base = ref && visit(pathFrom(path, ref));
    if (base) whole.set(path, wholeOf(base, own));
    return whole.get(path);
  };
  for (const path of files.keys()) visit(path);
  return whole;
}
