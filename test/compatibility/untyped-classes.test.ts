// Versions 1 and 2 saved classes that had no type. Giving them one is the upgrade step, so it must not lose those saves.
import { describe, expect, it } from 'vitest';
import { Action, BehaviorManager, TreeBuilder, variable } from 'ticktree';
import { read } from './game';

/** The file has `TakeAim` done after 2 ticks, `Reload` running after 3, and `Shoot`, which has an id, still to come. */
const version2 = JSON.parse(read('untyped-classes.json', 'v2'));
/** Version 1 was the same without the names of the classes. */
const version1 = { ...version2, version: 1, names: undefined };
const NAMES = { aim: 'TakeAim', reload: 'Reload', shoot: 'Shoot' };
const MINIFIED = { aim: 'b', reload: 'a', shoot: 'c' };
const ORDER = ['aim', 'reload', 'shoot'];

function gunner(names, order = ORDER) {
  const builder = new TreeBuilder('Gunner').declare(variable('range', 1)).sequence();
  for (const type of order) {
    class Counting extends Action {
      static meta = { type };
      ticks = 0;
      damage = 1;
      onUpdate() {
        this.ticks++;
        return 'running';
      }
    }
    if (type === 'wait') builder.wait(1);
    else
      builder.action(
        Object.defineProperty(Counting, 'name', { value: names[type] }),
        type === 'shoot' ? { id: type } : {},
      );
  }
  return builder.end().build();
}

const restored = (snapshot, definition, options = {}) =>
  new BehaviorManager().restore(snapshot, definition, 1, options);

/** Each class's ticks and status, by its type. */
function stateOf(tree) {
  const tasks = tree.findTasks(Action).filter((task) => 'ticks' in task);
  return Object.fromEntries(
    tasks.map((task) => [task.constructor.meta.type, `${task.ticks} ${tree.statusOf(task.id)}`]),
  );
}
const SAVED = { aim: '2 success', reload: '3 running', shoot: '0 inactive' };

describe.each([
  [1, version1],
  [2, version2],
])('a save of version %i', (_, snapshot) => {
  it.each([NAMES, MINIFIED])('opens after its classes were given types, and is then saved with them: %j', (names) => {
    const tree = restored(snapshot, gunner(names));
    expect(stateOf(tree)).toEqual(SAVED);
    expect(stateOf(restored(tree.snapshot(), gunner(MINIFIED)))).toEqual(SAVED);
  });

  it('keeps the values that it stored, and takes the others from the definition', () => {
    const tree = restored(snapshot, gunner(NAMES));
    expect([tree.blackboard.get('range'), tree.findTasks(Action)[0].damage]).toEqual([1, 8]);
  });

  it('adapts to an added task', () => {
    expect(stateOf(restored(snapshot, gunner(MINIFIED, ['wait', ...ORDER]), { ifChanged: 'adapt' }))).toEqual(SAVED);
  });

  it('gives no class the state of another if one of them is gone', () => {
    const dropped = [];
    const options = { ifChanged: 'adapt', onDropped: ({ kind }) => dropped.push(kind) };
    const tree = restored(snapshot, gunner(MINIFIED, ['reload', 'shoot']), options);
    expect([stateOf(tree).reload, dropped]).toEqual(['0 inactive', ['task', 'task']]);
  });
});

it('knows the classes of a save of version 2 by their names if they have changed places', () => {
  const reordered = gunner(NAMES, ['reload', 'aim', 'shoot']);
  expect(() => restored(version2, reordered)).toThrow('The snapshot is of a different tree');
  expect(stateOf(restored(version2, reordered, { ifChanged: 'adapt' }))).toEqual(SAVED);
});
