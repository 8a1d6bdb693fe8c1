import { Service } from '../runtime/base-tasks/service';
import { candidatesProblem, listCandidates, type Candidates } from '../runtime/catalogue/candidates';
import type { CandidateFunction } from '../runtime/catalogue/considerations';
import type { GizmoDrawer } from '../runtime/common/gizmos';
import { madeByLibrary } from '../runtime/common/makers';
import { hasPassed } from '../runtime/common/time';
import { param, type ParamOptions } from '../runtime/definition/param';
import { ARRIVE, HOLDINGS, type Holdings } from '../runtime/definition/private-hooks';
import { builtIn, type Options, type TaskMeta } from '../runtime/definition/task-class';
import { CROWD } from '../runtime/manager/crowd';
import type { EntityId, Located, Mover, Point } from './agent';
import { bodyOf, isViewClear, lastingBodyOf, type LineOfSight } from './body';
import { amount, isPoint, validateSpatial } from './checks';
import { copyOf, distanceBetween, EPSILON } from './geometry';
import { isListening, RECEIVE, type Noise } from './listeners';
import {
  createMemory,
  indexOfThing,
  isMemory,
  nextOrder,
  putBestFirst,
  refresh,
  roomFor,
  type Memory,
} from './memories';
import { placeOf } from './places';
import { isInCone } from './sight';
import { handOutStored, NOISES } from './stored-noises';
import {
  createWaitingNoise,
  dropFaded,
  isWaitingNoise,
  MOST_WAITING,
  MOST_WAITING_IN_A_PAUSE,
  type WaitingNoise,
} from './waiting-noises';

type Filter = CandidateFunction<never, never, unknown, never>;

/** For more noises than this in one call, a set of the candidates is quicker than searching their list each time. */
const FEW_NOISES = 16;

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
  private waiting: WaitingNoise[] = [];
  /** From an older snapshot: the serial of the latest noise in it that the service had dealt with. */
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

  override onBehaviorStart(): void {
    this.waiting.length = 0;
  }

  /** It has not looked since its last run, so what was in sight then has been fading too. */
  override onStart(): void {
    const { memories, time } = this;
    let count = 0;
    for (const each of memories) if (!hasPassed(time - each.sensedAt, this.memory.value)) memories[count++] = each;
    memories.length = count;
    dropFaded(this.waiting, time - this.deltaTime);
  }

  override onService(): void {
    const candidates = listCandidates(this, this.candidates.value);
    const body = bodyOf(this);
    const target = this.memories.at(0);
    this.review(body, candidates);
    const kept = target?.isSeen && target === this.memories.at(0) ? 1 : 0;
    this.look(body, candidates, kept);
    const noise = this.listen(body, candidates);
    // What it sees, it sees now, and so after every noise.
    const order = nextOrder(this.memories);
    for (const memory of this.memories) if (memory.isSeen) memory.order = order;
    if (kept === 0) putBestFirst(this.memories);
    this.memories.length = Math.min(this.memories.length, this.capacity.value);
    this.writeNoise(noise);
    this.writeTarget();
  }

  override onReset(): void {
    this.memories.length = 0;
    this.waiting.length = 0;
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
    const heard = this.noiseAt >= 0 ? this.noise.value : null;
    if (heard && isPoint(heard)) {
      draw.line(position, heard, 'mediumpurple');
      draw.text(heard, 'noise', 'mediumpurple');
    }
    for (const noise of this.waiting) draw.text(noise.position, 'noise', 'gray');
  }

  /** @internal The world may have given out new ids, and some things may not have come back. */
  [HOLDINGS](holdings: Holdings): void {
    for (const memory of this.memories) if (memory?.position) memory.thing = holdings.entity(memory.thing) ?? null;
    this.dropUnheard();
    for (const noise of this.waiting) if (noise?.position) noise.source = holdings.entity(noise.source) ?? null;
  }

  /** @internal A damaged memory or noise is dropped. A memory from an older snapshot has no order. */
  [ARRIVE](): void {
    this.memories = this.memories.filter(isMemory);
    for (const memory of this.memories) if (!Number.isFinite(memory.order)) memory.order = 0;
    this.waiting = this.waiting.filter(isWaitingNoise);
  }

  /** @internal Keeps a noise that was made in earshot until the next call. */
  [RECEIVE]({ position, source, serial = Infinity }: Noise, memory: number): void {
    if (serial <= this.heard) return;
    this.dropUnheard();
    const { waiting } = this;
    if (waiting.length >= (this.tree.state === 'paused' ? MOST_WAITING_IN_A_PAUSE : MOST_WAITING)) waiting.shift();
    waiting.push(createWaitingNoise(position, source, this.time + memory));
  }

  /** Lets go of the noises that the next start would drop, so that no save asks about their sources. */
  private dropUnheard(): void {
    if (this.waiting.length === 0 || this.runId !== 0) return;
    if (isListening(this)) dropFaded(this.waiting, this.time - this.deltaTime);
    else this.waiting.length = 0;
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
    // It reads by name, so that a game without noises never gets the variable.
    handOutStored(manager[CROWD], manager.globals.get(NOISES.name));
    amount('hearing', this.hearing.value);
    const noises = this.waiting;
    if (noises.length === 0) return undefined;
    // The game's functions may report more noises, which wait for the next call.
    this.waiting = [];
    const lookUp = noises.length > FEW_NOISES ? new Set(candidates) : undefined;
    let heardAt: Point | undefined;
    for (const { position, source } of noises) {
      if (!this.passes(this.hears.value, source)) continue;
      heardAt = position;
      if (source !== null && (lookUp ? lookUp.has(source) : candidates.includes(source))) {
        this.noteSource(source, position, distanceBetween(body.position, position));
      }
    }
    return heardAt;
  }

  private noteSource(source: unknown, position: Point, distance: number): void {
    const { memories, time } = this;
    const order = nextOrder(memories);
    let index = indexOfThing(memories, source);
    if (index >= 0) {
      if (memories[index].isSeen) return;
      refresh(memories[index], position, time, distance);
    } else {
      index = roomFor(memories, this.capacity.value, 0, Infinity);
      if (index < 0 || !placeOf(this, 'Each candidate', source) || !this.passes(this.filter.value, source)) return;
      memories[index] = createMemory(source, position, time, distance, false);
    }
    memories[index].order = order;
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
