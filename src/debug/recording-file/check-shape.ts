import * as v from 'valibot';
import { isPlainObject } from '../../runtime/common/plain-data';
import { describe, quote } from '../../runtime/common/text';
import { clip } from '../view/shown-value';
import { fileSchema, FORMAT, VERSION, type RecordingFile } from './format';
import type { Path, RecordingSource } from './recording-source';

export const DAMAGED = 'The file is damaged or was edited: save the recording again.';

/** The file's content, once it is known to be a recording of a known version whose every field has the right type. */
export function checkShape(source: RecordingSource): RecordingFile {
  const { format, version } = isPlainObject(source.json) ? source.json : ({} as Record<string, unknown>);
  if (format === 'ticktree') source.fail(['format'], 'This is a tree file, not a recording. Open it with loadTree().');
  if (format !== FORMAT) {
    source.fail([], `This is not a recording: it has no "format": ${quote(FORMAT)}. Make one with saveRecording().`);
  }
  if (Number.isInteger(version) && (version as number) > VERSION) {
    source.fail(
      ['version'],
      `This recording has version ${version}, and this ticktree reads up to ${VERSION}. Update ticktree.`,
    );
  }
  if (version !== 1 && version !== 2 && version !== VERSION)
    source.fail(['version'], `Expected 1, 2 or ${VERSION}, not ${shown(version)}. ${DAMAGED}`);

  const parsed = v.safeParse(fileSchema, source.json, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  return source.fail((issue.path ?? []).map(({ key }) => key) as Path, `${complaintOf(issue)} ${DAMAGED}`);
}

function complaintOf({ type, input, expected }: v.BaseIssue<unknown>): string {
  if (input === undefined) return 'This is missing.';
  if (type === 'non_empty') return 'This is empty.';
  if (type === 'min_length' || type === 'max_length') return 'A point has two or three numbers.';
  const wanted = type === 'union' ? 'a number' : type === 'safe_integer' ? 'a whole number' : expected;
  return `Expected ${wanted === 'never' ? 'no more items' : wanted}, not ${shown(input)}.`;
}

function shown(value: unknown): string {
  return describe(typeof value === 'string' ? clip(value) : value);
}
