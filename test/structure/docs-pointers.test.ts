import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { readPage } from '../../scripts/check-docs/page.js';
import { checkPointers } from '../../scripts/check-docs/pointers.js';

const folder = mkdtempSync(join(tmpdir(), 'ticktree-pointers-'));
mkdirSync(join(folder, 'docs'));
afterAll(() => rmSync(folder, { recursive: true }));

function refusedLines(text: string, name = 'page.md'): number[] {
  const path = join(folder, 'docs', name);
  writeFileSync(path, text);
  const lines: number[] = [];
  checkPointers([readPage(path)], (_path: string, line: number) => lines.push(line));
  return lines;
}

it.each([
  ['a path in a sentence', 'A boss.\nSee `examples/boss`.', 2],
  ['a path that is not marked as code', 'See ../examples/boss.', 1],
  ['a path in a table', '| File |\n| --- |\n| `examples/boss` |', 3],
  ['a path in a sample', '```ts\n\n// As in examples/boss\n```', 3],
  ['a path that is no command, even in a clone', 'In a clone, read `examples/boss`.', 1],
  ['a command with no word of a clone', 'Run `npx tsx examples/boss/main.ts`.', 1],
  ['a block that is far from that word', 'In a clone.\n\nThen:\n\n```sh\nnpx vite examples/demo\n```', 6],
])('refuses %s', (_, text, line) => {
  expect(refusedLines(text)).toEqual([line]);
});

it('allows commands to run in a clone, and any path on a page for contributors', () => {
  expect(refusedLines('Run `npx tsx examples/boss/main.ts` in a\nclone.')).toEqual([]);
  expect(refusedLines('In a clone:\n\n```sh\nnpx vite examples/demo\n```')).toEqual([]);
  expect(refusedLines('See `examples/boss`.', 'architecture.md')).toEqual([]);
});
