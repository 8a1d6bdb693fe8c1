import { decorate } from '../../inspector/decorate';
import type { Decoration } from '../../ui/graph/decoration';
import type { DocumentTask } from '../document/tree-document';
import type { LiveFile, Scene } from './live-file';

/** For each of the canvas's tasks, how it stands in the chosen agent, and whether it differs from that agent's. */
export function liveDecorations(live: LiveFile, scene: Scene, tasks: readonly DocumentTask[]): Decoration[] {
  const { view, moment } = live;
  if (!view) return [];
  const { transport } = live.game;
  const hasBreakpoint = (id: string): boolean =>
    (['start', 'abort'] as const).some((trigger) => transport?.hasBreakpoint(view.name, id, trigger));
  const inGame = new Map(decorate(view, moment, hasBreakpoint).map((one, index) => [view.tasks[index].id, one]));
  const places = new Map(tasks.map(({ key }, place) => [scene.running.get(key)?.key, place]));
  return tasks.map(({ key }): Decoration => {
    const id = scene.running.get(key)?.key;
    if (id === undefined) return { difference: 'new' };
    const { taken, takenFrom, ...standing } = inGame.get(id) ?? {};
    // An edited machine may have another transition at that place.
    if (scene.differences.has(key)) return { ...standing, difference: 'changed' };
    const from = takenFrom === undefined ? undefined : view.tasks[takenFrom];
    return { ...standing, taken, takenFrom: from && places.get(from.id) };
  });
}
