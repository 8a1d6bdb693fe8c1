import { visit } from 'jsonc-parser';
import { FORMAT } from '../../debug/recording-file/format';

/** Whether the text's `format` is that of a recording. The text may be damaged after that field. */
export function isRecording(text: string): boolean {
  if (!text.includes(FORMAT)) return false;
  let depth = 0;
  let isFormat = false;
  let format: unknown;
  try {
    visit(text, {
      onObjectBegin: () => void depth++,
      onObjectEnd: () => void depth--,
      onObjectProperty: (name) => void (isFormat = depth === 1 && name === 'format'),
      onLiteralValue(value) {
        if (!isFormat) return;
        format = value;
        throw new Error('There is no other way to stop the parser, and a recording can be very long.');
      },
    });
  } catch {
    // The field was found, or the text is nested too deeply, which the loader of trees reports.
  }
  return format === FORMAT;
}
