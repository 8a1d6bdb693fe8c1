import { useLayoutEffect, useState } from 'preact/hooks';
import type { Recording } from '../../debug/recording/recording';
import type { Transport } from './live/transport';

export interface Playhead {
  /** The tick that is shown, or undefined for now. */
  readonly past: number | undefined;
  readonly tick: number;
  /** Pauses a live game, whose history would otherwise move on under the playhead. */
  seek(tick: number): void;
  /** Leaves the past. It does not resume a game. */
  toLatest(): void;
  back(): void;
  /** Through the history, and at its end, into the game's next tick. */
  forward(): void;
  togglePause(): void;
}

export function usePlayhead(recording: Recording | undefined, transport: Transport | undefined): Playhead {
  const [wanted, setWanted] = useState<number | undefined>(undefined);
  const { firstTick = 0, lastTick = 0 } = recording ?? {};
  const isRunning = transport?.isPaused === false;
  useLayoutEffect(() => {
    if (isRunning) setWanted(undefined);
  }, [isRunning, wanted]);
  // A past tick of one recording means nothing in the next.
  useLayoutEffect(() => setWanted(undefined), [recording]);
  const past = isRunning || wanted === undefined || wanted >= lastTick ? undefined : Math.max(wanted, firstTick);
  const tick = past ?? lastTick;
  const seek = (to: number): void => {
    transport?.pause();
    setWanted(to < lastTick ? Math.max(to, firstTick) : undefined);
  };
  return {
    past,
    tick,
    seek,
    toLatest: () => setWanted(undefined),
    back: () => seek(tick - 1),
    forward: () => (past === undefined ? transport?.step() : seek(past + 1)),
    togglePause: () => (transport?.isPaused ? transport.resume() : transport?.pause()),
  };
}
