import { TreeBuilder } from 'ticktree';
import { checksum } from 'ticktree/rollback';
import { expect, test } from 'vitest';
import { phase } from './enemies';
import { Game, STEP } from './game';
import { ATTACK_PLACES } from './soldier';
import { SEATS, timber, worker } from './worker';
import { readComponents } from './world';

/** Holds the manager's lists of holders to their limits, and to what the trees' own tasks are doing. */
function checkClaims({ manager, world }: Game): void {
  const faults: string[] = [];
  const held = new Map<number, number>();
  const check = (thing: number, places: number, claim: string): void => {
    const holders = manager.holdersOf<number>(thing);
    if (holders.length > places) faults.push(`${holders.length} hold ${thing}`);
    for (const tree of holders) {
      held.set(tree.agent, thing);
      if (tree.statusOf(claim) !== 'running') faults.push(`${tree.agent} has not let go of ${thing}`);
    }
  };
  for (const { store, trees, enemies } of world.villages) {
    check(store, SEATS, 'seat');
    for (const tree of trees) check(tree, 1, 'timber');
    for (const enemy of enemies) check(enemy, ATTACK_PLACES, 'place');
  }
  for (const tree of manager.find<number>({ name: 'Worker' })) {
    const { agent } = tree;
    const chops = tree.statusOf('chop') === 'running' && tree.blackboard.get(timber);
    const needs = tree.statusOf('eat') === 'running' ? world.villageOf[agent].store : chops;
    if (needs !== false && held.get(agent) !== needs) faults.push(`${agent} uses ${needs} without a claim`);
  }
  for (const tree of manager.find<number>({ name: 'Soldier' })) {
    if (tree.statusOf('attack') === 'running' && !held.has(tree.agent)) faults.push(`${tree.agent} has no place`);
  }
  expect(faults).toEqual([]);
}

function play(game: Game, seconds: number, look = (): void => {}): void {
  checkClaims(game);
  for (let step = 0; step < seconds / STEP; step++) {
    game.step();
    checkClaims(game);
    look();
  }
}

const stateOf = ({ manager, world }: Game): unknown => [checksum(manager), readComponents(world)];
const choppers = ({ manager }: Game): unknown[] =>
  manager
    .find({ name: 'Worker' })
    .filter((tree) => tree.statusOf('chop') === 'running')
    .map((tree) => [tree.agent, tree.blackboard.get(timber)]);

test('workers chop, haul, eat and flee, soldiers regroup and fight, and the boss goes through its phases', () => {
  const game = new Game(100);
  const { manager, world } = game;
  const [boss] = manager.find({ agent: world.boss });
  const firstSquads = new Map(manager.find({ name: 'Soldier' }).map((tree) => [tree, tree.squads[0]]));
  const seen = new Set<string>();
  const phases: string[] = [];
  const [atStart, goBack] = [stateOf(game), game.mark()];
  const firstEnemies = world.villages.flatMap(({ enemies }) => enemies);
  play(game, 90, () => {
    for (const tree of manager.find({ name: 'Worker' })) {
      for (const id of ['chop', 'haul', 'eat', 'flee']) if (tree.statusOf(id) === 'running') seen.add(id);
    }
    firstSquads.forEach((squad, tree) => tree.squads[0] !== squad && seen.add('regroup'));
    if (manager.holdersOf(world.boss).length === ATTACK_PLACES) seen.add('full attack');
    if (manager.holdersOf(world.villages[0].store).length === SEATS) seen.add('full table');
    if (phases.at(-1) !== boss.blackboard.get(phase)) phases.push(boss.blackboard.get(phase));
  });
  expect(Array.from(seen).sort()).toEqual(['chop', 'eat', 'flee', 'full attack', 'full table', 'haul', 'regroup']);
  expect(phases.slice(0, 4)).toEqual(['Stalk', 'Rage', 'Retreat', 'Stalk']);
  for (const { store } of world.villages) expect(world.Wood[store]).toBeGreaterThan(50);

  // Some raiders have left, and newcomers have their places in the arrays, under other ids.
  const enemies = world.villages.flatMap(({ enemies }) => enemies);
  expect(enemies.map(world.indexOf)).toEqual(firstEnemies);
  expect(enemies).not.toEqual(firstEnemies);
  const other = new Game(100);
  other.load(game.save());
  for (const each of [game, other]) play(each, 1);
  expect(stateOf(other)).toEqual(stateOf(game));
  goBack();
  expect(stateOf(game)).toEqual(atStart);
});

test('no claim of 500 workers is doubled or leaked through a save, a load into a patched tree, and a rewind', () => {
  const game = new Game(500);
  play(game, 22);
  const save = game.save();
  const atWork = choppers(game);
  expect(atWork.length).toBeGreaterThan(50);

  const goBack = game.mark();
  play(game, 4);
  const later = stateOf(game);
  goBack();
  play(game, 4);
  expect(stateOf(game)).toEqual(later);

  const other = new Game(500);
  other.load(save);
  play(other, 4);
  expect(stateOf(other)).toEqual(later);

  game.load(save, worker.insert('work', new TreeBuilder('Patch').wait(0.5).build(), 0));
  expect(choppers(game)).toEqual(atWork);
  play(game, 4);
});
