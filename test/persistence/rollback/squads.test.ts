import { BehaviorManager, Blackboard, variable } from 'ticktree';
import { checkpoint, rewind } from 'ticktree/rollback';
import { expect, it } from 'vitest';
import { idle, withHook } from './support';

const kills = variable('kills', 0);
const orders = variable('orders', () => ['hold']);

const newSquad = () => new Blackboard([kills, orders]);
const stateOf = (squad) => [squad.get(kills), ...squad.get(orders)];
const fight = (board) => [board.set(kills, board.get(kills) + 1), board.get(orders).push('charge')];

it.each([
  ['a tree is spawned into', (manager, squad) => fight(manager.spawn(idle, 0, { share: [squad] }).blackboard)],
  ['a tree joins', (manager, squad) => [manager.spawn(idle).join(squad), fight(squad)]],
  ['only a task writes to', (manager, squad) => withHook(manager).inHook(() => fight(squad))],
])('a squad that %s after the checkpoint is rewound, and forwards again', (_, use) => {
  const [manager, squad] = [new BehaviorManager(), newSquad()];
  squad.set(kills, 3);
  const early = checkpoint(manager);
  use(manager, squad);
  const late = checkpoint(manager);
  for (let times = 0; times < 2; times++) {
    rewind(manager, early);
    expect(stateOf(squad)).toEqual([3, 'hold']);
    rewind(manager, late);
    expect(stateOf(squad)).toEqual([4, 'hold', 'charge']);
  }
});

it.each([true, false])('a squad whose last member has gone is rewound (a checkpoint saw the member: %s)', (saw) => {
  const [manager, squad] = [new BehaviorManager(), newSquad()];
  const tree = manager.spawn(idle, 0, { share: [squad] });
  let mark = saw ? checkpoint(manager) : undefined;
  tree.destroy();
  for (let round = 0; round < 4; round++) {
    const before = stateOf(squad);
    mark = checkpoint(manager, { reuse: mark });
    fight(squad);
    rewind(manager, mark);
    expect(stateOf(squad)).toEqual(before);
    fight(squad);
  }
});

it("a squad that no tree has used is the game's, unless the option names it", () => {
  const [manager, named, other] = [new BehaviorManager(), newSquad(), newSquad()];
  const mark = checkpoint(manager, { squads: [named] });
  [named, other].forEach(fight);
  rewind(manager, mark);
  expect([named, other].map((squad) => squad.get(kills))).toEqual([0, 1]);
  expect(() => checkpoint(manager, { squads: named })).toThrow('"squads" must be an array of blackboards');
});

it.each([true, false])('what cannot be rewound is refused in a squad too (it has a member: %s)', (hasMember) => {
  const [manager, squad] = [new BehaviorManager(), newSquad()];
  if (hasMember) manager.spawn(idle, 0, { share: [squad] });
  squad.set(orders, [new Date(0)]);
  expect(() => checkpoint(manager, { squads: [squad] })).toThrow(
    'The squad variable "orders" holds an instance of Date',
  );
});
