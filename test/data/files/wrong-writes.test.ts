import { expect, test } from 'vitest';
import { loadTree } from 'ticktree/data';
import { fileOf } from './support';

const variables = {
  hp: { type: 'number', max: 100, initial: 10 },
  ammo: { initial: 3 },
  mood: { choices: ['calm', 'angry'], initial: 'calm' },
  loose: { type: 'any', initial: 0 },
  target: { initial: null },
};
const set = (name, value) => ({ type: 'setVariable', params: { variable: { $var: name }, value } });
const add = (name, amount) => ({ type: 'addToVariable', params: { variable: { $var: name }, amount } });

function problemsOf(task) {
  const problems = [];
  loadTree(fileOf(task, { variables }), { onWarning: (problem) => problems.push(problem) });
  return problems;
}

test.each([
  ['"hp" must be a number, not "full"', set('hp', 'full')],
  ['"hp" must be 100 or less', set('hp', 101)],
  ['"hp" holds a number, but ammo > 0 is true or false.', set('hp', { $expr: 'ammo > 0' })],
  ['"hp" holds a number, but the variable "mood" is text.', set('hp', { $var: 'mood' })],
  ['"hp" holds a number, but mood is text.', set('hp', { $expr: 'target ?? mood' })],
  ['"angy"', set('mood', { $expr: "hp < 5 ? 'angy' : 'calm'" })],
  ['"3" is text. If "ammo" holds values unlike its initial one', set('ammo', '3')],
  ['"mood" holds text, so nothing can be added', add('mood', 1)],
  ['"amount" takes a number, but mood is text', add('hp', { $expr: 'ammo > 0 ? 1 : mood' })],
  [
    '"hp" holds a number, so it cannot be turned over',
    { type: 'toggleVariable', params: { variable: { $var: 'hp' } } },
  ],
])('a file opens with the error %s', (message, task) => {
  expect(problemsOf(task)).toMatchObject([{ severity: 'error', message: expect.stringContaining(message) }]);
});

test.each([
  set('hp', { $expr: 'min(hp + ammo, 100)' }),
  set('hp', { $expr: 'agent.health' }),
  set('hp', { $var: 'loose' }),
  set('hp', null),
  set('hp', undefined),
  set('mood', { $expr: "hp < 5 ? 'angry' : null" }),
  set('loose', 'text'),
  set('target', { x: 1 }),
  add('target', { $var: 'ammo' }),
  add('hp', -200),
])('a write that may be right passes: %j', (task) => {
  expect(problemsOf(task)).toEqual([]);
});
