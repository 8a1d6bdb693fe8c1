import type { LiveFile, Place } from './live-file';

export const LIVE_KEYS = { pause: 'F8', breakpoint: 'F9', step: 'F10' };

/** By key, what the keys do to the game. `selected` is the key of the canvas's selected task. */
export function liveActions(live: LiveFile | undefined, place: Place, selected = ''): Record<string, () => void> {
  const transport = live?.game.transport;
  if (!transport) return {};
  return {
    [LIVE_KEYS.pause]: () => (transport.isPaused ? transport.resume() : transport.pause()),
    [LIVE_KEYS.step]: () => transport.step(),
    [LIVE_KEYS.breakpoint]: () => {
      const task = live.sceneAt(place)?.running.get(selected);
      if (task) transport.toggleBreakpoint(live.view!.name, task.key, 'start');
    },
  };
}
