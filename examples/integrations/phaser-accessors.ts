import type Phaser from 'phaser';
import type { Point, SpatialAccessors } from 'ticktree/spatial';

type Thing = Phaser.GameObjects.GameObject & Phaser.GameObjects.Components.Transform;

function inWorld(thing: Thing, x: number, y: number): Point {
  return thing.getWorldTransformMatrix().transformPoint(x, y);
}

function inParent({ parentContainer }: Thing, x: number, y: number): Point {
  return parentContainer ? parentContainer.getWorldTransformMatrix().applyInverse(x, y) : { x, y };
}

export const spatial: SpatialAccessors<Thing> = {
  handles: (thing) => 'getWorldTransformMatrix' in thing,
  // A game object that was destroyed has no scene.
  getPosition: (thing) => (thing.scene ? inWorld(thing, 0, 0) : null),
  setPosition(thing, position) {
    const { x, y } = inParent(thing, position.x, position.y);
    thing.setPosition(x, y);
  },
  getForward(thing) {
    const { a, b } = thing.getWorldTransformMatrix();
    return { x: a, y: b };
  },
  setForward(thing, forward) {
    const { x, y } = inWorld(thing, 0, 0);
    const ahead = inParent(thing, x + forward.x, y + forward.y);
    thing.setRotation(Math.atan2(ahead.y - thing.y, ahead.x - thing.x));
  },
};
