// The tasks work on a body. An agent with a position is its own, and any other gets a copy that is written back to the world.
import { isComputed } from '../runtime/blackboard/computed';
import type { TaskStatus } from '../runtime/common/status';
import { describe } from '../runtime/common/text';
import type { Facing, Mover, PathNavigator, Point, Vector } from './agent';
import { requirePoint } from './checks';
import { copyOf } from './geometry';
import { accessorsOf, lacksAccessors, type Asker } from './places';
import { copyInto, createScratch } from './scratch';

/** Whether nothing blocks the view between two points. */
export type LineOfSight = (from: Point, to: Point) => boolean;

const POSITION = /* @__PURE__ */ createScratch();
const FORWARD = /* @__PURE__ */ createScratch();

/** One copy serves all entities, since one task runs at a time. */
const COPY: { position: Vector; forward: Vector | undefined; navigator: PathNavigator | null | undefined } = {
  position: { x: 0, y: 0 },
  forward: undefined,
  navigator: undefined,
};

/** The agent's body, with a sound position. That of an entity is good until the next call. */
export function bodyOf(task: Asker): Mover {
  const agent = task.agent as Mover;
  if (!hasPosition(agent)) return copyBody(task);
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

/** Call it after a step, which may have turned the body too. */
export function commitMove(task: Asker, body: Mover, hasTurned: boolean): void {
  if (body !== COPY) return;
  const { agent, context } = task;
  const accessors = accessorsOf(context)!;
  if (!accessors.setPosition) throw lacks('setPosition', 'to move the agent');
  accessors.setPosition(agent, body.position, context);
  if (hasTurned) accessors.setForward?.(agent, body.forward!, context);
}

/** Call it after a turn on the spot. */
export function commitTurn(task: Asker, body: Mover): void {
  if (body !== COPY) return;
  const accessors = accessorsOf(task.context)!;
  if (!accessors.setForward) throw lacks('setForward', 'to turn the agent');
  accessors.setForward(task.agent, body.forward!, task.context);
}

export function tellMoveEnd(task: Asker, status: TaskStatus): void {
  const agent = task.agent as Mover | undefined;
  if (agent?.onMoveEnd) agent.onMoveEnd(status);
  else if (!hasPosition(agent)) accessorsOf(task.context)?.onMoveEnd?.(agent, status, task.context);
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

function hasPosition(agent: Mover | undefined): boolean {
  return typeof agent !== 'number' && agent?.position !== undefined;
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
