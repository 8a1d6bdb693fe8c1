import type { ParamEntry, TaskEntry } from '../files/registry-entries';
import type { Slot } from './check';

const OF_CANDIDATES = ['score', 'filter', 'hears'];

/** Where nothing is known of how an expression is called. */
export const OPEN_SLOT: Slot = { subjects: ['candidate', 'args'] };

/** What a param gives an expression and wants from it. For one inside the param, as in a transition, `field` is its key. */
export function slotOf(task: Pick<TaskEntry, 'type' | 'builtIn'>, param: ParamEntry, field?: string): Slot {
  // The game's own class may call a function in any way.
  if (!task.builtIn)
    return field !== undefined || param.type === 'function' || param.type === 'any' ? OPEN_SLOT : { type: param.type };
  if ((field ?? param.name) === 'where') return { subjects: ['args'] };
  if (field === 'input') return task.type === 'pickBest' ? { subjects: ['candidate'] } : {};
  if (field !== undefined) return {};
  if (param.type !== 'function') return { type: param.type };
  return OF_CANDIDATES.includes(param.name) ? { subjects: ['candidate'] } : {};
}
