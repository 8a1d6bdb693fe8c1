import { fail } from './failure';
import { isLoopCutShort } from './life-cycle';
import { childAt } from './loops/steering';
import type { Node } from './program/node';
import type { Runner } from './state/runner';
import { makeCurrent } from './state/task-state';
import { trace } from './trace';

/** A child's priority or utility. */
export function scoreOf(runner: Runner, parent: Node, index: number, kind: 'priority' | 'utility'): number {
  let score = 0;
  try {
    if (!isLoopCutShort(runner, parent)) score = readScore(runner, parent, index, kind);
  } catch (error) {
    // The catcher may be below the parent, which then has to go on with its other children.
    fail(runner, error, true);
  }
  runner.current = parent.index;
  // The test is written out for speed: a fraction that is passed to a call is boxed on the heap.
  if (runner.tracers !== null) trace(runner, 'score', parent.children[index], score);
  return score;
}

/** A decorator that has no score of its own stands for its child. */
function readScore(runner: Runner, parent: Node, index: number, kind: 'priority' | 'utility'): number {
  for (let node = childAt(parent, index); ; node = node.children[0]) {
    const { spec } = node.info;
    if (kind === 'priority' && spec.options.priority !== undefined) return spec.options.priority;
    if (kind === 'priority' ? node.overrides.getPriority : node.overrides.getUtility) {
      const task = makeCurrent(runner, node);
      const score = kind === 'priority' ? task.getPriority() : task.getUtility();
      if (typeof score !== 'number' || Number.isNaN(score)) throw new TypeError('Its score must be a number.');
      return score;
    }
    if (spec.kind === 'composite' || node.children.length === 0) return 0;
  }
}
