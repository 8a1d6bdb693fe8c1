// Finds who may hear a noise. The game can move an agent at any time without telling anyone, so the first noises of a frame
// ask every listener. If more follow, an index of the listeners' places serves the rest of that frame.
import { cached } from '../runtime/common/cached';
import { isActive } from '../runtime/common/status';
import { outermostOf } from '../runtime/engine/embedded-tree';
import { runnerOf } from '../runtime/engine/link';
import type { Program } from '../runtime/engine/program/program';
import type { Runner } from '../runtime/engine/state/runner';
import { instanceOf } from '../runtime/engine/state/task-state';
import type { Crowd } from '../runtime/manager/crowd';
import type { Point } from './agent';
import { Box, type Ear } from './box-tree';
import { copyOf, covered, distanceBetween, EPSILON } from './geometry';
import { agentPlaceOf, type Asker } from './places';

// These are registered symbols, so that the ESM and CommonJS copies agree on them.
export const RECEIVE: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.receiveNoise');
const BURST: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.noiseBurst');

/** How many noises of a frame ask every listener. That many cost about as much as making the index. */
const UNINDEXED_NOISES = 32;
/** The index is searched this many times as far as a noise carries, for listeners that the game has moved since. */
const SLACK = 2;

/** A noise, as it is made. */
export interface Noise {
  readonly position: Point;
  readonly radius: number;
  readonly source: unknown;
  /** Only a noise from an older snapshot has one. */
  readonly serial?: number;
}

/** A task that hears. */
export interface Listener extends Asker {
  readonly hearing: { readonly value: number };
  readonly memory: { readonly value: number };
  readonly deltaTime: number;
  [RECEIVE](noise: Noise, memory: number): void;
}

type NoisyCrowd = Crowd & { [BURST]?: Burst };

/** Gives a noise to each listener that is in earshot now. */
export function spread(crowd: NoisyCrowd, noise: Noise): void {
  for (const listener of (crowd[BURST] ??= new Burst(crowd)).listenersNear(noise)) offer(listener, noise);
}

/** Gives a noise to one listener, if that is in earshot now. */
export function offer(listener: Listener, noise: Noise): void {
  const hearing = numberIn(listener.hearing);
  const place = hearing > 0 && placeOfListener(listener);
  if (!place || distanceBetween(place, noise.position) > covered(noise.radius, hearing) + EPSILON) return;
  if (noise.source !== listener.agent && isListening(listener)) listener[RECEIVE](noise, numberIn(listener.memory));
}

/** Whether the listener's tree is running or paused. */
export function isListening(listener: Listener): boolean {
  const runner = runnerOf(listener);
  return isActive(runner) && isActive(outermostOf(runner));
}

/** For a listener that has just begun to listen, and so may be missing from the index. */
export function noteNewListener(listener: Listener): void {
  (outermostOf(runnerOf(listener)).host as NoisyCrowd)[BURST]?.add(listener);
}

/** Those of the trees from the place `from` in the roster up to, but not including, `to`. */
export function listenersOf(crowd: Crowd, from = 0, to = Infinity): Listener[] {
  const { members } = crowd.scheduler.roster;
  const found: Listener[] = [];
  const collect = (runner: Runner | null): void => {
    if (!runner || !isActive(runner)) return;
    for (const node of listeningNodesOf(runner.program)) found.push(instanceOf(runner, node) as unknown as Listener);
    runner.embedded?.forEach(collect);
  };
  for (let index = from; index < Math.min(to, members.length); index++) collect(members[index]);
  return found;
}

const listeningNodesOf = /* @__PURE__ */ cached((program: Program) =>
  program.instanced.filter(({ info }) => RECEIVE in info.spec.taskClass.prototype),
);

// One listener's fault must not halt whoever made the noise. The next two functions pass over the error. The listener's
// next call, which reads the same values, raises the error in its own tree.

function numberIn(param: { readonly value: number }): number {
  try {
    return param.value || 0;
  } catch {
    return 0;
  }
}

function placeOfListener(listener: Listener): Point | undefined {
  try {
    return agentPlaceOf(listener);
  } catch {
    return undefined;
  }
}

/** The noises of one frame, or of the time between two. It is only a cache, so saves and checkpoints leave it out. */
class Burst {
  private noises = 0;
  private clock = 0;
  private isInFrame = false;
  /** Null until there have been enough noises. */
  private index: Box<Listener> | null = null;
  private readonly ears = new Map<Listener, Ear<Listener>>();
  /** Those that are not in the index: they came later, or were nowhere when it was made. */
  private readonly latecomers = new Set<Listener>();
  /** How many times one of the latecomers has been asked. */
  private lateCost = 0;
  /** The place in the roster of the tree that was ticking at the latest noise. */
  private turn = 0;

  constructor(private readonly crowd: Crowd) {
    crowd.tickListeners.add(() => this.end());
    crowd.rewindListeners.add(() => this.end());
  }

  add(listener: Listener): void {
    if (this.index) this.refresh(listener);
  }

  listenersNear({ position, radius }: Noise): Listener[] {
    const { clock, isInFrame, turn } = this.crowd.scheduler;
    if (clock !== this.clock || isInFrame !== this.isInFrame) this.end();
    this.clock = clock;
    this.isInFrame = isInFrame;
    if (++this.noises <= UNINDEXED_NOISES) return listenersOf(this.crowd);

    // Asking the latecomers one by one has come to cost as much as a new index.
    const isWorn = (this.lateCost += this.latecomers.size) > UNINDEXED_NOISES * this.ears.size;
    if (!this.index || isWorn || turn < this.turn) this.makeIndex();
    // The trees that have ticked since the latest noise may have moved their agents.
    else if (isInFrame)
      for (const each of listenersOf(this.crowd, Math.max(0, this.turn), turn + 1)) this.refresh(each);
    this.turn = turn;
    const found = Array.from(this.latecomers);
    this.index!.collect(position, radius * SLACK, found);
    return found;
  }

  private end(): void {
    this.noises = 0;
    if (this.index) this.dropIndex();
  }

  private dropIndex(): void {
    this.index = null;
    this.lateCost = 0;
    this.ears.clear();
    this.latecomers.clear();
  }

  private makeIndex(): void {
    this.dropIndex();
    for (const owner of listenersOf(this.crowd)) {
      const place = placeOfListener(owner);
      if (place) this.ears.set(owner, { owner, position: copyOf(place), hearing: numberIn(owner.hearing), box: null });
    }
    this.index = new Box(Array.from(this.ears.values()));
  }

  private refresh(listener: Listener): void {
    const ear = this.ears.get(listener);
    if (!ear) return void this.latecomers.add(listener);
    ear.hearing = numberIn(listener.hearing);
    ear.position = copyOf(placeOfListener(listener) ?? ear.position);
    ear.box!.follow(ear);
  }
}
