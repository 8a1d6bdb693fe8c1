import { Action, BehaviorManager, bind, Blackboard, TreeBuilder, variable } from 'ticktree';
import { expect, test } from 'vitest';

const foe = variable('foe', null, { entity: true });
const addTen = (id) => id + 10;
const agentsOf = (trees) => trees.map(({ agent }) => agent);

const unmarked = variable('thing', null);
const claimOf = (thing) => new TreeBuilder('Soldier').claim(thing).idle().build();

test.each([
  ['a squad that the restore makes', claimOf(foe), foe, false],
  ['a squad whose own key has no mark', claimOf(foe), variable('foe', null), true],
  [
    'a subtree that binds it',
    new TreeBuilder('Outer').subtree(claimOf(unmarked), { bind: [bind(unmarked, foe)] }).build(),
    foe,
    false,
  ],
])('a claim is mapped with its variable, in %s', (_, definition, key, keepsSquad) => {
  const manager = new BehaviorManager();
  const squad = new Blackboard([key]);
  squad.set(key, 5);
  manager.spawn(definition, 1, { share: [squad] });
  manager.update(1);
  for (const id of [15, 25]) {
    const snapshot = manager.snapshot({ encode: (value) => (keepsSquad && value === squad ? 'squad' : undefined) });
    const [tree] = manager.restoreAll(snapshot, { definitions: [definition], decode: () => squad, mapEntity: addTen });
    expect([tree.blackboard.get(foe), manager.holdersOf(id), manager.holdersOf(id - 10)]).toEqual([id, [tree], []]);
  }
});

test.each([null, undefined])('a tree whose agent maps to %s is left out, and frees what it held', (nothing) => {
  const calls = [];
  class Work extends Action {
    static meta = { type: 'work' };
    onAwake() {
      calls.push(`awake ${this.agent}`);
    }
    onUpdate() {
      calls.push(`work ${this.agent}`);
      return 'running';
    }
  }
  const cranes = variable('cranes', 0, { scope: 'global' });
  const boss = variable('boss', null);
  const lifter = new TreeBuilder('Lifter').claim('seat').semaphore(cranes).action(Work).build();
  const waiter = new TreeBuilder('Waiter').declare(boss).claim('seat').action(Work).build();
  const manager = new BehaviorManager();
  const first = manager.spawn(lifter, 1);
  manager.spawn(waiter, 0, { variables: { boss: first } });
  manager.spawn(new TreeBuilder('No agent').idle().build());
  manager.update(1);
  const [snapshot, definitions] = [manager.snapshot(), manager.trees.map(({ definition }) => definition)];

  const other = new BehaviorManager();
  const dropped = [];
  calls.length = 0;
  const trees = other.restoreAll(snapshot, {
    definitions,
    mapEntity: (id) => (id === 1 ? nothing : id),
    onDropped: ({ kind, tree, message }) => dropped.push([kind, tree.agent, tree.state, message]),
  });
  expect(dropped).toEqual([['agent', 1, 'destroyed', 'Lifter is left out, since mapEntity gave its agent no id.']]);
  expect([agentsOf(trees), other.trees, other.treeCount]).toEqual([[0, undefined], trees, 2]);
  expect([other.globals.get(cranes), trees[0].blackboard.get(boss).state]).toEqual([0, 'destroyed']);
  other.update(1);
  other.update(1);
  expect([agentsOf(other.holdersOf('seat')), calls.slice(0, 2)]).toEqual([[0], ['awake 0', 'work 0']]);
});
