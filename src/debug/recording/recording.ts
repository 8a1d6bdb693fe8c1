import { unproxied } from '../../runtime/common/brand';
import { describe, quote } from '../../runtime/common/text';
import { TOLERANCE } from '../../runtime/common/time';
import { RUNNER, type BaseTree } from '../../runtime/manager/base-tree';
import type { Moment } from './moment';
import { Queue } from './queue';
import type { RecordedTree } from './recorded-tree';

/** A tree of the running game, or one of `recording.trees`. */
export type TreeOfRecording = BaseTree | RecordedTree;

/** Which moment of a recording to look at. */
export interface PastTickOptions {
  /** The end of this tick, from `firstTick` to `lastTick`. The default is now. */
  tick?: number;
}

/** A history of trees: that of a live `Recorder`, or one that `loadRecording` has read. */
export class Recording {
  /** @internal */
  readonly recorded = new Set<RecordedTree>();
  /** @internal The manager's clock at the end of each tick, from `firstTick` to `lastTick`. */
  readonly clocks = new Queue<number>();
  /** @internal */
  readonly byTree = new WeakMap<object, RecordedTree>();
  /** @internal */
  first = 0;
  /** @internal The tree that the inspector showed when it saved the recording, on which the viewer opens. */
  selected: RecordedTree | undefined = undefined;

  /** @internal */
  constructor() {
    unproxied(this);
  }

  get trees(): RecordedTree[] {
    return Array.from(this.recorded);
  }

  /** The earliest tick that can be looked at. Tick 0 is the start of the recording. */
  get firstTick(): number {
    return this.first;
  }

  /** The latest tick that has ended. */
  get lastTick(): number {
    return this.first + this.clocks.length - 1;
  }

  /** What has been recorded of a tree. Throws if nothing has. */
  of(tree: TreeOfRecording): RecordedTree {
    const recorded = this.byTree.get(tree) ?? (tree as RecordedTree);
    if (this.recorded.has(recorded)) return recorded;
    if (!(tree as BaseTree | undefined)?.[RUNNER]) {
      throw new TypeError(`Expected a BaseTree, or one of this recording's trees, not ${describe(tree)}.`);
    }
    throw new RangeError(`The tree ${quote(tree.name)} is not in this recording. Record it with recorder.add(tree).`);
  }

  /** @internal The tree as it stood, with its clock brought up to the tick (time that it is owed counts) and the shared variables added. */
  momentOf(tree: TreeOfRecording, tick?: number): Moment {
    const { history, shared } = this.of(tree);
    const { firstTick, lastTick } = this;
    if (tick !== undefined && !(Number.isInteger(tick) && tick >= firstTick && tick <= lastTick)) {
      throw new RangeError(`The recording holds the ticks ${firstTick} to ${lastTick}, and not ${describe(tick)}.`);
    }
    const moment = history.at(tick ?? Infinity);
    // After a load or a rewind, the clock of the latest tick belongs to a run that was given up.
    const isClockStale = tick === undefined && history.hasSyncAfter(lastTick);
    if (moment.isFollowed && moment.state === 'running' && !isClockStale) {
      moment.time = Math.max(moment.time, this.clocks.at((tick ?? lastTick) - firstTick) - moment.lag);
    }
    markOldValues(moment, moment.time);
    for (const history of shared) {
      const board = history.at(tick ?? Infinity);
      markOldValues(board, this.clocks.at((tick ?? lastTick) - firstTick));
      for (const [name, value] of board.variables) if (!moment.variables.has(name)) moment.variables.set(name, value);
    }
    return moment;
  }
}

/** An object may have changed since the recorder read it, so its text says when that was. */
function markOldValues({ variables, readAt }: Moment, now: number): void {
  readAt.forEach((time, name) => {
    if (Math.abs(now - time) > TOLERANCE) variables.set(name, `(as of ${time.toFixed(2)} s) ${variables.get(name)}`);
  });
}

export function requireRecording(where: string, recording: unknown): void {
  if (typeof (recording as Partial<Recording> | null | undefined)?.momentOf === 'function') return;
  throw new TypeError(`${where} takes what record() or loadRecording() returned, not ${describe(recording)}.`);
}
