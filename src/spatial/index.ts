import type { TaskClass } from '../definition/task-class';
import { CanSee } from './can-see';
import { Flee } from './flee';
import { IsWithinDistance } from './is-within-distance';
import { MoveTo } from './move-to';
import { Patrol } from './patrol';
import { PatrolWithin } from './patrol-within';
import { TurnToFace } from './turn-to-face';

export type { Facing, Located, Mover, PathNavigator, Point, Target, Vector } from './agent';
export type { LineOfSight } from './can-see';
export type { Plane } from './geometry';
export type { PatrolMode } from './patrol';
export { SpatialBuilder } from './spatial-builder';
export { CanSee, Flee, IsWithinDistance, MoveTo, Patrol, PatrolWithin, TurnToFace };

/** Every task of this entry point, for a registry. */
export const spatialTasks: readonly TaskClass[] = [
  MoveTo,
  Patrol,
  PatrolWithin,
  Flee,
  TurnToFace,
  IsWithinDistance,
  CanSee,
];
