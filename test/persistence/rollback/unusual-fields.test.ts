import { Vector3 } from 'three';
import { Action, BehaviorManager, Blackboard, TreeBuilder, variable } from 'ticktree';
import { checkpoint, checksum, fingerprint, firstDifference, rewind } from 'ticktree/rollback';
import { describe, expect, it } from 'vitest';
import { idle, withTask } from './support';

/** Checks that a change shows in the checksum, and that a rewind undoes it and brings it back. */
function expectCovered(manager, read, change) {
  const [before, sum, mark] = [read(), checksum(manager), checkpoint(manager)];
  change();
  const [after, later] = [read(), checkpoint(manager)];
  expect(after).not.toEqual(before);
  expect(checksum(manager)).not.toBe(sum);
  rewind(manager, mark);
  expect([read(), checksum(manager)]).toEqual([before, sum]);
  rewind(manager, later);
  expect(read()).toEqual(after);
}

function withKey(key) {
  const manager = new BehaviorManager();
  return { manager, tree: manager.spawn(new TreeBuilder('T').declare(key).idle().build()) };
}

describe('a rewind and a checksum cover', () => {
  const tag = Symbol('tag');
  const hide = (object) => Object.defineProperty(object, 'hidden', { value: { count: 0 }, writable: true });

  it.each([[[]], [[1, 2]]])('a named field that the array %j gains', (list) => {
    const manager = new BehaviorManager();
    manager.globals.set('list', list);
    checkpoint(manager);
    expectCovered(
      manager,
      () => Object.entries(list),
      () => (list.cursor = 1),
    );
  });

  it.each([
    ['a symbol-keyed field', (object) => object[tag]++],
    ['a field that is not enumerable', (object) => object.hidden.count++],
  ])('%s, of an object and of a task', (_, change) => {
    class Odd extends Action {
      constructor() {
        super();
        hide(this)[tag] = 0;
      }
      onUpdate() {
        return 'running';
      }
    }
    const { manager, task } = withTask(Odd);
    const data = hide({ [tag]: 0 });
    manager.globals.set('data', data);
    for (const object of [task, data])
      expectCovered(
        manager,
        () => [object[tag], object.hidden.count],
        () => change(object),
      );
  });

  it('an initial map, which all agents share', () => {
    const seen = variable('seen', new Map());
    const { manager, tree } = withKey(seen);
    const map = tree.blackboard.get(seen);
    expectCovered(
      manager,
      () => map.size,
      () => map.set(1, 2),
    );
  });

  it('a long list from a function, which reading alone does not change', () => {
    const grid = variable('grid', () => new Array(6000).fill(0));
    const { manager, tree } = withKey(grid);
    const unread = checksum(manager);
    const list = tree.blackboard.get(grid);
    expect(checksum(manager)).toBe(unread);
    expectCovered(
      manager,
      () => list[5999],
      () => list[5999]++,
    );
  });
});

describe.each([
  ['is', () => new Vector3(), (value) => value],
  ['lies in', () => ({ at: new Vector3() }), (value) => value.at],
])('an instance that %s an initial value', (_, make, vectorIn) => {
  it.each([checkpoint, checksum])('is refused once it is changed in place, unless encode names it: %o', (take) => {
    const home = variable('home', make());
    const { manager, tree } = withKey(home);
    const vector = vectorIn(tree.blackboard.get(home));
    take(manager);
    vector.x = 1;
    expect(() => take(manager)).toThrow(/"home" holds an instance of Vector3.*the variable's function/);
    expect(take(manager, { encode: (value) => (value === vector ? 'home' : undefined) })).toBeDefined();
  });
});

describe('the squads option of a checksum', () => {
  const alarm = variable('alarm', 0);

  it('covers a squad that has no member', () => {
    const manager = new BehaviorManager();
    const squads = [new Blackboard([alarm])];
    const [sum, print] = [checksum(manager, { squads }), fingerprint(manager, { squads })];
    squads[0].set(alarm, 1);
    expect(checksum(manager, { squads })).not.toBe(sum);
    expect(firstDifference(print, fingerprint(manager, { squads }))).toMatchObject({
      tree: 'Squad 0',
      field: 'variable "alarm"',
    });
  });

  it('changes nothing for a squad that has one, and takes only blackboards', () => {
    const manager = new BehaviorManager();
    const squads = [new Blackboard([alarm])];
    manager.spawn(idle, 0, { share: squads }).blackboard.set(alarm, 1);
    expect(checksum(manager, { squads })).toBe(checksum(manager));
    expect(() => checksum(manager, { squads: [{}] })).toThrow('checksum: "squads" must be an array of blackboards');
  });
});
