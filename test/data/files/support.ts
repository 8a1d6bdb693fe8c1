import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { expect } from 'vitest';
import { LoadError, loadTree, saveTree, TaskRegistry } from 'ticktree/data';

const schema = JSON.parse(readFileSync(new URL('../../../schema/tree.schema.json', import.meta.url), 'utf8'));
export const validate = new Ajv().compile(schema);

export const fileOf = (root, rest = {}) => ({ format: 'ticktree', version: 1, name: 'T', ...rest, root });

/** Saves and loads, and checks what holds for every saved file: it is valid, and stable with or without the code. */
export function roundTrip(definition, registry) {
  const text = saveTree(definition, { registry });
  expect(validate(JSON.parse(text)) || validate.errors).toBe(true);
  const loaded = loadTree(text, { registry });
  expect(saveTree(loaded)).toBe(text);
  expect(saveTree(loadTree(text, { unknown: 'keep' }))).toBe(text);
  return loaded;
}

export function loadError(input, options) {
  try {
    loadTree(input, options);
  } catch (error) {
    if (error instanceof LoadError) return error;
    throw error;
  }
  throw new Error('It loaded.');
}

/** Registers every class and function of a tree under a made-up name. */
export function registryFor(definition) {
  const registry = new TaskRegistry();
  let count = 0;
  const add = (value) => typeof value === 'function' && !registry.nameOf(value) && registry.add(`own${count++}`, value);
  for (const { spec } of definition.tasks) [spec.taskClass, ...Object.values(spec.options)].forEach(add);
  for (const { spec } of definition.tasks)
    spec.options.transitions?.forEach(({ when, where }) => [when, where].forEach(add));
  for (const { initial } of definition.variables) add(initial);
  return registry;
}
