import { Space } from '@babylonjs/core/Maths/math.axis.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { SpatialAccessors } from 'ticktree/spatial';

const point = new Vector3();

// Babylon.js works a world matrix out once for each drawn frame, unless it is told to.
function updated(node: TransformNode): TransformNode {
  node.computeWorldMatrix(true);
  return node;
}

export const spatial: SpatialAccessors<TransformNode> = {
  handles: (thing) => thing instanceof TransformNode,
  getPosition: (node) => (node.isDisposed() ? null : updated(node).absolutePosition),
  setPosition: (node, { x, y, z = 0 }) => node.setAbsolutePosition(point.set(x, y, z)),
  getForward: (node) => updated(node).forward,
  setForward(node, { x, y, z = 0 }) {
    node.lookAt(point.set(x, y, z).addInPlace(updated(node).absolutePosition), 0, 0, 0, Space.WORLD);
  },
};
