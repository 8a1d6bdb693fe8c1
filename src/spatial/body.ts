// The tasks work on a body. An agent with a position is its own, and any other gets a copy that is written back to the world.
import { isComputed } from '../runtime/blackboard/computed';
import type { TaskStatus } from '../runtime/common/status';
import { describe } from '../runtime/common/text';
import type { Facing, Mover, PathNavigator, Point, Vector } from './agent';
import { requirePoint } from './checks';
import { copyOf, distanceBetween, EPSILON, lengthOf } from './geometry';
import { accessorsOf, isHandled, lacksAccessors, type Asker } from './places';
import { copyInto, createScratch } from './scratch';

/** Whether nothing blocks the view between two points. */
export type LineOfSight = (from: Point, to: Point) => boolean;

const POSITION = /* @__PURE__ */ createScratch();
const FORWARD = /* @__PURE__ */ createScratch();
/** The forward that the accessors gave before a turn. */
const BEFORE = /* @__PURE__ */ createScratch();

/** A turn that moves the tip of a forward less than this may be lost to the rounding of a `Float32Array`. */
const LEAST_TURN = 1e-4;

/** One copy serves all entities, since one task runs at a time. */
const COPY: { position: Vector; forward: Vector | undefined; navigator: PathNavigator | null | undefined } = {
  position: { x: 0, y: 0 },
  forward: undefined,
  navigator: undefined,
};

/** The agent's body, with a sound position. That of an entity is good until the next call. */
export function bodyOf(task: Asker): Mover {
  const agent = task.agent as Mover;
  if (!isOwnBody(task)) return copyBody(task);
  requirePoint("The agent's position", agent.position);
  return agent;
}

/** The same as `bodyOf`, but its points can be kept. */
export function lastingBodyOf(task: Asker): Mover {
  const body = bodyOf(task);
  return body === COPY
    ? { ...body, position: copyOf(body.position), forward: body.forward && copyOf(body.forward) }
    : body;
}

export function forwardOf(body: Mover): Vector {
  if (body === COPY && !body.forward) throw lacks('getForward', 'to give the direction in which the agent faces');
  return requirePoint("The agent's forward", body.forward);
}

/** Call it after a step, with the vectors that it has changed. */
export function commitMove(task: Asker, body: Mover, position: Point, forward: Point | undefined): void {
  if (body !== COPY) {
    if (!keepsPosition(body, position)) throw lostWrite('position', '');
    if (forward && !keepsForward(body, forward))
      throw lostWrite('forward', ' To move without turning, set faceMovement: false.');
    return;
  }
  // An accessor may well refuse a step, as at a wall, so these writes are not checked.
  const { agent, context } = task;
  const accessors = accessorsOf(context)!;
  if (!accessors.setPosition) throw lacks('setPosition', 'to move the agent');
  accessors.setPosition(agent, position, context);
  if (forward) accessors.setForward?.(agent, forward, context);
}

/** Call it after a turn on the spot, which began at an angle to the target whose cosine is `dot`. */
export function commitTurn(task: Asker, body: Mover, forward: Point, dot: number): void {
  if (body !== COPY) {
    if (!keepsForward(body, forward)) throw lostWrite('forward', '');
    return;
  }
  const { agent, context } = task;
  const accessors = accessorsOf(context)!;
  if (!accessors.setForward) throw lacks('setForward', 'to turn the agent');
  const before = copyInto(BEFORE, accessors.getForward!(agent, context) ?? forward);
  // An agent on a slope may face its target already, although the forward that it is given is level.
  const isTurn = !(dot > 1 - LEAST_TURN * LEAST_TURN) && isAnotherWay(before, forward);
  accessors.setForward(agent, forward, context);
  const after = isTurn && accessors.getForward!(agent, context);
  if (after && distanceBetween(before, after) === 0) {
    throw new TypeError(
      "The world's setForward did not turn the agent: getForward gives the same as before. Have it give what was last set.",
    );
  }
}

// These two take the numbers out of the vector before they ask the agent, since a getter may overwrite that very vector.
// For speed, each reads its own property, and measures only if the numbers differ.

function keepsPosition(body: Mover, { x, y, z = 0 }: Point): boolean {
  const read = body.position;
  return (read.x === x && read.y === y && (read.z ?? 0) === z) || distanceBetween(read, { x, y, z }) <= EPSILON;
}

function keepsForward(body: Mover, { x, y, z = 0 }: Point): boolean {
  const read = body.forward!;
  return (read.x === x && read.y === y && (read.z ?? 0) === z) || distanceBetween(read, { x, y, z }) <= EPSILON;
}

/** Whether `forward`, whose length is 1, points clearly elsewhere than `before`, whose length may be any. */
function isAnotherWay({ x, y, z = 0 }: Point, forward: Point): boolean {
  const length = lengthOf(x, y, z) || 1;
  return lengthOf(x / length - forward.x, y / length - forward.y, z / length - (forward.z ?? 0)) > LEAST_TURN;
}

function lostWrite(name: string, advice: string): TypeError {
  return new TypeError(
    `A change to the agent's ${name} did not last: its getter gives a copy, or works it out anew, as the forward of a Babylon.js mesh does. Give the world spatial accessors, with a handles function that is true for this agent.${advice}`,
  );
}

export function tellMoveEnd(task: Asker, status: TaskStatus): void {
  const agent = task.agent as Mover | undefined;
  if (agent?.onMoveEnd) agent.onMoveEnd(status);
  else if (!isOwnBody(task)) accessorsOf(task.context)?.onMoveEnd?.(agent, status, task.context);
}

/** Asks the task's own function, or else the agent's, or else the world's. Without any, the view is clear. */
export function isViewClear(task: Asker, body: Mover, to: Point, own: LineOfSight | undefined): boolean {
  // A computed value is a function of the agent, not of two points.
  if (isComputed(own)) return Boolean(own(task.agent, task.context));
  if (own) return Boolean(own(body.position, to));
  const agent = body as Partial<Facing>;
  if (body !== COPY) return !agent.hasLineOfSight || Boolean(agent.hasLineOfSight(body.position, to));
  const accessors = accessorsOf(task.context)!;
  return !accessors.hasLineOfSight || Boolean(accessors.hasLineOfSight(task.agent, body.position, to, task.context));
}

function isOwnBody(task: Asker): boolean {
  const agent = task.agent as Mover | undefined;
  return typeof agent !== 'number' && agent?.position !== undefined && !isHandled(task, agent);
}

function copyBody({ agent, context }: Asker): Mover {
  const accessors = accessorsOf(context);
  if (!accessors) {
    if (typeof agent === 'object' || agent === undefined) requirePoint("The agent's position", undefined);
    throw lacksAccessors('The agent', agent);
  }
  const position = accessors.getPosition(agent, context);
  if (position === null || position === undefined) {
    throw new TypeError(
      `The agent, ${describe(agent)}, has no position in the world. If it is gone, destroy its tree.`,
    );
  }
  COPY.position = copyInto(POSITION, requirePoint("The agent's position", position));
  const forward = accessors.getForward?.(agent, context);
  COPY.forward = forward ? copyInto(FORWARD, forward) : undefined;
  COPY.navigator = accessors.getNavigator?.(agent, context);
  return COPY;
}

function lacks(accessor: string, purpose: string): TypeError {
  return new TypeError(`The world's spatial accessors need ${accessor}, ${purpose}.`);
}
