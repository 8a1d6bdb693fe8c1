import { expect, it } from 'vitest';
import { BehaviorManager, variable } from 'ticktree';
import { distanceTo, SpatialBuilder } from 'ticktree/spatial';

const spots = variable('spots', []);
const spot = variable('spot', null);
const center = variable('center', { x: 0, y: 0 });
const NEAR = [{ input: distanceTo, from: 20, to: 0 }];
const agentAt = (x, y = 0) => ({ position: { x, y }, forward: { x: 1, y: 0 } });

function pointsOf(builder) {
  const manager = new BehaviorManager();
  const { blackboard } = manager.spawn(builder.build(), agentAt(0));
  manager.update(0);
  return blackboard.get(spots);
}

function holderCounts(first, second) {
  const manager = new BehaviorManager();
  const holder = new SpatialBuilder('Holder').claim(spot).idle().build();
  manager.spawn(holder, agentAt(0), { variables: { spot: first } });
  manager.update(0);
  return [first, second].map((thing) => manager.holdersOf(thing).length);
}

it('sends agents that pick from one ring to different places', () => {
  const definition = new SpatialBuilder('Park')
    .sequence()
    .ringPoints(spots, 3, { center })
    .pickBest(spots, spot, { skipClaimed: true, considerations: NEAR })
    .claim(spot)
    .idle()
    .end()
    .build();
  const manager = new BehaviorManager();
  const trees = [9, 10, 11].map((x) => manager.spawn(definition, agentAt(x)));
  manager.update(0);
  expect(new Set(trees.map(({ blackboard }) => JSON.stringify(blackboard.get(spot)))).size).toBe(3);
});

it('takes places that differ only by rounding for one', () => {
  const gridAt = (x) => pointsOf(new SpatialBuilder('T').gridPoints(spots, 0.2, { spacing: 0.2, center: { x, y: 0 } }));
  const [first, second] = [gridAt(0.1)[5], gridAt(0.3)[4]];
  expect(first.x).not.toBe(second.x);
  expect(holderCounts(first, second)).toEqual([1, 1]);
});

it('tells apart places at different heights, and a point from a copy that the game made', () => {
  const ringAt = (z) => pointsOf(new SpatialBuilder('T').ringPoints(spots, 1, { center: { x: 0, y: 0, z } }))[0];
  expect(holderCounts(ringAt(0), ringAt(1))).toEqual([1, 0]);
  expect(holderCounts(ringAt(0), Object.freeze({ ...ringAt(0) }))).toEqual([1, 0]);
  expect(() => (ringAt(0).x = 5)).toThrow(TypeError);
});

it('gives the margin to the stored place when its point has been made again', () => {
  const definition = new SpatialBuilder('T', { restartWhenComplete: true })
    .sequence()
    .gridPoints(spots, 1, { center })
    .pickBest(spots, spot, { margin: 0.5, considerations: NEAR })
    .end()
    .build();
  const manager = new BehaviorManager();
  const agent = agentAt(0);
  const { blackboard } = manager.spawn(definition, agent);
  manager.update(0);
  const first = blackboard.get(spot);
  agent.position.x = 1;
  blackboard.set(center, { x: 1, y: 0 });
  manager.update(0);
  expect(blackboard.get(spot)).toBe(first);
});
