import { Action, computed, event, variable, Wait } from 'ticktree/core';
import { TaskRegistry } from 'ticktree/data';
import { expect, test } from 'vitest';
import { readTaskModule } from '../../../src/tools/compile/task-module';

abstract class WolfTask extends Action {
  static meta = { category: 'Wolf' };
}
class Howl extends WolfTask {
  static meta = { type: 'howl' };
}
const isHungry = () => true;
const eat = () => {};
const ownTypes = ({ tasks }) => tasks.filter((task) => !task.builtIn).map((task) => task.type);

test('a class goes by its type and a function by its export, and the rest is passed over', () => {
  const others = {
    WolfTask,
    LoudHowl: class extends Howl {},
    Wolf: class {},
    Wait,
    SPEED: 3,
    nothing: null,
    hunger: variable('hunger', 0),
    hit: event('hit'),
    pace: computed(() => 1),
    registry: new Map(),
    default: eat,
  };
  const { registry, accessOf } = readTaskModule({ Howl, Alias: Howl, hungry: isHungry, ...others });
  expect(ownTypes(registry)).toEqual(['howl']);
  expect(registry.functions.map(({ name }) => name)).toEqual(['hungry']);
  expect([Howl, isHungry, Wait, eat].map(accessOf)).toEqual([
    { export: 'Howl' },
    { export: 'hungry' },
    undefined,
    undefined,
  ]);
});

test('a class may hide a built-in', () => {
  class Nap extends Action {
    static meta = { type: 'wait' };
  }
  expect(readTaskModule({ Nap, Wait }).registry.task('wait').taskClass).toBe(Nap);
});

test('a registry alone says what there is, and an export is the first way to reach it', () => {
  const given = new TaskRegistry().add('isHungry', isHungry, { description: 'Wants food.' }).add('feed', eat);
  const { registry, accessOf } = readTaskModule({ registry: given, isHungry, Howl });
  expect(ownTypes(registry)).toEqual([]);
  expect(registry.function('isHungry').meta).toEqual({ description: 'Wants food.' });
  expect([isHungry, eat, Howl].map(accessOf)).toEqual([
    { export: 'isHungry' },
    { registryExport: 'registry', name: 'feed' },
    undefined,
  ]);
});

test('says what is wrong with a module', () => {
  class Bark extends Action {
    static meta = { type: 'howl' };
  }
  class Guard extends Action {
    static meta = { type: 'guard' };
  }
  expect(() => readTaskModule({ Howl, Bark })).toThrow('The exports "Howl" and "Bark" both have the type "howl".');
  expect(() => readTaskModule({ Guard })).toThrow(/The export "Guard" .* belongs to the file format/);
  expect(() => readTaskModule({ WolfTask })).toThrow('the class "WolfTask" needs a static meta = { type }');
  expect(() => readTaskModule({ SPEED: 3 })).toThrow('exports no registry and no tasks');
});
