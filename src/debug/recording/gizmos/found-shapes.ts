// The shapes that no task draws: the agent itself, and the candidates of a pick.
import type { Context } from '../../../runtime/base-tasks/context';
import { isVariable } from '../../../runtime/blackboard/variable';
import { VETO } from '../../../runtime/catalogue/considerations';
import type { GizmoPoint } from '../../../runtime/common/gizmos';
import { isObject } from '../../../runtime/common/plain-data';
import { contextOf } from '../../../runtime/engine/context';
import type { Node } from '../../../runtime/engine/program/node';
import type { Traces } from '../../../runtime/engine/program/traces';
import type { Runner } from '../../../runtime/engine/state/runner';
import { findForward, findPlace } from '../../../spatial/places';
import { rounded } from '../ranking-tap';
import type { Drawing, Shape, ShapePoint } from './drawing';
import { isSoundPoint, pointOf } from './sketch';

/** How many of a pick's candidates are drawn. */
const MOST_CANDIDATES = 100;

/** What a `pickBest` looked at, and what it chose. */
export interface Choice {
  readonly judged: Traces['candidate'][];
  readonly chosen: unknown;
}

export function agentShapeOf(runner: Runner): Shape | undefined {
  const { agent } = runner;
  if (agent === undefined || agent === null) return undefined;
  const context = contextOf(runner, runner.program.nodes[0]) as unknown as Context;
  const at = attempt(() => findPlace(agent, context));
  const direction = at && attempt(() => findForward(agent, context));
  return at && { kind: 'agent', at, ...(direction && { direction }) };
}

/** The chosen candidate comes first, and then the others from the best down. */
export function drawChoice(runner: Runner, node: Node, { judged, chosen }: Choice): Drawing {
  const context = contextOf(runner, node) as unknown as Context;
  const { store } = node.info.spec.options;
  // A number or a text may be an amount or a name, for which the world would give the place of some entity.
  const hasIds = isVariable(store) && Boolean(store.entity);
  const rank = ([candidate, verdict]: Traces['candidate']): number =>
    candidate === chosen ? Infinity : typeof verdict === 'number' ? verdict : VETO;
  const shapes = judged
    .sort((a, b) => Number(rank(b) > rank(a)) - Number(rank(a) > rank(b)))
    .slice(0, MOST_CANDIDATES)
    .flatMap(([candidate, verdict]): Shape[] => {
      const at = (hasIds || isObject(candidate)) && attempt(() => findPlace(candidate, context));
      const text = typeof verdict === 'string' ? verdict : verdict === VETO ? 'out' : String(rounded(verdict));
      return at ? [{ kind: 'candidate', at, text, ...(candidate === chosen && { isChosen: true }) }] : [];
    });
  const isCut = shapes.length > 0 && judged.length > MOST_CANDIDATES;
  return { shapes, problem: isCut ? `Only the best ${MOST_CANDIDATES} of ${judged.length} are shown.` : undefined };
}

/** Many agents and candidates are nowhere, so failing to find a place is no fault. */
function attempt(find: () => GizmoPoint | null | undefined): ShapePoint | undefined {
  try {
    const point = pointOf(find());
    return isSoundPoint(point) ? point : undefined;
  } catch {
    return undefined;
  }
}
