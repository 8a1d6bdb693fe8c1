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

test.each([
  ['hp < 30', '$expr'],
  ['hp', '$expr'],
  ['agent.isHurt', '$expr'],
  ['isHurt', '$fn'],
])("a transition's when with the text %s is told to use %s, and nothing else", (text, marker) => {
  const transitions = [{ to: 'idle', when: text }];
  const root = { type: 'states', params: { transitions }, children: [{ type: 'idle' }] };
  const file = { format: 'ticktree', version: 1, name: 'Wolf', variables: { hp: { initial: 9 } }, root };
  const message = expect.stringContaining(`Write { "${marker}": "${text}" }.`);
  expect(() => loadTree(file)).toThrow(expect.objectContaining({ problems: [expect.objectContaining({ message })] }));
});
