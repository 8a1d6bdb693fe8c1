import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Action, bind, Conditional, event, param, Service, TreeBuilder, variable } from 'ticktree';
import { loadTree, SaveError, saveTree, TaskRegistry } from 'ticktree/data';
import { SpatialBuilder } from 'ticktree/spatial';
import { testTree } from 'ticktree/testing';
import { fileOf, roundTrip } from './support';

class Chase extends Action {
  static meta = { type: 'chase' };
  speed = param(1);
  onUpdate() {
    return 'success';
  }
}
const slot = variable('slot', null);
const holding = (value) => new TreeBuilder('T').setVariable(slot, value).build();

test('the text has a line for each short task and variable', () => {
  const isHungry = () => true;
  const pace = variable('pace', 2);
  // prettier-ignore
  const definition = new TreeBuilder('Wolf', { restartWhenComplete: true })
    .declare(variable('night', false, { scope: 'global' }))
    .selector({ abort: 'self', id: 'top' })
      .guard('Hungry', isHungry).action(Chase, { speed: pace })
      .wait([1, 2], { disabled: true, comment: 'Too slow' })
    .end()
    .build();
  expect(saveTree(definition, { registry: new TaskRegistry().add({ isHungry }), schema: 'tree.schema.json' })).toBe(`{
  "$schema": "tree.schema.json",
  "format": "ticktree",
  "version": 1,
  "name": "Wolf",
  "settings": { "restartWhenComplete": true },
  "variables": {
    "night": { "initial": false, "scope": "global" },
    "pace": { "initial": 2 }
  },
  "root": {
    "type": "selector",
    "id": "top",
    "abort": "self",
    "children": [
      {
        "type": "guard",
        "name": "Hungry",
        "params": { "run": { "$fn": "isHungry" } },
        "children": [
          { "type": "chase", "kind": "action", "params": { "speed": { "$var": "pace" } } }
        ]
      },
      { "type": "wait", "comment": "Too slow", "disabled": true, "params": { "seconds": 1, "upTo": 2 } }
    ]
  }
}
`);
});

test('any plain constant comes back equal, even one that looks like a marker', () => {
  const key = fc.constantFrom(
    '$var',
    '$$var',
    '$',
    '$tree',
    '$fn',
    '__proto__',
    'constructor',
    'children',
    '2',
    '1',
    '',
    '影',
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(undefined, null, NaN, Infinity, -Infinity, -0, true, 'NaN', '\ud800', '\u2028'),
      fc.double(),
      fc.string(),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.array(fc.tuple(key, tie('value')), { maxLength: 3 }).map(Object.fromEntries),
    ),
  }));
  const property = fc.property(value, (constant) => {
    expect(roundTrip(holding(constant)).root.options.value).toEqual(constant);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('class guards, services, events, factories and spatial tasks survive', () => {
  class IsNear extends Conditional {
    onUpdate() {
      return true;
    }
  }
  class Scan extends Service {
    onService() {}
  }
  const newSeen = () => new Set();
  const [hit, damage, seen] = [event('hit'), variable('damage', 0), variable('seen', newSeen)];
  // prettier-ignore
  const definition = new SpatialBuilder('T')
    .declare(seen)
    .sequence()
      .guard(IsNear, { abort: 'both' }).service(Scan, { interval: 1 }).sendEvent(hit, { args: [1, 7] })
      .untilSuccess().hasReceivedEvent(hit, { store: [null, damage] })
      .moveTo({ x: 1, y: 0, z: 0 }, { disabled: true })
    .end()
    .build();
  const loaded = roundTrip(definition, new TaskRegistry().add({ IsNear, Scan, newSeen }));
  const { tick, blackboard } = testTree(loaded);
  tick();
  tick();
  expect(blackboard.get('damage')).toBe(7);
  expect(blackboard.get('seen')).toEqual(new Set());
  expect(loaded.task('IsNear').kind).toBe('guard');
});

test('subtrees keep their bindings, and a tree used as two values stays one', () => {
  const [step, total] = [variable('step', 1), variable('total', 0)];
  const add = new TreeBuilder('Add').addToVariable(total, step).build();
  const plan = variable('plan', add);
  // prettier-ignore
  const definition = new TreeBuilder('T')
    .sequence()
      .subtree(add, { bind: [bind(step, 10)] })
      .subtree(plan, { bind: [bind(step, 100)] })
      .compare(plan, '==', add)
    .end()
    .build();
  const { tick, blackboard } = testTree(roundTrip(definition));
  expect([tick(), blackboard.get('total')]).toEqual(['success', 110]);
});

test('of two keys with one name, the one that the tree goes by is saved', () => {
  const inner = new TreeBuilder('Inner').log(variable('lines', [1])).build();
  const definition = new TreeBuilder('T')
    .sequence()
    .subtree(inner)
    .log(variable('lines', [2]))
    .end()
    .build();
  expect(roundTrip(definition).variables.map(({ initial }) => initial)).toEqual([[1]]);
});

test('layout and $schema are kept', () => {
  const data = fileOf({ type: 'idle', layout: { x: 1, y: -2 } }, { $schema: 's.json', layout: { zoom: 2 } });
  expect(JSON.parse(saveTree(loadTree(data)))).toEqual(data);
});

test('everything that cannot be saved is named at once', () => {
  class Vector {}
  class Sprint extends Chase {}
  const loop = [];
  loop.push(loop);
  // prettier-ignore
  const definition = new TreeBuilder('T')
    .declare(variable('seen', new Set()))
    .sequence()
      .do('Bark', function bark() {})
      .action(Sprint)
      .setVariable(slot, { at: new Vector() })
      .setVariable(slot, loop)
    .end()
    .build();
  const save = () => saveTree(definition);
  expect(save).toThrow(SaveError);
  expect(save).toThrow('T > sequence > Bark: "run" holds the function "bark", which is not registered.');
  expect(save).toThrow('The class "Sprint" is not registered');
  expect(save).toThrow('"value" holds an instance of "Vector"');
  expect(save).toThrow('"value" contains itself');
  expect(save).toThrow('The variable "seen" holds an instance of "Set"');
});

test('trees nest 16 deep as values, and no deeper', () => {
  const deepest = Array.from({ length: 16 }).reduce(holding, holding(1));
  roundTrip(deepest);
  expect(() => saveTree(holding(deepest))).toThrow('over 16 levels');
  const { format, version, ...$tree } = JSON.parse(saveTree(deepest));
  const data = fileOf({ type: 'log', params: { message: { $tree } } }, { format, version });
  expect(() => loadTree(data)).toThrow('over 16 levels');
});

test('a value that doubles at each level is refused', () => {
  let value = 'x'.repeat(1000);
  for (let level = 0; level < 50; level++) value = [value, value];
  expect(() => saveTree(holding(value))).toThrow('over 16 MB');
});
