import { quote } from '../../runtime/common/text';
import type { ParamEntry, TaskEntry } from '../files/registry-entries';
import type { Slot } from './check';

const OF_CANDIDATES = ['score', 'filter', 'hears'];
/** The params of built-ins whose lists may hold variables, and so expressions. */
const READ_INSIDE = ['transitions', 'considerations', 'weights', 'args'];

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

/** Says why a param takes no expression, if it takes none. `isInside` is true for one in a list or an object. */
export function refusalOf(task: Pick<TaskEntry, 'builtIn'>, param: ParamEntry, isInside: boolean): string | undefined {
  const name = quote(param.name);
  if (param.use === 'task') return `${name} takes a task's id, not an expression.`;
  if (param.use !== 'input') return `${name} is written to, so it takes a variable, not an expression.`;
  if (isInside && task.builtIn && !READ_INSIDE.includes(param.name))
    return `An expression must be the whole of ${name}.`;
  return undefined;
}
