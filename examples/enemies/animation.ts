// A stand-in for a game engine's animation player. Its state is plain data, which the game saves with the rest of its world.

export interface Animation {
  readonly clip: string;
  readonly windUp: number;
  time: number;
}

export type Marker = 'impact' | 'end';

const FOLLOW_THROUGH = 0.25;

/** Plays on, and returns the markers that it passed. */
export function advance(animation: Animation, seconds: number): Marker[] {
  const from = animation.time;
  animation.time += seconds;
  const times = { impact: animation.windUp, end: animation.windUp + FOLLOW_THROUGH };
  const isPassed = (time: number): boolean => (from === 0 || from < time) && time <= animation.time;
  return (['impact', 'end'] as const).filter((marker) => isPassed(times[marker]));
}
