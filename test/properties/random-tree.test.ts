import { TreeBuilder } from 'ticktree';
import { expect, test } from 'vitest';
import { randomTree } from './random-tree';
import { TASK_MAKERS } from './task-makers';

const HELPERS = ['addTask', 'addComposite', 'addFunctionOrClass'];
const NOT_TASKS = ['constructor', 'build', 'end', 'use', 'declare', ...HELPERS];

const methodsOf = (prototype) =>
  prototype === Object.prototype
    ? []
    : [...Object.getOwnPropertyNames(prototype), ...methodsOf(Object.getPrototypeOf(prototype))];

const trees = Array.from({ length: 400 }, (_, seed) => randomTree(seed));

test('every builder word has a maker', () => {
  const used = new Set(trees.flatMap(({ words }) => [...words]));
  const words = new Set(methodsOf(TreeBuilder.prototype).filter((name) => !NOT_TASKS.includes(name)));
  expect([...used].sort(), 'Add the missing word to task-makers.ts').toEqual([...words].sort());
});

test('every maker is drawn', () => {
  const drawn = new Set(trees.flatMap(({ kinds }) => [...kinds]));
  expect(Object.keys(TASK_MAKERS).filter((kind) => !drawn.has(kind))).toEqual([]);
});
