import { DEFAULT_QUERY_FILTER, findPath, FindPathResultFlags, type NavMesh, type Vec3 } from 'navcat';
import { generateSoloNavMesh } from 'navcat/blocks';
import type { PathNavigator, Point } from 'ticktree/spatial';
import type { Level } from '../unreal-enemy/enemy';

/** A rectangle on the ground. */
export interface Area {
  readonly left: number;
  readonly right: number;
  readonly near: number;
  readonly far: number;
}

export const FLOOR: Area = { left: -2, right: 18, near: -7, far: 7 };
export const WALLS: readonly Area[] = [{ left: 7, right: 8, near: -5, far: 3 }];

/** How far from the mesh a point may be, along each axis. */
const REACH: Vec3 = [0.1, 1, 0.1];

export function isInWall(walls: readonly Area[], x: number, z: number): boolean {
  return walls.some(({ left, right, near, far }) => x > left && x < right && z > near && z < far);
}

export function createLevel(walls: readonly Area[] = WALLS): Level {
  return {
    navigator: navigatorOn(buildMesh(walls)),
    isClear: (from, to) => !walls.some((wall) => crosses(wall, from, to)),
  };
}

/** All that joins navcat to ticktree. */
function navigatorOn(mesh: NavMesh): PathNavigator {
  const toVec3 = ({ x, y, z = 0 }: Point): Vec3 => [x, y, z];
  return {
    findPath(from, to) {
      const { flags, path } = findPath(mesh, toVec3(from), toVec3(to), REACH, DEFAULT_QUERY_FILTER);
      if (!(flags & FindPathResultFlags.COMPLETE_PATH)) return null;
      // The mesh floats a voxel above the floor, which is flat.
      return path.map(({ position: [x, , z] }) => ({ x, y: 0, z }));
    },
  };
}

/** The floor is a square for each unit that no wall stands on. */
function buildMesh(walls: readonly Area[]): NavMesh {
  const positions: number[] = [];
  const indices: number[] = [];
  for (let x = FLOOR.left; x < FLOOR.right; x++) {
    for (let z = FLOOR.near; z < FLOOR.far; z++) {
      if (isInWall(walls, x + 0.5, z + 0.5)) continue;
      const first = positions.length / 3;
      positions.push(x, 0, z, x, 0, z + 1, x + 1, 0, z + 1, x + 1, 0, z);
      indices.push(first, first + 1, first + 2, first, first + 2, first + 3);
    }
  }
  const options = {
    cellSize: 0.25,
    cellHeight: 0.25,
    walkableRadiusWorld: 0.5,
    walkableRadiusVoxels: 2,
    walkableClimbWorld: 0.5,
    walkableClimbVoxels: 2,
    walkableHeightWorld: 2,
    walkableHeightVoxels: 8,
    walkableSlopeAngleDegrees: 45,
    borderSize: 0,
    minRegionArea: 8,
    mergeRegionArea: 20,
    maxSimplificationError: 1,
    maxEdgeLength: 0,
    maxVerticesPerPoly: 6,
    detailSampleDistance: 1.5,
    detailSampleMaxError: 0.25,
  };
  return generateSoloNavMesh({ positions, indices }, options).navMesh;
}

/** Whether the segment is between both pairs of the wall's sides at once. */
function crosses({ left, right, near, far }: Area, from: Point, to: Point): boolean {
  const span = (least: number, most: number, start: number, end: number): number[] =>
    [(least - start) / (end - start), (most - start) / (end - start)].sort((a, b) => a - b);
  const [enterX, leaveX] = span(left, right, from.x, to.x);
  const [enterZ, leaveZ] = span(near, far, from.z ?? 0, to.z ?? 0);
  return Math.max(0, enterX, enterZ) < Math.min(1, leaveX, leaveZ);
}
