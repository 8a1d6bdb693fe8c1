import { resolve } from 'node:path';
import { quote, suggest } from '../../runtime/common/text';
import { LoadError, type Problem } from '../../data/input/load-error';
import { decodeText } from '../../data/input/text';
import { openTree, type OpenedTree, type OpenOptions } from '../../data/open-tree';
import { loadRecording, type Recording } from '../../debug';
import { UsageError } from '../disk/usage-error';
import { type Option, type Terminal } from './command';
import { readBytes } from '../disk/read-write';
import { isRecording } from '../disk/is-recording';
import { reportWarnings } from './report';

export const TREE_OPTION: Option = {
  value: 'NAME',
  help: "A tree's id or title in a behavior3 project, or its label or name in a recording.",
};

export type OpenedFile = (OpenedTree | { readonly format: 'recording'; readonly recording: Recording }) & {
  readonly warnings: readonly Problem[];
};

const MAX_RECORDING_MB = 256;
const MAX_RECORDING_BYTES = MAX_RECORDING_MB * 1024 * 1024;
const TOO_LARGE =
  `The file is larger than ${MAX_RECORDING_MB} MB. If it is a recording, record fewer trees, or lower "maxEntries". ` +
  'A tree file may have 16 MB.';

export function nameOf(path: string): string {
  return path === '-' ? '<stdin>' : path;
}

/** Loads a recording, or a tree file and those that it refers to. Its warnings are printed even if it fails. */
export async function openFile(
  path: string,
  terminal: Terminal,
  options: Pick<OpenOptions, 'tree' | 'checkAll' | 'registry' | 'unknown' | 'globals'>,
): Promise<OpenedFile> {
  const warnings: Problem[] = [];
  const file = nameOf(path);
  const bytes = await readBytes(path, MAX_RECORDING_BYTES);
  if (bytes.length === 0) throw new LoadError([{ file, message: 'The file is empty.' }]);
  if (bytes.length > MAX_RECORDING_BYTES) throw new LoadError([{ file, message: TOO_LARGE }]);
  const text = decodeText(bytes, file, MAX_RECORDING_BYTES);
  if (isRecording(text)) return { format: 'recording', recording: openRecording(text, file, options.tree), warnings };
  try {
    const opened = await openTree(bytes, {
      ...options,
      file,
      resolve: (_ref, _from, referred) => readBytes(resolve(referred)),
      onWarning: (warning) => warnings.push(warning),
    });
    return { ...opened, warnings };
  } finally {
    reportWarnings(warnings, terminal);
  }
}

/** With `tree`, the recording keeps only the trees of that label or name. */
function openRecording(text: string, file: string, tree: string | undefined): Recording {
  const recording = loadRecording(text, { file });
  if (tree === undefined) return recording;
  const { trees } = recording;
  for (const other of trees) if (other.label !== tree && other.name !== tree) recording.recorded.delete(other);
  if (recording.recorded.size > 0) return recording;
  const known = new Set(trees.flatMap(({ label, name }) => [label, name]));
  throw new UsageError(`The recording has no tree ${quote(tree)}.${suggest(tree, known)}`);
}
