import type { ComputedFor, Input } from '../runtime/base-tasks/computed';
import type { Value, Writable } from '../runtime/blackboard/variable';
import type { OptionsOf } from '../runtime/builder/options';
import { TreeBuilder } from '../runtime/builder/tree-builder';
import type { Candidates } from '../runtime/catalogue/candidates';
import type { CandidateFunction } from '../runtime/catalogue/considerations';
import type { TreeFunction } from '../runtime/catalogue/function-leaves';
import type { TaskOptions } from '../runtime/definition/task-spec';
import type { EntityIn } from './accessors';
import type { Facing, Mover, Point, Target } from './agent';
import { CanSee } from './can-see';
import { Flee } from './flee';
import { GridPoints } from './grid-points';
import { IsWithinDistance } from './is-within-distance';
import { MoveTo } from './move-to';
import { Patrol } from './patrol';
import { PatrolWithin } from './patrol-within';
import { Perceive } from './perceive';
import { RingPoints } from './ring-points';
import { TurnToFace } from './turn-to-face';

/** A constant, a variable, or a function of the agent and the context. */
type Given<T, Agent, World> = Input<T, Agent, World> | TreeFunction<Agent, T, World>;

/** A point, something with a position, or an entity that the world's accessors find. */
type Place<World> = Target | EntityIn<World>;

type GivenPlace<Agent, World> = Given<Place<World>, Agent, World>;

/** Keeps the methods that need a `forward` from agents that have none. */
type FacedPlace<Agent, World> = [Agent] extends [Facing | EntityIn<World>]
  ? GivenPlace<Agent, World>
  : { error: 'The agent needs a forward vector' };

type CenterOption<Agent, World> = { center?: GivenPlace<Agent, World> };

/** The options of `perceive`. */
export type PerceiveOptions<Candidate, Agent = unknown, World = unknown> = OptionsOf<
  Perceive,
  'candidates' | 'target' | 'known' | 'filter' | 'hears',
  TaskOptions,
  Agent,
  World
> & {
  /** Gets the candidate that the agent attends to, seen or remembered, or else `null`. */
  target?: Writable<Candidate | null>;
  /** Gets all the candidates that the agent has in mind, the target first. */
  known?: Writable<Candidate[]>;
  /** Whether a candidate matters. One that stops mattering is forgotten at once. */
  filter?: Value<CandidateFunction<Candidate, Agent, unknown, World>> | ComputedFor<unknown, Agent, World>;
  /** Whether to heed a noise. It gets the noise's source, which need not be a candidate, or else `null`. */
  hears?: Value<CandidateFunction<unknown, Agent, unknown, World>> | ComputedFor<unknown, Agent, World>;
};

/**
 * The standard builder, with a method for each spatial task. The agent has a position of its own, or else it is an entity
 * of a `World` whose `spatial` member holds accessors.
 */
export class SpatialBuilder<
  Agent extends Mover | EntityIn<World> = Mover & Facing,
  World = unknown,
> extends TreeBuilder<Agent, World> {
  /** Moves to a point, or after something that moves. */
  moveTo(target: GivenPlace<Agent, World>, options?: OptionsOf<MoveTo, 'target', TaskOptions, Agent, World>): this {
    return this.addTask('action', MoveTo, options, { target });
  }

  /** Visits waypoints in order: by default, round and round. */
  patrol(
    waypoints: Given<readonly Place<World>[] | null | undefined, Agent, World>,
    options?: OptionsOf<Patrol, 'waypoints', TaskOptions, Agent, World>,
  ): this {
    return this.addTask('action', Patrol, options, { waypoints });
  }

  /** Walks between random points within `radius` of a centre, until it is aborted. */
  patrolWithin(
    radius: Input<number, Agent, World>,
    options?: OptionsOf<PatrolWithin, 'radius' | 'center', TaskOptions, Agent, World> & CenterOption<Agent, World>,
  ): this {
    return this.addTask('action', PatrolWithin, options, { radius });
  }

  /** Moves away from a threat until it is `distance` away. */
  flee(
    threat: GivenPlace<Agent, World>,
    distance: Input<number, Agent, World>,
    options?: OptionsOf<Flee, 'threat' | 'distance', TaskOptions, Agent, World>,
  ): this {
    return this.addTask('action', Flee, options, { threat, distance });
  }

  /** Turns the agent's `forward` to a target. */
  turnToFace(
    target: FacedPlace<Agent, World>,
    options?: OptionsOf<TurnToFace, 'target', TaskOptions, Agent, World>,
  ): this {
    return this.addTask('action', TurnToFace, options, { target });
  }

  /** Succeeds if a target is at most `distance` away. */
  isWithinDistance(
    target: GivenPlace<Agent, World>,
    distance: Input<number, Agent, World>,
    options?: OptionsOf<IsWithinDistance, 'target' | 'distance', TaskOptions, Agent, World>,
  ): this {
    return this.addTask('conditional', IsWithinDistance, options, { target, distance });
  }

  /** Succeeds if a target is in range, in the cone of view and not hidden. */
  canSee(target: FacedPlace<Agent, World>, options?: OptionsOf<CanSee, 'target', TaskOptions, Agent, World>): this {
    return this.addTask('conditional', CanSee, options, { target });
  }

  /** While the next task runs, sees, hears and remembers candidates, and writes what it knows to variables. */
  perceive<Candidate extends Place<World> = never>(
    candidates: Input<Candidates<Candidate, Agent, World>, Agent, World>,
    options?: PerceiveOptions<NoInfer<Candidate>, Agent, World>,
  ): this {
    return this.addTask('decorator', Perceive, options, { candidates });
  }

  /** Stores points on a circle, for `pickBest` to choose from. */
  ringPoints(
    store: Writable<Point[]>,
    radius: Input<number, Agent, World>,
    options?: OptionsOf<RingPoints, 'store' | 'radius' | 'center', TaskOptions, Agent, World> &
      CenterOption<Agent, World>,
  ): this {
    return this.addTask('action', RingPoints, options, { store, radius });
  }

  /** Stores a square grid of points that reaches `radius` to each side, for `pickBest` to choose from. */
  gridPoints(
    store: Writable<Point[]>,
    radius: Input<number, Agent, World>,
    options?: OptionsOf<GridPoints, 'store' | 'radius' | 'center', TaskOptions, Agent, World> &
      CenterOption<Agent, World>,
  ): this {
    return this.addTask('action', GridPoints, options, { store, radius });
  }
}
