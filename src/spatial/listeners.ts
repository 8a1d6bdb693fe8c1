// Finds who hears a noise. The game can move an agent at any time without telling anyone, so each noise asks every listener.
import { cached } from '../runtime/common/cached';
import { isActive } from '../runtime/common/status';
import { outermostOf } from '../runtime/engine/embedded-tree';
import { runnerOf } from '../runtime/engine/link';
import type { Node } from '../runtime/engine/program/node';
import type { Program } from '../runtime/engine/program/program';
import type { Runner } from '../runtime/engine/state/runner';
import { instanceOf } from '../runtime/engine/state/task-state';
import type { Point } from './agent';
import { covered, distanceBetween, EPSILON } from './geometry';
import { agentPlaceOf, type Asker } from './places';

// A registered symbol, so that the ESM and CommonJS copies agree on it.
export const RECEIVE: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.receiveNoise');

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

/** Visits the listeners of the trees that are running or paused, and those of their dynamic subtrees. */
export function forEachListener(runners: readonly (Runner | null)[], visit: (listener: Listener) => void): void {
  let program: Program | undefined;
  let nodes: readonly Node[] = [];
  for (const runner of runners) {
    if (!runner || !isActive(runner)) continue;
    // Neighbors mostly have one program, and a look-up for each would be a large part of a noise's cost.
    if (runner.program !== program) nodes = listeningNodesOf((program = runner.program));
    for (const node of nodes) visit(instanceOf(runner, node) as unknown as Listener);
    if (runner.embedded) forEachListener(Array.from(runner.embedded.values()), visit);
  }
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
