import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatProblem, importBehavior3 } from 'ticktree/data';
import { problemsOf } from '../behavior3/files';

const clean = '{\n"title": "敵",\n"root": "__proto__",\n"nodes": { "__proto__": { "name": "Failer" } }\n}';
const utf16 = (text) => Buffer.from(text, 'utf16le');
const errorOf = (input) =>
  problemsOf(() => importBehavior3(input, { file: 'f' }))
    .map(formatProblem)
    .join('\n');

test.each([
  ['a BOM', `\ufeff${clean}`],
  ['UTF-8 bytes with a BOM', Buffer.from(`\ufeff${clean}`)],
  ['an ArrayBuffer', new TextEncoder().encode(clean).buffer],
  ['UTF-16LE', utf16(`\ufeff${clean}`)],
  ['UTF-16BE', utf16(`\ufeff${clean}`).swap16()],
  ['CRLF, comments and trailing commas', `// Hi\n${clean.replace('} }', '}, /* c */ },')}`.replaceAll('\n', '\r\n')],
])('reads %s', (_, input) => {
  expect(importBehavior3(input)).toMatchObject({ name: '敵', root: { options: { id: '__proto__' } } });
});

const cyclic = { nodes: {} };
cyclic.nodes.self = cyclic;

test.each([
  ['f:1:1: The file is empty', ' '],
  ['f:2:8: Expected ","', '{\r\n"a": 1 "b": 2}'],
  ['f:3:1: "title" is given twice', clean.replace('"root"', '"title": "",\n"root"')],
  ['f: The file is not valid UTF-16LE', utf16(`\ufeff${clean}`).subarray(0, -1)],
  ['f: The file is not valid UTF-16BE', utf16('\ufeff"\ud800"').swap16()],
  ['UTF-16 is read as UTF-8. Save it as UTF-8', utf16('{}')],
  ['UTF-16 is read as UTF-8. Save it as UTF-8', utf16('{}').swap16()],
  ['f: The file is not valid UTF-8', Buffer.from('{\n"\xe9": 1}', 'latin1')],
  ['Pass the bytes', utf16(`\ufeff${clean}`).toString()],
  ['16 MB', ' '.repeat(16 * 1024 * 1024 + 1)],
  ['nested too deeply', '['.repeat(100_000)],
  ['contains itself', cyclic],
  ['not undefined', undefined],
])('says %s', (message, input) => {
  expect(errorOf(input)).toContain(message);
});

test('damaged text gives nothing but printable LoadErrors', () => {
  const survives = (at, length, junk) => {
    expect(errorOf(clean.slice(0, at) + junk + clean.slice(at + length))).not.toMatch(/(?!\n)\p{Cc}/u);
  };
  fc.assert(fc.property(fc.nat(clean.length), fc.nat(4), fc.string({ unit: 'binary-ascii', maxLength: 3 }), survives), {
    seed: 1,
    numRuns: 2000,
  });
});
