// From a file's bytes to the data that the page edits, and back.
import { stripComments } from 'jsonc-parser';
import { messageOf } from '../../runtime/common/text';
import { FileReading, type Load } from '../../data/files/file-reading';
import { FORMAT, markNumbers } from '../../data/files/format';
import { printJson } from '../../data/files/print-json';
import { checkHeader } from '../../data/files/read-tree';
import { LoadError } from '../../data/input/load-error';
import { Source, type TreeInput } from '../../data/input/source';
import { decodeText, MAX_BYTES, TOO_LARGE } from '../../data/input/text';
import { looksLikeJson } from '../../data/mdsl/scanner';
import { dataOf, documentOf } from '../editor/document/tree-document';
import type { FileData } from '../editor/protocol';

export interface Parsed {
  readonly data: FileData;
  readonly hasComments: boolean;
}

export function isBlank(bytes: Uint8Array, file: string): boolean {
  return decodeText(bytes, file).trim() === '';
}

/** Whether it says that it is a ticktree file, be it a broken one. */
export function claimsFormat(bytes: Uint8Array, file: string): boolean {
  const text = decodeText(bytes, file);
  return (looksLikeJson(text) || text.startsWith('<<<<<<<')) && new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(text);
}

/** The tree may be unfinished. Throws a `LoadError` for what could not be saved again without loss. */
export function parseFile(input: TreeInput, file: string): Parsed {
  const source = new Source(input, file);
  const data = source.json();
  // The header needs nothing of a load.
  checkHeader(data, new FileReading(source, {} as Load));
  source.throwIfProblems();
  const { text = '' } = source;
  try {
    const ordered = dataOf(documentOf(data as FileData));
    return { data: JSON.parse(JSON.stringify(ordered, markNumbers)), hasComments: stripComments(text) !== text };
  } catch (error) {
    throw new LoadError([{ file, message: `${messageOf(error)} "ticktree check" says where.` }]);
  }
}

/** As `saveTree` would write it, but with the line ends of the file that it replaces, to keep a diff small. */
export function printFile(data: FileData, file: string, replaced: Uint8Array | undefined): Uint8Array {
  const ending = replaced && decodeText(replaced, file).includes('\r\n') ? '\r\n' : '\n';
  let bytes = Buffer.from(printJson(data).replaceAll('\n', ending));
  if (bytes.length > MAX_BYTES) bytes = Buffer.from(JSON.stringify(data) + ending);
  if (bytes.length > MAX_BYTES) throw new LoadError([{ file, message: TOO_LARGE }]);
  return bytes;
}
