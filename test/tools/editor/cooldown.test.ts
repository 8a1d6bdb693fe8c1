import { expect, it } from 'vitest';
import { TaskRegistry } from '../../../src/data';
import { paletteOf } from '../../../src/tools/server/editor/palette';
import { retyped } from '../../../src/tools/editor/document/retype';
import { abortTypesOf, kindOf, takesNegate } from '../../../src/tools/editor/document/task-facts';
import { taskOf } from '../../../src/tools/editor/document/tree-document';

const palette = paletteOf(new TaskRegistry());

it('opens a cooldownGuard as a cooldown with its abort type', () => {
  const task = taskOf({ type: 'cooldownGuard', abort: 'lowerPriority' });
  expect([task.fields, kindOf(task, palette)]).toEqual([{ type: 'cooldown', abort: 'lowerPriority' }, 'guard']);
  expect(taskOf({ type: 'cooldownGuard', kind: 'guard' }).fields.type).toBe('cooldownGuard');
});

it.each([undefined, 'lowerPriority'])('offers a cooldown with the abort type %s only what it takes', (abort) => {
  const task = taskOf({ type: 'cooldown', abort });
  expect([abortTypesOf(task, palette), takesNegate(task, palette)]).toEqual([['none', 'lowerPriority'], false]);
});

it.each([
  ['lowerPriority', 'lowerPriority'],
  ['both', undefined],
])('turns a negated guard that aborts %s into a cooldown that aborts %s', (abort, kept) => {
  const { fields } = retyped(taskOf({ type: 'guard', abort, negate: true }), { type: 'cooldown' }, palette);
  expect([fields.abort, fields.negate]).toEqual([kept, undefined]);
});
