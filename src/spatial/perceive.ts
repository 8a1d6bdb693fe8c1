import { Service } from '../runtime/base-tasks/service';
import { candidatesProblem, listCandidates, type Candidates } from '../runtime/catalogue/candidates';
import type { CandidateFunction } from '../runtime/catalogue/considerations';
import type { GizmoDrawer } from '../runtime/common/gizmos';
import { madeByLibrary } from '../runtime/common/makers';
import { hasPassed } from '../runtime/common/time';
import { param, type ParamOptions } from '../runtime/definition/param';
import { ARRIVE, HOLDINGS, type Holdings } from '../runtime/definition/private-hooks';
import { builtIn, type Options, type TaskMeta } from '../runtime/definition/task-class';
import type { EntityId, Located, Mover, Point } from './agent';
import { bodyOf, isViewClear, lastingBodyOf, type LineOfSight } from './body';
import { amount, validateSpatial } from './checks';
import { copyOf, distanceBetween, EPSILON } from './geometry';
import { createMemory, indexOfThing, isMemory, putBestFirst, refresh, roomFor, type Memory } from './memories';
import { clockOf, NOISE_LASTS, noisesOf, sourceOf } from './noises';
import { placeOf } from './places';
import { isInCone } from './sight';

type Filter = CandidateFunction<never, never, unknown, never>;

// These are made once, since each agent's params keep their options.
const ABOUT = {
  interval: { type: 'seconds', description: 'The seconds between looks.' },
  candidates: { type: 'any', description: 'What it may notice: an array, or a variable or a function that gives one.' },
  filter: { type: 'function', description: 'Says whether a candidate matters. One that stops mattering is forgotten.' },
  range: { type: 'number', description: 'How far away it notices a candidate.' },
  loseRange: {
    type: 'number',
    description: 'How far it goes on seeing one that it has noticed. By default, the range.',
  },
  angle: { type: 'number', description: 'The whole opening of the cone, in degrees. 360 sees all round.' },
  lineOfSight: {
    type: 'function',
    description: "Whether the view between two points is clear. By default, the agent's.",
  },
  hearing: { type: 'number', description: "Multiplies each noise's radius. 0 is deaf." },
  hears: { type: 'function', description: "Says whether to heed a noise, from the noise's source." },
  memory: { type: 'seconds', description: 'How long it remembers what it no longer senses.' },
  capacity: { type: 'count', description: 'How many candidates it keeps in mind.' },
  target: { description: 'Gets the candidate that it attends to, seen or remembered.' },
  isVisible: { description: 'Gets whether the target is in sight.' },
  lastKnownPosition: { description: 'Gets where the target was last seen or heard.' },
  confidence: { description: 'Gets 1 while the target is sensed, and falls to 0 as the memory fades.' },
  known: { description: 'Gets an array of all the candidates that it has in mind.' },
  noise: { description: 'Gets where the latest noise was, until that fades.' },
} as const satisfies Record<string, ParamOptions>;

/**
 * Looks and listens at an interval while its child runs, and writes what it knows to variables. It keeps its target while
 * that is in sight. Otherwise the target is the nearest candidate in sight, or else the one that it sensed last.
 * Its memories last for the life of the tree, and fade on the tree's clock.
 */
export class Perceive extends Service<Located | EntityId> {
  static override readonly meta: TaskMeta = builtIn({
    type: 'perceive',
    category: 'Perception',
    description: 'Sees, hears and remembers while its child runs, and writes what it knows to variables.',
    helpUrl: 'senses.md#senses',
  });

  override interval = param(0.2, ABOUT.interval);
  candidates = param.required<Candidates>(ABOUT.candidates);
  target = param.output<never>(ABOUT.target);
  isVisible = param.output<boolean>(ABOUT.isVisible);
  lastKnownPosition = param.output<Point | null>(ABOUT.lastKnownPosition);
  confidence = param.output<number>(ABOUT.confidence);
  known = param.output<never[]>(ABOUT.known);
  noise = param.output<Point | null>(ABOUT.noise);
  filter = param<Filter | undefined>(undefined, ABOUT.filter);
  range = param(10, ABOUT.range);
  loseRange = param<number | undefined>(undefined, ABOUT.loseRange);
  angle = param(90, ABOUT.angle);
  lineOfSight = param<LineOfSight | undefined>(undefined, ABOUT.lineOfSight);
  hearing = param(1, ABOUT.hearing);
  hears = param<Filter | undefined>(undefined, ABOUT.hears);
  memory = param(5, ABOUT.memory);
  capacity = param(8, ABOUT.capacity);
  /** The first is that of the target. */
  private memories: Memory[] = [];
  /** The serial of the latest noise that it has dealt with, in earshot or not. */
  private heard = 0;
  /** When it heard the noise that it has written down, or -1. */
  private noiseAt = -1;

  static override validate(options: Options): string | undefined {
    const { candidates, range = 10, loseRange, capacity } = options;
    if (capacity === 0) return '"capacity" must be 1 or more.';
    if (typeof range === 'number' && typeof loseRange === 'number' && loseRange < range) {
      return `"loseRange" must be at least the "range", which is ${range}.`;
    }
    return candidatesProblem(candidates) ?? validateSpatial(options);
  }

  override onService(): void {
    const candidates = listCandidates(this, this.candidates.value);
    const body = bodyOf(this);
    const target = this.memories.at(0);
    this.review(body, candidates);
    const kept = target?.isSeen && target === this.memories.at(0) ? 1 : 0;
    this.look(body, candidates, kept);
    const noise = this.listen(body, candidates);
    if (kept === 0) putBestFirst(this.memories);
    this.memories.length = Math.min(this.memories.length, this.capacity.value);
    this.writeNoise(noise);
    this.writeTarget();
  }

  override onReset(): void {
    this.memories.length = 0;
    this.heard = 0;
    this.noiseAt = -1;
  }

  override onDrawGizmos(draw: GizmoDrawer): void {
    if (this.runId === 0) return;
    const { position, forward } = lastingBodyOf(this);
    for (const range of new Set([this.range.value, this.loseRange.value ?? this.range.value])) {
      const color = range === this.range.value ? 'gold' : 'gray';
      if (forward) draw.cone(position, forward, range, Math.min(this.angle.value, 360), color);
      else draw.circle(position, range, color);
    }
    for (const memory of this.memories) draw.line(position, memory.position, memory.isSeen ? 'tomato' : 'gray');
  }

  /** @internal The world may have given out new ids, and some things may not have come back. */
  [HOLDINGS](holdings: Holdings): void {
    for (const memory of this.memories) if (memory?.position) memory.thing = holdings.entity(memory.thing) ?? null;
  }

  /** @internal A damaged memory is dropped. */
  [ARRIVE](): void {
    this.memories = this.memories.filter(isMemory);
  }

  /** Looks again at what it has in mind, and forgets what is gone, no longer matters or has faded. */
  private review(body: Mover, candidates: readonly unknown[]): void {
    const { memories, time } = this;
    const range = amount('range', this.range.value);
    const loseRange = Math.max(range, this.loseRange.value ?? 0);
    let count = 0;
    for (let index = 0; index < memories.length; index++) {
      const memory = memories[index];
      const place = placeOf(this, 'Each candidate', memory.thing);
      if (!place || !this.passes(this.filter.value, memory.thing)) continue;
      const distance = distanceBetween(body.position, place);
      memory.isSeen =
        distance <= (memory.isSeen ? loseRange : range) + EPSILON &&
        isInCone(body, place, distance, amount('angle', this.angle.value)) &&
        candidates.includes(memory.thing) &&
        isViewClear(this, body, place, this.lineOfSight.value);
      if (memory.isSeen) refresh(memory, place, time, distance);
      else if (hasPassed(time - memory.sensedAt, this.memory.value)) continue;
      memories[count++] = memory;
    }
    memories.length = count;
  }

  /** Looks for candidates that it does not have in mind. The cheap tests come first, and the line of sight last. */
  private look(body: Mover, candidates: readonly unknown[], kept: number): void {
    const { agent, memories } = this;
    const reach = this.range.value + EPSILON;
    const angle = amount('angle', this.angle.value);
    for (let index = 0; index < candidates.length; index++) {
      const thing = candidates[index];
      const place = thing === agent ? undefined : placeOf(this, 'Each candidate', thing);
      if (!place) continue;
      const distance = distanceBetween(body.position, place);
      if (distance > reach || indexOfThing(memories, thing) >= 0 || !isInCone(body, place, distance, angle)) continue;
      const room = roomFor(memories, this.capacity.value, kept, distance);
      if (room < 0 || !this.passes(this.filter.value, thing)) continue;
      if (isViewClear(this, body, place, this.lineOfSight.value)) {
        memories[room] = createMemory(thing, place, this.time, distance, true);
      }
    }
  }

  /** Goes through the noises since its last call, and returns where the latest that it heard was. */
  private listen(body: Mover, candidates: readonly unknown[]): Point | undefined {
    const { manager } = this.tree;
    const noises = noisesOf(manager);
    const count = noises.length;
    const latest = count > 0 ? noises[count - 1].serial : 0;
    // A tree that was restored into another manager may have counted further than this one.
    const fresh = latest < this.heard ? latest : latest - this.heard;
    this.heard = latest;
    const hearing = amount('hearing', this.hearing.value);
    if (fresh === 0 || hearing === 0) return undefined;
    const oldest = clockOf(manager) - NOISE_LASTS - this.deltaTime;
    let heardAt: Point | undefined;
    // The game's functions may report more noises, which moves those in the list. So each is found by its serial.
    for (let back = Math.floor(Math.min(fresh, count)) - 1; back >= 0; back--) {
      const index = latest - back - noises[0].serial;
      if (index < 0) continue;
      const { position, radius, time } = noises[index];
      const distance = distanceBetween(body.position, position);
      if (distance > radius * hearing + EPSILON || time < oldest) continue;
      const source = sourceOf(manager, index);
      if (source === this.agent || !this.passes(this.hears.value, source)) continue;
      heardAt = position;
      if (source !== null && candidates.includes(source)) this.noteSource(source, position, distance);
    }
    return heardAt;
  }

  private noteSource(source: unknown, position: Point, distance: number): void {
    const { memories, time } = this;
    const index = indexOfThing(memories, source);
    if (index >= 0) {
      if (!memories[index].isSeen) refresh(memories[index], position, time, distance);
      return;
    }
    const room = roomFor(memories, this.capacity.value, 0, Infinity);
    if (room >= 0 && placeOf(this, 'Each candidate', source) && this.passes(this.filter.value, source)) {
      memories[room] = createMemory(source, position, time, distance, false);
    }
  }

  private passes(filter: Filter | undefined, thing: unknown): boolean {
    return !filter || Boolean(filter(thing as never, this.agent as never, this.context as never));
  }

  /** It writes only when something changes, so that the tree can clear the variable once it has looked into the noise. */
  private writeNoise(position: Point | undefined): void {
    if (position) {
      this.noiseAt = this.time;
      this.noise.value = madeByLibrary(copyOf(position));
    } else if (this.noiseAt >= 0 && hasPassed(this.time - this.noiseAt, this.memory.value)) {
      this.noiseAt = -1;
      this.noise.value = null;
    }
  }

  /** The target is written last, so that a listener to it finds the other variables up to date. */
  private writeTarget(): void {
    const { memories } = this;
    const memory = memories.length > 0 ? memories[0] : undefined;
    const age = memory ? this.time - memory.sensedAt : 0;
    if (this.taskInfo.spec.options.known && !holdsThings(this.known.value, memories)) {
      this.known.value = memories.map(({ thing }) => thing as never);
    }
    this.confidence.value = !memory ? 0 : age > 0 ? 1 - age / this.memory.value : 1;
    this.lastKnownPosition.value = memory?.position ?? null;
    this.isVisible.value = memory?.isSeen ?? false;
    this.target.value = (memory?.thing ?? null) as never;
    this.context.because(
      !memory
        ? 'it knows of no target'
        : memory.isSeen
          ? 'it sees its target'
          : 'it remembers a target that it cannot see',
    );
  }
}

function holdsThings(list: unknown, memories: readonly Memory[]): boolean {
  if (!Array.isArray(list) || list.length !== memories.length) return false;
  for (let index = 0; index < list.length; index++) if (list[index] !== memories[index].thing) return false;
  return true;
}
