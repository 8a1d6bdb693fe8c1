import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Action, param, TreeBuilder, variable } from 'ticktree';
import { loadTree, saveTree, TaskRegistry } from 'ticktree/data';
import { SpatialBuilder } from 'ticktree/spatial';
import { loadError, roundTrip } from './support';

class Walk extends Action {
  static meta = { type: 'moveTo', category: 'Mine' };
  gait = param('slow', { choices: ['slow', 'fast'], description: 'How.' });
  onUpdate() {
    return 'success';
  }
}

test('the class of every builder word is registered', () => {
  const notTasks = ['constructor', 'build', 'end', 'use', 'declare', 'composite', 'decorator'];
  const helpers = ['addTask', 'addComposite', 'addFunctionOrClass'];
  const registry = new TaskRegistry();
  const reached = new Set();
  for (let layer = SpatialBuilder.prototype; layer !== Object.prototype; layer = Object.getPrototypeOf(layer)) {
    for (const word of Object.getOwnPropertyNames(layer)) {
      if (notTasks.includes(word) || helpers.includes(word)) continue;
      const builder = new SpatialBuilder('T');
      builder.addTask = (_kind, Class) => reached.add(registry.nameOf(Class) ?? `unregistered ${word}`);
      builder[word]('name', () => true);
      if (word === 'subtree') builder.subtree(variable('plan', null));
      expect(registry.task(word)?.builtIn, word).toBe(true);
    }
  }
  const types = registry.tasks.map(({ type }) => type).filter((type) => !type.includes('.') && type !== 'guard');
  expect([...reached].sort()).toEqual(types.sort());
});

test('every built-in is ready for a palette, and its help link leads to a heading', () => {
  for (const { type, meta } of new TaskRegistry().tasks) {
    expect(meta.category && meta.description && meta.icon, type).toBeTruthy();
    if (type.includes('.')) continue;
    const [page, anchor] = meta.helpUrl.split('#');
    const headings = readFileSync(new URL(`../../../docs/${page}`, import.meta.url), 'utf8').match(/(?<=^#+ ).*/gm);
    expect(headings.map((heading) => heading.toLowerCase().replaceAll(' ', '-'))).toContain(anchor);
  }
});

test('an entry describes its class', () => {
  expect(new TaskRegistry().add('walk', Walk).task('walk')).toEqual({
    type: 'walk',
    kind: 'action',
    taskClass: Walk,
    builtIn: false,
    meta: { type: 'walk', category: 'Mine' },
    params: [
      {
        name: 'gait',
        use: 'input',
        type: 'string',
        required: false,
        default: 'slow',
        choices: ['slow', 'fast'],
        description: 'How.',
      },
    ],
  });
});

test('a class may take the name of a built-in, and is never mistaken for it', () => {
  const registry = new TaskRegistry().add(Walk);
  const definition = new TreeBuilder('T').action(Walk).build();
  expect(roundTrip(definition, registry).root.taskClass).toBe(Walk);
  expect(loadError(saveTree(definition, { registry })).message).toContain('no task type "moveTo" of your own');
  const spatial = new SpatialBuilder('T').moveTo({ x: 0, y: 0, z: 0 }).build();
  expect(() => saveTree(spatial, { registry })).toThrow('another class has its type "moveTo"');
});

test('mistakes are refused', () => {
  const registry = new TaskRegistry().add(Walk).add('__proto__', () => 1);
  expect(() => registry.add(class Run extends Walk {})).toThrow('"Run" needs a name');
  expect(() => registry.add('moveTo', class extends Walk {})).toThrow('belongs to another class');
  expect(() => registry.add('__proto__', () => 2)).toThrow('belongs to another function');
  expect(() => registry.add('subtree', Walk)).toThrow('belongs to the file format');
  expect(() => registry.add(() => 1)).toThrow('give a name first');
  expect(() => registry.add({ speed: 3 })).toThrow('"speed" must be a task class or a function');
  expect(() => loadTree('{}', registry.tasks[0])).toThrow('there is no option');
  expect(() => loadTree('{}', registry)).toThrow('{ registry }');
});
