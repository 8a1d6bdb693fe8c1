import type { Context } from '../runtime/base-tasks/context';
import { isRecord } from '../runtime/common/plain-data';
import { requireKnownOptions } from '../runtime/common/options';
import type { TaskStatus } from '../runtime/common/status';
import { describe } from '../runtime/common/text';
import type { PathNavigator, Point, Vector } from './agent';
import { FlatScratch, SolidScratch } from './scratch';

/**
 * How the spatial tasks reach an agent or a target that has no `position` of its own, such as an entity id. They look for
 * these in the `spatial` member of the manager's world. Points are copied at once in both directions, so an accessor may
 * return the same object each time, and must not keep one that it is given.
 */
export interface SpatialAccessors<Entity = number, World = unknown> {
  /**
   * Says which objects go through the accessors although they have a `position` or an `x` of their own, such as a mesh
   * whose own position is local to its parent. It is asked about points too.
   */
  handles?(thing: object): boolean;
  /** Gives `null` or `undefined` for an entity that is gone. */
  getPosition(entity: Entity, context: Context<unknown, World>): Point | null | undefined;
  /** The tasks that move an agent need it. */
  setPosition?(entity: Entity, position: Point, context: Context<unknown, World>): void;
  /** A direction of any length. Turning needs it, and so does a cone of view. */
  getForward?(entity: Entity, context: Context<unknown, World>): Point | null | undefined;
  /** Without it, moving does not turn an agent. */
  setForward?(entity: Entity, forward: Point, context: Context<unknown, World>): void;
  /** Without a navigator, the agent moves in straight lines. */
  getNavigator?(entity: Entity, context: Context<unknown, World>): PathNavigator | null | undefined;
  /** Whether nothing blocks the agent's view. Without it, nothing does. */
  hasLineOfSight?(entity: Entity, from: Point, to: Point, context: Context<unknown, World>): boolean;
  /** Called when a movement task ends: with `'inactive'` if it was aborted. */
  onMoveEnd?(entity: Entity, status: TaskStatus, context: Context<unknown, World>): void;
}

/** What the accessors of a world take. It is `never` for a world that has none. */
export type EntityIn<World> = World extends {
  readonly spatial: { getPosition(entity: infer Entity, context: never): unknown };
}
  ? Entity
  : never;

/** A vector for each entity, as an array or a typed array for each axis. */
export interface VectorArrays {
  readonly x: { [entity: number]: number };
  readonly y: { [entity: number]: number };
  readonly z?: { [entity: number]: number };
}

/** The options of `arrayAccessors`. */
export interface ArrayAccessorOptions<Entity extends number = number> {
  position: VectorArrays;
  forward?: VectorArrays;
  /** The arrays keep the values of a removed entity, so only this can tell that it is gone. */
  exists?: (entity: Entity) => boolean;
  /** For ids that hold a version too: gives the entity's place in the arrays. It needs `exists`. */
  index?: (entity: Entity) => number;
}

/** Makes the accessors for components that are stored as a struct of arrays. */
export function arrayAccessors<Entity extends number = number>(
  options: ArrayAccessorOptions<Entity>,
): SpatialAccessors<Entity> {
  requireKnownOptions('arrayAccessors', options, ['position', 'forward', 'exists', 'index']);
  const { position, forward, exists, index } = options;
  for (const [name, given] of Object.entries({ exists, index })) {
    if (given !== undefined && typeof given !== 'function') {
      throw new TypeError(`arrayAccessors: "${name}" must be a function of an entity, not ${describe(given)}.`);
    }
  }
  if (index && !exists) {
    throw new TypeError(
      'arrayAccessors: "index" needs "exists", or an old id would find the entity that took its place.',
    );
  }
  // A reader ignores its second argument, which is the context.
  type Access<Result> = (entity: Entity, point?: unknown) => Result;
  const indexed = <Result>(access: (at: number, point: Point) => Result): Access<Result> =>
    (index ? (entity: Entity, point: Point) => access(index(entity), point) : access) as Access<Result>;
  const readPosition = indexed(readerOf('position', position));
  return {
    getPosition: exists ? (entity) => (exists(entity) ? readPosition(entity) : null) : readPosition,
    setPosition: indexed(writerOf(position)),
    ...(forward && { getForward: indexed(readerOf('forward', forward)), setForward: indexed(writerOf(forward)) }),
  };
}

/** The arrays are looked up at each use, so that the game can replace them with longer ones. */
function readerOf(name: string, arrays: VectorArrays): (entity: number) => Point | null {
  if (!isRecord(arrays) || typeof arrays.x !== 'object' || typeof arrays.y !== 'object') {
    throw new TypeError(`arrayAccessors: "${name}" must have an array for each axis: { x, y } or { x, y, z }.`);
  }
  const point: Vector = arrays.z ? new SolidScratch() : new FlatScratch();
  return (entity) => {
    if (arrays.x[entity] === undefined) return null;
    point.x = arrays.x[entity];
    point.y = arrays.y[entity];
    if (arrays.z) point.z = arrays.z[entity];
    return point;
  };
}

function writerOf(arrays: VectorArrays): (entity: number, point: Point) => void {
  return (entity, point) => {
    arrays.x[entity] = point.x;
    arrays.y[entity] = point.y;
    if (arrays.z && point.z !== undefined) arrays.z[entity] = point.z;
  };
}
