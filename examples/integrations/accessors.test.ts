import { readFileSync } from 'node:fs';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { Group, Object3D, Vector3 } from 'three';
import { BehaviorManager, type BehaviorTree } from 'ticktree';
import { distanceTo, reportNoise, SpatialBuilder, type Point, type SpatialAccessors } from 'ticktree/spatial';
import { expect, test } from 'vitest';
import { spatial as babylon } from './babylon-accessors';
import * as bitecs from './bitecs-accessors';
import { spatial as three } from './three-accessors';

const near = (x: number, y: number, z: number): unknown[] => [x, y, z].map((each) => expect.closeTo(each, 3));
const listOf = ({ x, y, z }: Point): unknown[] => [x, y, z];

/** The agent is at (100, 0, 0) and the target at (100, 0, -10). It hears a noise, turns, looks, and walks up to 2 from it. */
function hunt(spatial: SpatialAccessors<object>, agent: object, target: object): unknown[] {
  const world = { spatial };
  const log: unknown[] = [];
  // prettier-ignore
  const definition = new SpatialBuilder<object, typeof world>('Hunt')
    .perceive([], { hears: (source) => log.push(source) > 0 })
    .sequence()
      .do('Measure', (self, context) => log.push(Math.round(distanceTo(target, self, context))))
      .turnToFace(target, { speed: 90 })
      .do('Note the time', (_, { time }) => log.push(Math.round(time)))
      .canSee(target, { angle: 2, range: 11 })
      .moveTo(target, { speed: 4, acceptanceRadius: 2 })
    .end()
    .build();
  const manager = new BehaviorManager({ world });
  const tree = manager.spawn(definition, agent);
  reportNoise(manager, { x: 100, y: 0, z: 1 }, { radius: 2, source: 'near' });
  reportNoise(manager, { x: 0, y: 0, z: 0 }, { radius: 2, source: 'far' });
  for (let frame = 0; frame < 240; frame++) manager.update(1 / 60);
  return [...log, tree.status];
}

const HUNTED = ['near', 10, 1, 'success'];

test('a child of a three.js group hears, turns and walks in world coordinates', () => {
  const [agent, target] = [new Object3D(), new Object3D()];
  const cart = new Group().add(agent);
  cart.position.x = 100;
  cart.rotation.y = Math.PI / 2;
  cart.scale.setScalar(2);
  new Group().add(target).position.set(100, 0, -10);
  expect(hunt(three, agent, target)).toEqual(HUNTED);
  expect(listOf(agent.getWorldPosition(new Vector3()))).toEqual(near(100, 0, -8));
  expect(listOf(agent.getWorldDirection(new Vector3()))).toEqual(near(0, 0, -1));
});

const scene = new Scene(new NullEngine());

test('a Babylon.js node under a parent hears, turns and walks in world coordinates', () => {
  const [agent, target, cart] = ['agent', 'target', 'cart'].map((name) => new TransformNode(name, scene));
  agent.parent = cart;
  cart.position.x = 100;
  cart.rotation.y = Math.PI / 2;
  target.position.set(100, 0, -10);
  expect(hunt(babylon, agent, target)).toEqual(HUNTED);
  agent.computeWorldMatrix(true);
  expect([listOf(agent.absolutePosition), listOf(agent.forward)]).toEqual([near(100, 0, -8), near(0, 0, -1)]);
});

test('a Babylon.js node without accessors is refused a turn, and still moves without one', () => {
  const goal = { x: 10, y: 0, z: 0 };
  const manager = new BehaviorManager({ onError() {} });
  const spawn = (builder: SpatialBuilder): BehaviorTree => manager.spawn(builder.build(), new TransformNode('', scene));
  const trees = [
    spawn(new SpatialBuilder('Turn').turnToFace(goal)),
    spawn(new SpatialBuilder('Walk').moveTo(goal)),
    spawn(new SpatialBuilder('Strafe').moveTo(goal, { faceMovement: false })),
  ];
  manager.update(10);
  const refusal = expect.stringContaining("A change to the agent's forward did not last");
  expect(trees.map((tree) => tree.error?.message ?? tree.status)).toEqual([refusal, refusal, 'success']);
});

test('bitecs entities are found for as long as they live, however often their places are reused', () => {
  const living = [bitecs.add(), bitecs.add(), bitecs.add(), bitecs.add()];
  const isFound = (id: number): boolean => bitecs.spatial.getPosition(id, undefined as never) !== null;
  for (let round = 0; round < 30; round++) {
    const gone = living.splice(round % 3, 1 + (round % 2));
    gone.forEach(bitecs.remove);
    living.push(...gone.map(bitecs.add));
    expect([living.every(isFound), gone.some(isFound)]).toEqual([true, false]);
  }
  expect(living.map(bitecs.index).sort()).toEqual([1, 2, 3, 4]);
});

// The accessors for Phaser need a browser, so `test/browser/integrations.test.ts` runs them.
test.each(['babylon', 'three', 'phaser', 'bitecs'])(
  'the manual shows the accessors for %s as they are tested',
  (engine) => {
    const read = (path: string): string => readFileSync(new URL(path, import.meta.url), 'utf8');
    expect(read('../../docs/integrations.md') + read('../../docs/spatial.md')).toContain(
      read(`${engine}-accessors.ts`),
    );
  },
);
