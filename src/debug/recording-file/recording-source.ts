import { isThenable } from '../../runtime/common/thenable';
import { isPlainObject } from '../../runtime/common/plain-data';
import { describe, messageOf, printable } from '../../runtime/common/text';
import { LoadError } from '../../data/input/load-error';
import { decodeText, isText } from '../../data/input/text';

/** The keys and indexes that lead from the top of the file to a value. */
export type Path = readonly (string | number)[];

/** The JSON of a recording, and the way to report a mistake in it. */
export class RecordingSource {
  readonly json: unknown;

  constructor(
    input: string | Uint8Array | ArrayBuffer | object,
    private readonly file?: string,
  ) {
    // A recording of a crowd is larger than a tree file may be.
    if (isText(input)) this.json = this.parse(decodeText(input, file, Infinity));
    else if (isThenable(input)) this.fail([], 'Expected a recording, not a promise. Await it first.');
    else if (isPlainObject(input) || Array.isArray(input)) this.json = input;
    else this.fail([], `Expected the text, bytes or parsed JSON of a recording file, not ${describe(input)}.`);
  }

  fail(path: Path, message: string): never {
    const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`));
    throw new LoadError([{ message, file: this.file, path: steps.join('').slice(1) || undefined }]);
  }

  private parse(text: string): unknown {
    if (text.trim() === '') this.fail([], 'The file is empty.');
    try {
      return JSON.parse(text);
    } catch (error) {
      const advice = 'It is cut short, was edited, or is not a recording. Save or copy it again.';
      return this.fail([], `The file is not valid JSON (${printable(messageOf(error))}). ${advice}`);
    }
  }
}
