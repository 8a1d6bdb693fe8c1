// Runs in the page of the Phaser example.
import { BehaviorManager, variable } from 'ticktree';
import { SpatialBuilder } from 'ticktree/spatial';
import { spatial } from '../../examples/integrations/phaser-accessors';

const TASKS = {
  moveTo: (builder, target) => builder.moveTo(target, { speed: 10 }),
  patrol: (builder, target) => builder.patrol([target, { x: 0, y: 0 }], { speed: 40 }),
  patrolWithin: (builder, target, options) => builder.patrolWithin(30, { center: target, speed: 40, ...options }),
  flee: (builder, target, options) => builder.flee(target, 80, { speed: 20, ...options }),
  turnToFace: (builder, target, options) => builder.turnToFace(target, { speed: 10, ...options }),
  isWithinDistance: (builder, target) => builder.isWithinDistance(target, 50),
  canSee: (builder, target) => builder.canSee(target, { range: 50, angle: 120 }),
};

/** For each task, where it leaves an agent whose position and target are made by `place`. */
function outcomes(place, forward, options) {
  const entries = Object.entries(TASKS).map(([name, add]) => {
    const agent = { position: place(10, 10), forward: { ...forward } };
    const manager = new BehaviorManager({ seed: 1 });
    const tree = manager.spawn(add(new SpatialBuilder(name), place(40, 50), options).build(), agent);
    for (let tick = 0; tick < 4; tick++) manager.update(1);
    const { x, y, z = 0 } = agent.position;
    return [name, [tree.status, x, y, z, agent.forward.x, agent.forward.y]];
  });
  return Object.fromEntries(entries);
}

export function runTasks(scene) {
  const circle = (x, y) => scene.add.circle(x, y, 5);
  const forward = { x: 1, y: 0, z: 0 };
  return {
    flat: outcomes((x, y) => ({ x, y }), { x: 1, y: 0 }),
    phaser: outcomes(circle, forward),
    solid: outcomes((x, y) => ({ x, y, z: 0 }), forward),
    phaserInXz: outcomes(circle, forward, { plane: 'xz' }),
  };
}

/** A child of a container that is moved, turned and scaled walks up to a child of another. It gives what the world shows. */
export function runInContainers(scene) {
  const [agent, target] = [scene.add.circle(0, 0, 5), scene.add.circle(10, 0, 5)];
  scene.add.container(100, 0, [agent]).setAngle(30).setScale(2);
  scene.add.container(90, 50, [target]);
  const manager = new BehaviorManager({ world: { spatial } });
  const hunt = new SpatialBuilder('Hunt')
    .sequence()
    .turnToFace(target, { speed: 45 })
    .canSee(target, { range: 51, angle: 2 });
  const tree = manager.spawn(hunt.moveTo(target, { speed: 20, acceptanceRadius: 10 }).end().build(), agent);
  for (let tick = 0; tick < 6; tick++) manager.update(1);
  const { tx, ty, rotation } = agent.getWorldTransformMatrix();
  return [tree.status, tx, ty, rotation];
}

/** The `y` of a ring round a game object, and whether one that is reached through accessors roams along `y`. */
export function runInPlane(scene) {
  const [center, dog] = [scene.add.circle(100, 100, 5), scene.add.circle(0, 0, 5)];
  const spots = variable('spots', []);
  const own = { getPosition: (thing) => thing, setPosition: (thing, { x, y }) => thing.setPosition(x, y) };
  const manager = new BehaviorManager({ world: { spatial: own } });
  const ring = new SpatialBuilder('Ring').ringPoints(spots, 10, { center, count: 4 }).build();
  const tree = manager.spawn(ring, { position: { x: 0, y: 0 } });
  manager.spawn(new SpatialBuilder('Roam').patrolWithin(50).build(), dog);
  manager.update(1);
  return [tree.blackboard.get(spots).map(({ y }) => y), dog.y !== 0];
}
