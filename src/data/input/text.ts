import { LoadError } from './load-error';

export const MAX_BYTES = 16 * 1024 * 1024;
export const TOO_LARGE = 'The file is larger than 16 MB. Split the tree into subtrees in files of their own.';

const ENCODING_BY_MARK: Readonly<Record<number, string>> = { 0xfffe: 'UTF-16LE', 0xfeff: 'UTF-16BE' };

/** By tag, since `instanceof` fails for a buffer from another frame or test environment. */
export function isText(input: unknown): input is string | Uint8Array | ArrayBuffer {
  return (
    typeof input === 'string' ||
    ArrayBuffer.isView(input) ||
    Object.prototype.toString.call(input) === '[object ArrayBuffer]'
  );
}

/** The text of a file, without its byte order mark. Bytes are UTF-8, unless that mark says UTF-16. Throws a `LoadError`. */
export function decodeText(input: string | Uint8Array | ArrayBuffer, file?: string, limit = MAX_BYTES): string {
  const size = typeof input === 'string' ? input.length : input.byteLength;
  if (size > limit) throw new LoadError([{ message: TOO_LARGE, file }]);
  const text = typeof input === 'string' ? input.replace(/^\ufeff/, '') : decode(input, file);
  // No format starts with one, and a parser's complaint would not name the cause.
  if (text.slice(0, 4).includes('\0')) {
    const advice = typeof input === 'string' ? 'Pass the bytes of the file, not a string' : 'Save it as UTF-8';
    const message = `The text has zero characters, as when UTF-16 is read as UTF-8. ${advice}.`;
    throw new LoadError([{ message, file }]);
  }
  return text;
}

function decode(input: Uint8Array | ArrayBuffer, file: string | undefined): string {
  const bytes = ArrayBuffer.isView(input) ? input : new Uint8Array(input);
  const encoding = ENCODING_BY_MARK[(bytes[0] << 8) | bytes[1]] ?? 'UTF-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new LoadError([{ message: `The file is not valid ${encoding}. Save it as UTF-8.`, file }]);
  }
}
