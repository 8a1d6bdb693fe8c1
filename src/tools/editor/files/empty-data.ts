import { FORMAT, VERSION } from '../../../data/files/format';
import type { FileData } from '../protocol';
import { withoutEnding } from './file-names';

/** A tree without tasks, named after its file. */
export function emptyData(path: string): FileData {
  const stem = withoutEnding(path).replace(/^.*\//, '');
  return { format: FORMAT, version: VERSION, name: stem.replace(/^./u, (first) => first.toUpperCase()) };
}
