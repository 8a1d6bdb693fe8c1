// What one agent knows of the things around it. The list is short, so it is searched from end to end.
import { madeByLibrary } from '../runtime/common/makers';
import type { Point, Vector } from './agent';
import { copyOf, setVector } from './geometry';

/** Snapshots store these names. */
export interface Memory {
  thing: unknown;
  /** Where it was last seen or heard. */
  readonly position: Vector;
  /** When that was, on the tree's clock. */
  sensedAt: number;
  /** Of two that have the same time, the one with the higher order was sensed later. */
  order: number;
  /** How far away it was then. */
  distance: number;
  /** Whether it was in sight at the latest look. */
  isSeen: boolean;
}

/** Whether what a snapshot held has the numbers that a memory needs. */
export function isMemory(saved: Partial<Memory> | null | undefined): boolean {
  const { position, sensedAt, distance } = saved ?? {};
  return [position?.x, position?.y, position?.z ?? 0, sensedAt, distance].every(Number.isFinite);
}

export function indexOfThing(memories: readonly Memory[], thing: unknown): number {
  for (let index = 0; index < memories.length; index++) if (memories[index].thing === thing) return index;
  return -1;
}

export function createMemory(thing: unknown, place: Point, time: number, distance: number, isSeen: boolean): Memory {
  return { thing, position: madeByLibrary(copyOf(place)), sensedAt: time, order: 0, distance, isSeen };
}

export function refresh(memory: Memory, place: Point, time: number, distance: number): void {
  setVector(memory.position, place.x, place.y, place.z ?? 0);
  memory.sensedAt = time;
  memory.distance = distance;
}

/** The order that comes after all that is out of sight. */
export function nextOrder(memories: readonly Memory[]): number {
  let last = 0;
  for (const { isSeen, order } of memories) if (!isSeen && order > last) last = order;
  return last + 1;
}

/**
 * Where a new memory goes: at the end, or in place of the one that matters least. It is -1 if all matter more than
 * something at `distance`. The first `kept` are never replaced.
 */
export function roomFor(memories: readonly Memory[], capacity: number, kept: number, distance: number): number {
  if (memories.length < capacity) return memories.length;
  let least = -1;
  for (let index = kept; index < memories.length; index++) {
    if (least < 0 || !mattersMore(memories[index], memories[least])) least = index;
  }
  return least >= 0 && (!memories[least].isSeen || distance < memories[least].distance) ? least : -1;
}

/** Moves the memory that matters most to the front. Ties go to the earlier one. */
export function putBestFirst(memories: Memory[]): void {
  for (let index = 1; index < memories.length; index++) {
    const memory = memories[index];
    if (!mattersMore(memory, memories[0])) continue;
    memories[index] = memories[0];
    memories[0] = memory;
  }
}

/** What is seen matters more than what is not. Then the nearer of two that are seen, or the fresher of two that are not. */
function mattersMore(memory: Memory, other: Memory): boolean {
  if (memory.isSeen !== other.isSeen) return memory.isSeen;
  if (memory.isSeen) return memory.distance < other.distance;
  return memory.sensedAt === other.sensedAt ? memory.order > other.order : memory.sensedAt > other.sensedAt;
}
