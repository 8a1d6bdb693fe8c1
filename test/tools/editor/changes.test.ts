import { expect, test } from 'vitest';
import { changesBetween } from '../../../src/tools/editor/files/changes';

const wait = (seconds, name = 'Rest') => ({ type: 'wait', name, params: { seconds } });
const idle = { type: 'idle' };
const tree = (...children) => ({ root: { type: 'sequence', name: 'All', children } });
const inline = (task) => tree({ type: 'subtree', tree: { name: 'Inner', root: task } });

test.each([
  [tree(idle), tree(idle), []],
  [tree(wait(1)), tree(idle, wait(2)), ['"All": adds "idle"', '"Rest": changes params.seconds from 1 to 2']],
  [tree(wait(1)), tree(wait({ $var: 'x' })), ['"Rest": changes params.seconds from 1 to {"$var":"x"}']],
  [tree(wait(1), idle), tree(idle, wait(1)), ['"All": reorders its tasks to "idle", "Rest"']],
  [tree(wait(1, 'A'), wait(1, 'B')), tree(wait(1, 'B')), ['"All": removes "A"']],
  [{}, tree(idle, idle), ['Adds "All" and 2 tasks below it']],
  [inline(wait(1)), inline(wait(3)), ['"Rest": changes params.seconds from 1 to 3']],
  [
    { variables: { a: {} } },
    { variables: { b: { initial: 1 } } },
    ['Removes variables.a, which is {}', 'Sets variables.b.initial to 1'],
  ],
  [{ variables: { a: {}, b: {} } }, { variables: { b: {}, a: {} } }, ['Changes the order of fields']],
])('says what changed, case %#', (before, after, lines) => {
  expect(changesBetween(before, after)).toEqual(lines);
});
