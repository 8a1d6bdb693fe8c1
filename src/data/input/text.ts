import { Lines } from './lines';
import { LoadError } from './load-error';

export const MAX_BYTES = 16 * 1024 * 1024;
export const TOO_LARGE = 'The file is larger than 16 MB. Split the tree into subtrees in files of their own.';

/** By tag, since `instanceof` fails for a buffer from another frame or test environment. */
export function isText(input: unknown): input is string | Uint8Array | ArrayBuffer {
  return (
    typeof input === 'string' ||
    ArrayBuffer.isView(input) ||
    Object.prototype.toString.call(input) === '[object ArrayBuffer]'
  );
}

/** The text of a UTF-8 or UTF-16 file, without its byte order mark. Throws a `LoadError` for anything else. */
export function decodeText(input: string | Uint8Array | ArrayBuffer, file?: string, limit = MAX_BYTES): string {
  const size = typeof input === 'string' ? input.length : input.byteLength;
  if (size > limit) throw new LoadError([{ message: TOO_LARGE, file }]);
  if (typeof input === 'string') {
    if (/^(\ufffd\ufffd)?[^]?\0/.test(input)) {
      const message = 'This looks like UTF-16 that was read as UTF-8. Pass the bytes of the file, not a string.';
      throw new LoadError([{ message, file }]);
    }
    return input.replace(/^\ufeff/, '');
  }

  const bytes = ArrayBuffer.isView(input) ? input : new Uint8Array(input);
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const text = new TextDecoder(encoding).decode(bytes);
    const message = `The file is not valid ${encoding.toUpperCase()}. Save it as UTF-8.`;
    throw new LoadError([{ message, file, ...new Lines(text).at(text.indexOf('\ufffd')) }]);
  }
}

/** Every format starts with an ASCII character, so a zero byte gives UTF-16 away even without a mark. */
export function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || first === 0 ? 'utf-16be' : 'utf-8';
}
