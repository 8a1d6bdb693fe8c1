import { expect, test } from 'vitest';
import { project } from './edit-support';
import { own, ticktree } from './support';

const elite = {
  ...{ format: 'ticktree', version: 1, name: 'Elite', extends: '../grunt.json' },
  override: { swing: { params: { seconds: 2 } } },
};
const gruntOf = (id) => own({ type: 'wait', id, params: { seconds: 5 } });

test('print shows the whole tree of a variant, and convert keeps it a variant', async () => {
  const { at, json } = project({ 'grunt.json': gruntOf('swing'), 'elites/elite.json': elite });
  const file = at('elites/elite.json');
  expect((await ticktree('print', file)).out).toMatch(/^Elite \(a variant of ..\/grunt.json\)\n {2}wait.*2/);
  const { code, err } = await ticktree('convert', file, '--out', at('copy.json'));
  expect([code, json('copy.json')]).toEqual([0, elite]);
  expect(err).toMatch('"extends" and any other references are relative to the original');
});

test('check names both files when the base has lost an id', async () => {
  const { at } = project({ 'grunt.json': gruntOf('strike'), 'elites/elite.json': elite });
  const { code, err } = await ticktree('check', at('elites/elite.json'));
  expect(code).toBe(1);
  expect(err).toMatch(/elite.json" overrides "swing", but its base ".*grunt.json" has no task with that id/);
});
