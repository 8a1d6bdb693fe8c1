import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { currentSchema, SCHEMA_PATH } from '../../../scripts/schema';
import { fileOf, validate } from './support';

const UNSET = { $undefined: true };

test('the schema is current. If not, run "npm run update:schema"', () => {
  expect(JSON.parse(readFileSync(SCHEMA_PATH, 'utf8'))).toEqual(currentSchema());
});

test.each([
  [{ type: 'sequnce' }, false],
  [{ type: 'selecter' }, false],
  [{ type: 'wiat' }, false],
  [{ type: 'sequence', children: [{ type: 'wait', params: { secnds: 1 } }] }, false],
  [{ type: 'wait', params: { seconds: { $var: 'pause' } } }, true],
  [{ type: 'wait', params: { seconds: { $expr: 'pause * 2' } } }, true],
  [{ type: 'wait', params: { seconds: { $expr: 2 } } }, false],
  [{ type: 'sequnce', kind: 'composite' }, true],
  [{ type: 'Sequence' }, true],
  [{ type: 'chase', params: { secnds: 1 } }, true],
  // A registered class may hide a built-in.
  [{ type: 'wait', params: { frames: 1 } }, true],
])('%j is valid: %s', (root, isValid) => {
  expect(validate(fileOf(root))).toBe(isValid);
});

test.each([
  [{ extends: 'grunt.json' }, true],
  [
    {
      extends: 'grunt.json',
      settings: { group: UNSET },
      variables: { a: { max: UNSET } },
      override: { b: { abort: UNSET } },
    },
    true,
  ],
  [
    { extends: 'grunt.json', override: { swing: { params: { seconds: 1 } }, flee: { replace: { type: 'idle' } } } },
    true,
  ],
  [{ extends: 'grunt.json', override: { swing: { seconds: 1 } } }, false],
  [{ extends: 'grunt.json', root: { type: 'idle' } }, false],
  [{ override: {}, root: { type: 'idle' } }, false],
  [{}, false],
])('a file with %j is valid: %s', (rest, isValid) => {
  expect(validate({ format: 'ticktree', version: 1, name: 'Elite', ...rest })).toBe(isValid);
});
