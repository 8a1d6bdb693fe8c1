// The game's own data, in bitecs. An agent is an entity id, and tasks find all this in `context.world`.
import {
  addComponents,
  addEntity,
  createEntityIndex,
  createWorld,
  entityExists,
  getId,
  query,
  removeEntity,
  withVersioning,
} from 'bitecs';
import { Blackboard, variable } from 'ticktree';
import { arrayAccessors, type SpatialAccessors } from 'ticktree/spatial';

export const WORKERS_PER_VILLAGE = 50;
export const FULL_HEALTH = 100;
const COUNTS = { trees: 40, soldiers: 8, raiders: 2, squads: 2 };
const VILLAGE_WIDTH = 100;

/** The enemy that a squad fights. */
export const foe = variable<number | null>('foe', null, { entity: true });

/** Agents only look for things in their own village, so a tick's cost grows with their number and no faster. */
export interface Village {
  store: number;
  trees: number[];
  workers: number[];
  soldiers: number[];
  enemies: number[];
  squads: Blackboard[];
}

export interface Colony {
  Position: { x: Float64Array; y: Float64Array };
  Hunger: Float64Array;
  Health: Float64Array;
  /** What a tree has left, a worker carries or a store holds. */
  Wood: Float64Array;
  /** Tags. */
  Tree: object;
  Raider: object;
  villages: Village[];
  /** By index. */
  villageOf: Village[];
  boss: number;
  /**
   * An entity's place in the arrays. Its id holds a version too, so the id of a raider that has left is never taken for
   * the newcomer in its place. All other entities stay at version 0, where the id is the index.
   */
  indexOf: (id: number) => number;
  entities: ReturnType<typeof createEntityIndex>;
  /** How the spatial tasks find an entity's position. */
  spatial: SpatialAccessors;
}

export function createColony(workers: number): Colony {
  const numbers = (): Float64Array => new Float64Array(3 * workers + 2 * WORKERS_PER_VILLAGE);
  const Position = { x: numbers(), y: numbers() };
  const entities = createEntityIndex(withVersioning(8));
  const indexOf = (id: number): number => getId(entities, id);
  const spatial = arrayAccessors({ position: Position, index: indexOf, exists: (id) => entityExists(world, id) });
  const world: Colony = createWorld<Colony>(entities, {
    ...{ Position, Hunger: numbers(), Health: numbers(), Wood: numbers(), Tree: {}, Raider: {} },
    ...{ villages: [], villageOf: [], boss: 0, indexOf, entities, spatial },
  });
  while (world.villages.length * WORKERS_PER_VILLAGE < workers) addVillage(world);
  const [first] = world.villages;
  world.boss = addEntity(world, Position, world.Health);
  world.villageOf[world.boss] = first;
  Position.x[world.boss] = Position.y[world.boss] = 20;
  world.Health[world.boss] = FULL_HEALTH;
  first.enemies.push(world.boss);
  return world;
}

function addVillage(world: Colony): void {
  const { Position, Hunger, Health, Wood, Tree, Raider } = world;
  const village = {} as Village;
  const centre = world.villages.length * VILLAGE_WIDTH;
  /** Scatters entities over a square round the village's centre. */
  const add = (count: number, reach: number, ...components: object[]): number[] =>
    Array.from({ length: count }, (_, index) => {
      const id = addEntity(world, Position, ...components);
      Position.x[id] = centre + reach * (((index * 0.7549) % 1) * 2 - 1);
      Position.y[id] = reach * (((index * 0.5698 + 0.5) % 1) * 2 - 1);
      world.villageOf[id] = village;
      return id;
    });
  [village.store] = add(1, 0, Wood);
  village.trees = add(COUNTS.trees, 20, Tree, Wood);
  village.workers = add(WORKERS_PER_VILLAGE, 5, Hunger, Wood);
  village.soldiers = add(COUNTS.soldiers, 10);
  village.enemies = add(COUNTS.raiders, 25, Raider, Health);
  village.squads = Array.from({ length: COUNTS.squads }, () => new Blackboard([foe]));
  for (const id of village.trees) Wood[id] = 3;
  for (const id of village.enemies) Health[id] = FULL_HEALTH;
  village.workers.forEach((id, index) => (Hunger[id] = index));
  world.villages.push(village);
}

/** The systems that need no decisions: workers get hungry, and trees grow back. */
export function passTime(world: Colony, seconds: number): void {
  const { Hunger, Wood, Tree } = world;
  for (const id of query(world, [Hunger])) Hunger[id] += 2 * seconds;
  for (const id of query(world, [Tree])) Wood[id] = Math.min(3, Wood[id] + 0.1 * seconds);
}

/** Removes a raider, and adds one in its place. The newcomer gets the same index, with the next version. */
export function replaceRaider(world: Colony, id: number): number {
  const { enemies } = world.villageOf[world.indexOf(id)];
  const { sparse, dense } = world.entities;
  const vacated = sparse[id];
  removeEntity(world, id);
  const newcomer = addEntity(world);
  // bitecs 0.4.0 files a versioned entity under its whole id, but looks it up by its index. This mends the two that moved.
  for (const at of [vacated, sparse[newcomer]]) sparse[world.indexOf(dense[at])] = at;
  addComponents(world, newcomer, world.Position, world.Raider, world.Health);
  return (enemies[enemies.indexOf(id)] = newcomer);
}

/** The enemies' ids and the components' values are all that a save or a rewind needs of the world. */
export function readComponents(world: Colony): number[][] {
  return [enemiesOf(world), ...componentsOf(world).map((values) => Array.from(values))];
}

export function writeComponents(world: Colony, [enemies, ...saved]: readonly number[][]): void {
  // Versions go round, so replacing a raider often enough brings back any earlier id.
  enemiesOf(world).forEach((id, at) => {
    if (world.indexOf(id) !== world.indexOf(enemies[at])) throw new Error('This save is of another colony.');
    while (id !== enemies[at]) id = replaceRaider(world, id);
  });
  componentsOf(world).forEach((values, index) => values.set(saved[index]));
}

function enemiesOf({ villages }: Colony): number[] {
  return villages.flatMap(({ enemies }) => enemies);
}

function componentsOf({ Position, Hunger, Health, Wood }: Colony): Float64Array[] {
  return [Position.x, Position.y, Hunger, Health, Wood];
}
