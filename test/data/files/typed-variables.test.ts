import { expect, test } from 'vitest';
import { BehaviorManager } from 'ticktree';
import { loadTree, saveTree } from 'ticktree/data';
import { fileOf, loadError, roundTrip, validate } from './support';

const fileWith = (hp) => fileOf({ type: 'idle' }, { variables: { hp } });

test("a variable's declaration is loaded, enforced and saved", () => {
  const hp = { initial: 5, type: 'count', min: 0, max: 9, choices: [0, 5, 9], description: 'Its life.' };
  const definition = roundTrip(loadTree(fileWith(hp)));
  expect(JSON.parse(saveTree(definition)).variables).toEqual({ hp });
  const { blackboard } = new BehaviorManager().spawn(definition);
  expect(() => blackboard.set('hp', 10)).toThrow('9 or less');
});

test.each([
  [{ type: 'int' }, 'type', false],
  [{ min: '0' }, 'min', false],
  [{ choices: [] }, 'choices', false],
  [{ choices: 'a' }, 'choices', false],
  [{ description: 1 }, 'description', false],
  [{ min: 2, max: 1 }, 'max', true],
  [{ type: 'number', choices: [1, 'a'] }, 'choices', true],
  [{ type: 'number', initial: '5' }, 'initial', true],
  [{ max: 4, initial: 5 }, 'initial', true],
  [{ choices: ['a'], initial: 'b' }, 'initial', true],
])('%j is refused at its %s', (hp, field, fitsSchema) => {
  const text = JSON.stringify(fileWith(hp));
  const column = text.indexOf(`"${field}"`) + 1;
  expect(loadError(text).problems).toMatchObject([{ line: 1, column, message: expect.stringContaining('"hp"') }]);
  expect(validate(JSON.parse(text))).toBe(fitsSchema);
});
