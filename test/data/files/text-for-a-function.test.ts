import { expect, test } from 'vitest';
import { loadTree } from 'ticktree/data';

test.each([
  ['isHungry', '$fn'],
  ['wolf.is-hungry', '$fn'],
  ['hunger > 5', '$expr'],
  ['hungry and not tired', '$expr'],
])('the text %s in place of a function is told to use %s', (run, marker) => {
  const file = { format: 'ticktree', version: 1, name: 'Wolf', root: { type: 'condition', params: { run } } };
  expect(() => loadTree(file)).toThrow(`Write { "${marker}": "${run}" }.`);
});
