import { TreeBuilder, variable, type Context } from 'ticktree';
import { TaskRegistry } from 'ticktree/data';
import { arrayAccessors, CanSee, distanceTo, MoveTo, SpatialBuilder } from 'ticktree/spatial';
import type { Facing, Mover, Point, SpatialAccessors, Target } from 'ticktree/spatial';

interface Ore {
  amount: number;
  position: Point;
}
interface Miner extends Mover {
  ores: Ore[];
  hunger: number;
}
const ore = variable<Ore | null>('ore', null);
const ores = variable<Ore[]>('ores', []);
const hunger = variable('hunger', 0);
const miner = new TreeBuilder<Miner>('Miner');

miner.pickBest(ores, ore, { score: (candidate, agent) => candidate.amount - agent.hunger });
miner.pickBest((agent) => agent.ores, ore, { filter: (candidate) => candidate.amount > 0 });
miner.pickBest([1, 2, 3], hunger, { amongBest: 2 });
miner.pickBest(new Set<Ore>(), ore, {
  considerations: [
    { input: distanceTo, from: 20, to: 0 },
    { input: (candidate) => candidate.amount, curve: 'smooth' },
    { input: hunger, weight: hunger, curve: [[0, 1]] },
  ],
});
// @ts-expect-error The variable cannot hold an ore.
miner.pickBest(ores, hunger);
// @ts-expect-error A score is a number.
miner.pickBest(ores, ore, { score: (candidate) => candidate.position });
// @ts-expect-error There is no such curve.
miner.pickBest(ores, ore, { considerations: [{ input: 'amount', curve: 'wavy' }] });
miner.utility('Eat', [{ input: (agent) => agent.hunger, to: 100 }, { input: hunger }]);

const registry = new TaskRegistry<Miner>()
  .add('distanceTo', distanceTo)
  .add('worth', (candidate: Ore, agent: Miner) => candidate.amount - agent.hunger);
// @ts-expect-error It is for another agent.
registry.add('worthToBird', (candidate: Ore, agent: { wings: number }) => candidate.amount * agent.wings);
// @ts-expect-error The same holds for this, for all that its type says.
registry.add('canFly', (agent: { wings: number }) => agent.wings > 0);
registry.add({
  distanceTo,
  worth: (candidate: Ore, agent: Miner) => candidate.amount - agent.hunger,
  isHungry: (agent) => agent.hunger > 0,
});
// @ts-expect-error It is for another agent.
registry.add({ distanceTo, worthToBird: (candidate: Ore, agent: { wings: number }) => candidate.amount * agent.wings });
// @ts-expect-error So is this.
registry.add({ distanceTo, canFly: (agent: { wings: number }) => agent.wings > 0 });
new TaskRegistry().add('amount', (candidate: Ore) => candidate.amount).add({ far: (to: Ore) => to.position.x });

// Entity ids.
export const world = {
  homes: [0],
  spatial: arrayAccessors({ position: { x: new Float32Array(8), y: new Float32Array(8) } }),
};
type World = typeof world;
const spots = variable<Point[]>('spots', []);
const spot = variable<Point | null>('spot', null);
const foe = variable<number | null>('foe', null);
new SpatialBuilder<number, World>('Worker')
  .pickBest((_, context) => context.world.homes, foe, {
    score: (id, agent, context) => -distanceTo(id, agent, context),
  })
  .pickBest(() => new Uint32Array(2), foe, { score: (id) => id + 1 })
  .guard(CanSee, { target: foe, abort: 'both' })
  .perceive((_, context) => context.world.homes, {
    target: foe,
    lastKnownPosition: spot,
    known: variable<number[]>('known', []),
    filter: (id, agent) => id !== agent + 1,
  })
  .ringPoints(spots, 3, { center: foe })
  .gridPoints(spots, 3, { spacing: 0.5 })
  .pickBest(spots, spot, { score: (point) => point.x })
  .moveTo(foe)
  .moveTo(0)
  .turnToFace((id, context) => context.world.homes[id])
  .patrol((_, context) => context.world.homes)
  .patrolWithin(3, { center: (id) => id + 1 });
// @ts-expect-error Without accessors, a number has no position.
new SpatialBuilder<number>('Lost');
// @ts-expect-error The same holds for a target.
new SpatialBuilder('Lost').moveTo(foe);

interface OwnWorld {
  places: Map<string, Point>;
  spatial: SpatialAccessors<string, OwnWorld>;
}
export const own: OwnWorld['spatial'] = { getPosition: (name, context) => context.world.places.get(name) };
new SpatialBuilder<string, OwnWorld>('Named').isWithinDistance(variable('friend', 'Ann'), 1);

// A subclass sees all that a tree may give it.
export class Chase extends MoveTo {
  from(): Point | undefined {
    // @ts-expect-error The agent may be an entity id.
    void this.agent.position;
    return typeof this.agent === 'object' ? this.agent.position : undefined;
  }
  to(): Target {
    // @ts-expect-error The target may be an entity id or a function.
    return this.target.value;
  }
}
new SpatialBuilder<number, World>('Worker').action(MoveTo, { target: foe }).action(Chase, { target: foe });
export function hunt<Agent extends Mover>(builder: SpatialBuilder<Agent>, prey: Target): void {
  builder.moveTo(prey).flee(ore, 1).patrol([prey]).patrolWithin(1, { center: prey }).action(Chase, { target: prey });
}
new SpatialBuilder<Miner & Facing>('Miner').canSee((agent, _: Context<Miner & Facing>) => agent.ores[0]);
new SpatialBuilder<Miner>('Miner').perceive(ores, { target: ore, angle: 360 });
// @ts-expect-error The variable cannot hold an ore.
new SpatialBuilder<Miner>('Miner').perceive(ores, { target: foe });
// @ts-expect-error It has no forward.
new SpatialBuilder<Miner>('Miner').canSee(ore);
// @ts-expect-error It has no position.
new TreeBuilder<{ health: number }>('Ghost').action(MoveTo, { target: ore });
