import { Object3D, Vector3 } from 'three';
import type { SpatialAccessors } from 'ticktree/spatial';

const point = new Vector3();
const ahead = new Vector3();

export const spatial: SpatialAccessors<Object3D> = {
  handles: (thing) => thing instanceof Object3D,
  getPosition: (object) => object.getWorldPosition(point),
  setPosition(object, { x, y, z = 0 }) {
    object.position.set(x, y, z);
    object.parent?.worldToLocal(object.position);
  },
  getForward: (object) => object.getWorldDirection(point),
  setForward: (object, { x, y, z = 0 }) => object.lookAt(object.getWorldPosition(point).add(ahead.set(x, y, z))),
};
