import fc from 'fast-check';
import { expect, it } from 'vitest';
import { jsonText, parseJson, parseNumber } from '../../../../src/tools/editor/panels/values';
import { ANY, bestForm, fits } from '../../../../src/tools/editor/panels/shapes';

it.each([
  [' 1.50 ', 1.5],
  ['', undefined],
  ['-0', 0],
  ['inf', { $number: 'Infinity' }],
  ['-Infinity', { $number: '-Infinity' }],
  ['1e999', { $number: 'Infinity' }],
])('reads the number %j', (text, value) => expect(parseNumber(text, 'n')).toEqual(value));

it.each([
  ['1,5', 'number', '"n" must be a number, not "1,5".'],
  ['-1', 'seconds', '0 or more'],
  ['1.5', 'count', 'a whole number'],
] as const)('refuses %j as %s', (text, type, message) => expect(() => parseNumber(text, 'n', type)).toThrow(message));

it('reads back the JSON that it shows', () => {
  fc.assert(
    fc.property(fc.json({ maxDepth: 3 }), (text) => {
      expect(JSON.stringify(parseJson(jsonText(JSON.parse(text))))).toBe(JSON.stringify(JSON.parse(text)));
    }),
    { seed: 7 },
  );
  expect(jsonText({ a: [1, 'x,\n y'] })).toBe('{"a": [1, "x,\\n y"]}');
});

it('takes only JSON that a file can hold', () => {
  expect(parseJson('[1e999]')).toEqual([{ $number: 'Infinity' }]);
  expect(() => parseJson('{x: 1}')).toThrow('Type JSON');
  expect(() => parseJson('['.repeat(99) + ']'.repeat(99))).toThrow('64 levels');
});

it('shows as JSON what no other control can', () => {
  expect([{ $var: 'a' }, { $var: 'a', b: 1 }, null].map((value) => bestForm(value, ANY))).toEqual([
    'variable',
    'json',
    'json',
  ]);
  expect(bestForm('fast', { forms: ['number', 'variable'] })).toBe('json');
});

it('offers the variables that may hold what a param takes', () => {
  const initials = [1, { $number: 'Infinity' }, null, undefined, { $fn: 'make' }, 'text', [1]];
  expect(initials.filter((initial) => !fits({ initial }, { forms: [], holds: ['number'] }))).toEqual(['text', [1]]);
});
