import { expect, test } from 'vitest';
import { simulate } from './support';
import { file, fn, task } from './tree-data';

const variables = { kept: { initial: '' } };
const kept = { $var: 'kept' };

test('a switch stands in for an error below catchError', async () => {
  const safe = task('catchError', 'Safe', { params: { store: kept } }, fn('action', 'Risk'));
  const { step, tree } = await simulate(
    file(task('selector', 'Top', {}, safe, fn('action', 'Recover')), { variables }),
  );
  expect([step(), step({ 'Safe: catches an error': true })]).toEqual([['Risk'], ['Recover']]);
  expect(tree.blackboard.get('kept')).toBe('A simulated error.');
});

const hearing = { where: { $expr: 'args[0] == "hard"' }, store: [kept] };

test.each([
  ['a transition', 'states', { params: { transitions: [{ to: 'React', on: 'hit', ...hearing }] } }, { type: 'idle' }],
  ['waitForEvent', 'sequence', {}, { type: 'waitForEvent', params: { event: 'hit', ...hearing } }],
])('%s tests and stores the arguments of an event', async (_, type, fields, first) => {
  const { step, tree } = await simulate(file(task(type, 'Top', fields, first, fn('action', 'React')), { variables }));
  const after = (force) => (tree.send('hit', force), step());
  expect([step(), after('soft'), after('hard'), tree.blackboard.get('kept')]).toEqual([[], [], ['React'], 'hard']);
});
