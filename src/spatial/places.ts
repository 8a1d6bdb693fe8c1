// Where a thing is. A point, or something with a position, says so itself. For all else the world's accessors are asked.
import type { Context } from '../runtime/base-tasks/context';
import { describe } from '../runtime/common/text';
import type { RunnerContext } from '../runtime/engine/context';
import { runnerOf } from '../runtime/engine/link';
import type { Runner } from '../runtime/engine/state/runner';
import type { SpatialAccessors } from './accessors';
import type { Located, Mover, Point } from './agent';
import { requirePoint } from './checks';
import { copyOf, distanceBetween } from './geometry';
import { copyInto, createScratch, type Scratch } from './scratch';

/** What these functions need of a task. */
export interface Asker {
  readonly agent: unknown;
  readonly context: Context;
}

const TARGET = /* @__PURE__ */ createScratch();
const AGENT = /* @__PURE__ */ createScratch();
// `distanceTo` has its own, since the game calls it from functions that a task calls while it holds a place.
const FROM = /* @__PURE__ */ createScratch();
const TO = /* @__PURE__ */ createScratch();

/** Unlike `context.world`, it does not throw if there is no world. */
export function accessorsOf(context: Context): SpatialAccessors<unknown> | undefined {
  return accessorsIn((context as unknown as RunnerContext).runner);
}

/** Whether the world's accessors want an object that may have a place of its own. Asking does not make the task a context. */
export function isHandled(task: Asker, thing: unknown): boolean {
  const runner = runnerOf(task);
  return runner.host.world !== undefined && isHandledIn(runner, thing);
}

function isHandledIn(runner: Runner | undefined, thing: unknown): boolean {
  if (typeof thing !== 'object' || thing === null || !runner) return false;
  return Boolean(accessorsIn(runner)?.handles?.(thing));
}

function accessorsIn({ host: { world } }: Runner): SpatialAccessors<unknown> | undefined {
  const accessors = (world as { spatial?: SpatialAccessors<unknown> } | null | undefined)?.spatial;
  return typeof accessors?.getPosition === 'function' ? accessors : undefined;
}

export function lacksAccessors(what: string, thing: unknown): TypeError {
  return new TypeError(
    `${what} is ${describe(thing)}, which has no position. For entity ids, give the manager accessors: new BehaviorManager({ world: { spatial } }).`,
  );
}

/** A function stands for what it returns, unless it has a place of its own, as a class with a static `position` does. */
export function resolve(task: Asker, given: unknown): unknown {
  return typeof given === 'function' && !hasOwnPlace(given) ? given(task.agent, task.context) : given;
}

/** Where a target is now, or `undefined` if there is none. The place of an entity, or from a function, is good until the next call. */
export function placeOf(task: Asker, what: string, given: unknown): Point | undefined {
  const target = resolve(task, given);
  if (target === null || target === undefined) return undefined;
  const place = isHandled(task, target) ? undefined : ownPlaceOf(what, target);
  if (!place) return entityPlaceOf(what, target, task.context, TARGET);
  // A function may return the point of an accessor, which the next call of that accessor overwrites.
  return target === given ? place : copyInto(TARGET, place);
}

/** The same as `placeOf`, but the point can be kept. */
export function lastingPlaceOf(task: Asker, what: string, given: unknown): Point | undefined {
  const place = placeOf(task, what, given);
  return place === TARGET.flat || place === TARGET.solid || place === TARGET.phaser ? copyOf(place) : place;
}

/** Where the agent is, or `undefined` if it is gone. It is good until the next call, and overwrites no other place or body. */
export function agentPlaceOf(task: Asker): Point | undefined {
  const { agent } = task;
  const own = (agent as Partial<Located> | undefined)?.position;
  if (own !== undefined && !isHandled(task, agent)) return requirePoint("The agent's position", own);
  return entityPlaceOf('The agent', agent, task.context, AGENT);
}

/**
 * The distance in a straight line from the agent to a point, to something with a position, or to an entity. It is
 * `Infinity` if either is gone. Its arguments are those of a consideration's input, so it can be used as one.
 */
export function distanceTo<Agent, World>(target: unknown, agent: Agent, context: Context<Agent, World>): number {
  if (target === null || target === undefined) return Infinity;
  const runner = (context as unknown as RunnerContext | undefined)?.runner;
  const place = isHandledIn(runner, target) ? undefined : ownPlaceOf('The target', target);
  // The target may be the point of an accessor, which asking for the agent's position overwrites.
  const to = place ? copyInto(TO, place) : entityPlaceOf('The target', target, context as Context, TO);
  const own = isHandledIn(runner, agent) ? undefined : ownPlaceOf('The agent', agent);
  const from = own ?? entityPlaceOf('The agent', agent, context as Context, FROM);
  return from && to ? distanceBetween(from, to) : Infinity;
}

/** For tools, which ask outside any task: where an agent or a candidate is. The point is good until the next call of an accessor. */
export function findPlace(thing: unknown, context: Context): Point | null | undefined {
  const { runner } = context as unknown as RunnerContext;
  const own = isHandledIn(runner, thing) ? undefined : ownPlaceOf('It', thing);
  return own ?? accessorsIn(runner)?.getPosition(thing, context);
}

/** The same for the direction in which an agent faces. */
export function findForward(agent: unknown, context: Context): Point | null | undefined {
  const { runner } = context as unknown as RunnerContext;
  if (!isHandledIn(runner, agent) && ownPlaceOf('It', agent)) return (agent as Mover).forward;
  return accessorsIn(runner)?.getForward?.(agent, context);
}

function hasOwnPlace(thing: object): boolean {
  return 'position' in thing || 'x' in thing;
}

function ownPlaceOf(what: string, thing: unknown): Point | undefined {
  if (thing === null || (typeof thing !== 'object' && typeof thing !== 'function')) return undefined;
  const place = (thing as Partial<Located>).position ?? (thing as Point);
  return place === thing && place.x === undefined ? undefined : requirePoint(what, place);
}

function entityPlaceOf(what: string, entity: unknown, context: Context, scratch: Scratch): Point | undefined {
  if (context === undefined) {
    throw new TypeError(
      'For entity ids, call distanceTo(target, agent, context). The input of a utility gets no target: write (agent, context) => distanceTo(target, agent, context).',
    );
  }
  const accessors = accessorsOf(context);
  if (!accessors) {
    if (typeof entity === 'object') return requirePoint(what, entity as Point);
    throw lacksAccessors(what, entity);
  }
  const place = accessors.getPosition(entity, context);
  return place === null || place === undefined ? undefined : copyInto(scratch, requirePoint(what, place));
}
