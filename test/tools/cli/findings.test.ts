import { expect, test } from 'vitest';
import { TaskRegistry } from 'ticktree/data';
import { findingsOf } from '../../../src/tools/server/editor/findings';
import { own } from './support';

const idle = { type: 'idle' };
const wait = (seconds) => ({ type: 'wait', params: { seconds } });
const sequence = (...children) => ({ type: 'sequence', children });
const subtree = (ref) => ({ type: 'subtree', ref });

async function check(data, { disk = {}, unsaved = {} } = {}) {
  const read = async (path) => disk[path] && Buffer.from(JSON.stringify(disk[path]));
  return findingsOf({ path: 'a.json', data, unsaved, asSubtree: false }, new TaskRegistry(), read);
}
const places = (findings) =>
  findings.map(({ severity, task, variable }) => `${severity} ${task ?? variable ?? 'tree'}`);

test('puts each problem on its task, its variable or the tree', async () => {
  const data = {
    ...own(sequence({ ...wait(1), name: '😀\u2028\n' }, sequence(wait(-1), wait({ $var: 'no' })), { type: 'mine' })),
    settings: { nonsense: 1 },
    variables: { fine: {}, bad: { scope: 'far' }, worse: 3, made: { initial: { $fn: 'make' } } },
  };
  expect(places(await check(data)).sort()).toEqual(
    ['error 3', 'error 4', 'error bad', 'error tree', 'error worse', 'warning 5', 'warning made'].sort(),
  );
  expect(places(await check(own(undefined)))).toEqual(['error tree']);
});

test('a mistake with which the file still opens is an error on its task', async () => {
  const never = { type: 'compare', params: { left: 'hp', operator: '<', right: 30 } };
  expect(places(await check(own(sequence(wait(1), never))))).toEqual(['error 2']);
});

test('warns of likely mistakes in an unfinished tree too', async () => {
  const findings = await check(own(sequence({ type: 'selector' }, wait('soon'), idle, wait(1))));
  expect(places(findings)).toEqual(['error 1', 'error 2', 'warning 4']);
});

test('does not call an abort type useless for want of what is unfinished', async () => {
  const fight = { ...sequence({ type: 'condition' }, idle), abort: 'both' };
  expect(places(await check(own({ type: 'selector', children: [fight, idle] })))).toEqual(['error 2']);
});

test("puts what is wrong inside subtrees on their tasks, and counts past the subtrees' own", async () => {
  const inline = (root) => ({ type: 'subtree', tree: { name: 'In', root } });
  const disk = { 'p/b.json': own(subtree('c.json')), 'p/c.json': own(wait(-1)) };
  const data = own(sequence(inline(sequence(wait(1), wait(-1))), subtree('p/b.json'), subtree('./p/b.json')));
  const findings = await check(data, { disk });
  expect(places(findings).sort()).toEqual(['error 1', 'error 2', 'error 3']);
  expect(findings.find(({ task }) => task === 2).text).toContain('p/c.json');

  const unsaved = { 'p/c.json': own(sequence(idle, wait(1))) };
  expect(places(await check(own(sequence(wait(1), subtree('p/b.json'), wait(1))), { disk, unsaved }))).toEqual([
    'warning 2',
    'warning 3',
  ]);
});

test('finds a cycle through an unsaved file', async () => {
  const findings = await check(own(sequence(wait(1), subtree('b.json'))), {
    unsaved: { 'b.json': own(subtree('a.json')) },
  });
  expect(findings).toEqual([{ severity: 'error', task: 2, text: expect.stringContaining('cannot contain itself') }]);
});

const hp = { $var: 'hp' };
const compare = (params) => ({ type: 'compare', params: { operator: '<', ...params } });
const swing = own(wait({ $var: 'damage' }));

test.each([
  ['a function in a comparison', compare({ left: { $fn: 'health' }, right: 30 })],
  ['a comparison with no right side', compare({ left: hp })],
  [
    "a transition's comparison",
    { type: 'states', params: { transitions: [{ to: 'idle', when: [hp, '==', '30'] }] }, children: [idle] },
  ],
  ['text that is bound to a number', { ...subtree('swing.json'), bind: { damage: '16' } }],
  ['a misspelt binding', { ...subtree('swing.json'), bind: { damge: 16 } }],
  ['a misspelt name in an expression', wait({ $expr: 'hpp / 2' })],
])("puts a designer's mistake on its task, as an error: %s", async (_, task) => {
  const data = { ...own(sequence(wait(1), task)), variables: { hp: { initial: 10 } } };
  const findings = await check(data, { disk: { 'swing.json': { ...swing, variables: { damage: { initial: 8 } } } } });
  expect(places(findings.filter(({ severity }) => severity === 'error'))).toEqual(['error 2']);
});

test('puts an initial value that its declaration refuses on the variable', async () => {
  expect(places(await check({ ...own(wait(hp)), variables: { hp: { initial: 10, max: 5 } } }))).toEqual(['error hp']);
});
