import type { JSX } from 'preact';

const SHOWN_AT_FIRST = 3;

/** The lines of `changesBetween`. A long list is folded, so that the banner leaves room for the tree. */
export function ChangeList({ changes }: { changes: readonly string[] }): JSX.Element {
  const count = changes.length > SHOWN_AT_FIRST + 1 ? SHOWN_AT_FIRST : changes.length;
  const list = (lines: readonly string[]): JSX.Element => (
    <ul class="file-changes">
      {lines.map((line) => (
        <li>{line}</li>
      ))}
    </ul>
  );
  return (
    <>
      {list(changes.slice(0, count))}
      {count < changes.length && (
        <details>
          <summary>{changes.length - count} more changes</summary>
          {list(changes.slice(count))}
        </details>
      )}
    </>
  );
}
