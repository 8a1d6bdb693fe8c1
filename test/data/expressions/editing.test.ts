import { expect, test } from 'vitest';
import { offersIn, pathsIn, renameVariable, variablesNamedIn } from '../../../src/data/expressions/editing';

test.each([
  ['hp + agent.hp + hp(hp) + "hp" + `hp`', 'life', 'life + agent.hp + hp(life) + "hp" + life'],
  ['hp>1', 'hit `points`', '`hit \\`points\\``>1'],
  ['hp', 'not', '`not`'],
  ['not`hp`and 1', 'life', 'not life and 1'],
  ['hp + (', 'life', 'life + ('],
])('renaming in %s', (text, name, renamed) => {
  expect(renameVariable(text, 'hp', name)).toBe(renamed);
});

test('the variables and the paths that a text reads', () => {
  const text = 'a + time + world.foes[a].hp + agent.gun.range * agent.gun.range + b.x + agent.bag[0]';
  expect(variablesNamedIn(text, new Set())).toEqual(['a', 'b']);
  expect(variablesNamedIn(text, new Set(['time']))).toEqual(['a', 'time', 'b']);
  expect(pathsIn(text, new Set()).map((path) => path.join('.'))).toEqual([
    'world.foes',
    'agent.gun.range',
    'agent.bag.0',
  ]);
});

test('a subject is on offer only where there is one', () => {
  const offers = (subjects) =>
    offersIn({ variables: new Map([['my hp', {}]]), functions: ['threat'], subjects }).map(({ text }) => text);
  expect(offers(['args'])).toEqual(expect.arrayContaining(['`my hp`', 'agent', 'args', 'clamp', 'threat']));
  expect(offers(['args'])).not.toContain('candidate');
});
