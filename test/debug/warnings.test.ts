import { expect, it } from 'vitest';
import { Composite, TreeBuilder, variable } from 'ticktree';
import { importMdsl } from 'ticktree/data';
import { findWarnings } from 'ticktree/debug';

const yes = () => true;
const count = variable('count', 1);
const tree = (build) => new TreeBuilder('T').use(build).build();
const found = (build, options?) => findWarnings(tree(build), options).map(({ code, id }) => `${code} ${id}`);
const work = (b) => b.action('Work', yes);
const test = (b) => b.condition('Test', yes);

// prettier-ignore
it.each([
  ['an action', work, 'success failure'],
  ['do', (b) => b.do('Do', yes), 'success'],
  ['wait', (b) => b.wait(1), 'success'],
  ['idle', (b) => b.idle(), ''],
  ['chance(0)', (b) => b.chance(0), 'failure'],
  ['chance of a variable', (b) => b.chance(count), 'success failure'],
  ['an inverted wait', (b) => b.inverter().wait(1), 'failure'],
  ['returnSuccess over idle', (b) => b.returnSuccess().idle(), ''],
  ['repeat for ever', (b) => work(b.repeat()), ''],
  ['repeat until a failure', (b) => work(b.repeat(Infinity, { endOnFailure: true })), 'failure'],
  ['repeat by a variable', (b) => b.repeat(count).idle(), 'success'],
  ['untilSuccess', (b) => work(b.untilSuccess()), 'success'],
  ['a guarded idle', (b) => b.guard('Guard', yes).idle(), 'failure'],
  ['idle under a time limit', (b) => b.timeLimit(1).idle(), 'failure'],
  ['idle under an interrupt', (b) => b.interrupt('stop').idle(), 'success failure'],
  ['a parallel with idle', (b) => work(b.parallel().idle()).end(), 'failure'],
  ['a race with idle', (b) => b.parallelComplete().idle().wait(1).end(), 'success'],
  ['a sequence whose idle is disabled', (b) => b.sequence().wait(1).idle({ disabled: true }).end(), 'success'],
  ['a subtree', (b) => b.subtree(tree((inner) => inner.idle())), ''],
])('knows the results of %s', (_, first, results) => {
  const after = (word) => found((b) => b[word]().use(first).wait(1, { id: 'next' }).end());
  expect(after('sequence')).toEqual(results.includes('success') ? [] : ['unreachable next']);
  expect(after('selector')).toEqual(results.includes('failure') ? [] : ['unreachable next']);
});

it('says where, why and what to do, once for a branch', () => {
  const definition = tree((b) =>
    b.selector().do('Patrol', yes).sequence('Fight', { abort: 'self' }).idle().idle().end().end(),
  );
  expect(findWarnings(definition)).toEqual([
    {
      code: 'unreachable',
      id: '#2',
      path: definition.task('Fight').path,
      message:
        'This can never be reached: "Patrol" runs before it and never fails, so the selector stops there. Move "Patrol" to the end, or put a guard on it.',
    },
  ]);
});

class OwnSelector extends Composite {
  static meta = { type: 'selector' };
}
const fight = (abort) => (b) => work(test(b.sequence({ id: 'a', abort }))).end();

// prettier-ignore
it.each([
  [(b) => b.limit(0).wait(1, { id: 'a' }), 'unreachable', 'has count 0'],
  [(b) => test(b.parallelComplete()).idle({ id: 'a' }).end(), 'unreachable', 'ends at once'],
  [(b) => b.filter().idle({ id: 'a' }).chance(0).end(), 'unreachable', 'never succeeds'],
  [(b) => b.sequence({ id: 'a', abort: 'self' }).chance(0.5).idle().end(), 'nothingToWatch', 'other than chance'],
  [(b) => b.sequence({ id: 'a', abort: 'self' }).condition('C', yes, { disabled: true }).idle().end(), 'nothingToWatch', 'enabled'],
  [(b) => work(b.selector({ id: 'a', abort: 'both' }).guard('G', yes)).idle().end(), 'nothingToWatch', '"G" is a guard'],
  [(b) => work(test(b.selector({ id: 'a', abort: 'both' }).sequence('S'))).end().idle().end(), 'nothingToWatch', 'belongs to "S"'],
  [fight('lowerPriority'), 'nothingToAbort', 'use "self"'],
  [(b) => work(b.selector('Top')).use(fight('lowerPriority')).end(), 'nothingToAbort', 'comes after it in "Top"'],
  [(b) => b.parallel('P').use(fight('lowerPriority')).idle().end(), 'nothingToAbort', '"P" above it'],
  [(b) => b.selector().sequence('S').use(fight('lowerPriority')).end().idle().end(), 'nothingToAbort', '"S", which needs'],
  [(b) => test(work(b.selector().sequence({ id: 'a', abort: 'self' }))).end().idle().end(), 'nothingToAbort', 'use "lowerPriority"'],
  [(b) => test(b.guard('G', yes, { id: 'a', abort: 'self' })), 'nothingToAbort', 'nothing inside it'],
])('warns of mistake %#', (build, code, words) => {
  expect(findWarnings(tree(build))).toMatchObject([{ code, id: 'a', message: expect.stringContaining(words) }]);
});

// prettier-ignore
it.each([
  fight('self'),
  fight('both'),
  (b) => b.selector().use(fight('lowerPriority')).idle().end(),
  (b) => b.selector().selector({ abort: 'lowerPriority' }).use(fight('lowerPriority')).end().idle().end(),
  (b) => b.selector().subtree(tree(fight('lowerPriority'))).idle().end(),
  (b) => b.randomSelector().idle().use(fight('lowerPriority')).end(),
  (b) => b.selector().idle().wait(1, { disabled: true }).end(),
  (b) => b.composite(OwnSelector).idle().idle().end(),
])('finds nothing in sound tree %#', (build) => {
  expect(found(build)).toEqual([]);
});

it('allows for the tree around a subtree, when asked to', () => {
  expect(found(fight('lowerPriority'), { asSubtree: true })).toEqual([]);
  expect(() => found(work, { subtree: true })).toThrow('asSubtree');
});

it('reads MDSL, where a guard can end a node', () => {
  const codes = (wait) =>
    findWarnings(importMdsl(`root { selector { ${wait} action [Walk] } }`)).map(({ code }) => code);
  expect([codes('wait'), codes('wait [5]'), codes('wait while(Calm)')]).toEqual([['unreachable'], ['unreachable'], []]);
});
