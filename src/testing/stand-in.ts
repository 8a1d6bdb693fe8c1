// Makes the task that runs a script in place of another. It keeps what decides whether its branch is taken.
import { Conditional, type AbortsOn } from '../runtime/base-tasks/conditional';
import type { Task } from '../runtime/base-tasks/task';
import { FunctionService } from '../runtime/catalogue/decorators/function-service';
import { FunctionAction, FunctionConditional } from '../runtime/catalogue/function-leaves';
import type { TaskInfo } from '../runtime/definition/flatten';
import { builtInTypeOf, factsOf } from '../runtime/definition/task-class';
import { isNegated, isTimedGate, type TaskSpec } from '../runtime/definition/task-spec';
import { isTrue } from '../runtime/engine/answers';
import { nodeOf, runnerOf } from '../runtime/engine/link';
import { trace } from '../runtime/engine/trace';
import { mutedClass } from './muted-class';
import { play, type ChildScript } from './script';

export interface StandIn {
  readonly spec: Omit<TaskSpec, 'children'>;
  /** What becomes of the tasks below it. Dormant ones never run, and are only there to be asked for a score. */
  readonly children: 'kept' | 'dormant' | 'dropped';
}

/** A conditional, a guard and a service stay what they are, so that aborts and their children still work. Anything else acts as an action. */
export function standInFor<Agent>(task: TaskInfo, script: ChildScript<Agent>): StandIn {
  const { spec, name, enabled } = task;
  const { kind, taskClass } = spec;
  const { overrides, params, fields } = factsOf(taskClass);
  const type = builtInTypeOf(taskClass);
  const run = play(script);
  const { id, comment, instant, priority, abort } = spec.options;
  const common = { name, id, comment, instant, priority, disabled: !enabled || undefined };
  const isScored = mayBeScored(task);

  function answer(this: Task<Agent>): unknown {
    return run(this.agent, this.context);
  }

  if (kind === 'conditional' || kind === 'guard') {
    const children = kind === 'guard' ? 'kept' : 'dropped';
    const options = kind === 'guard' ? { ...common, abort, negate: isNegated(spec) || undefined } : common;
    const hasOwnRule = fields.abortsOn !== 'change' || type === 'blackboardGuard';
    if (!hasOwnRule && !(isScored && hasScoreHook(task))) {
      return { spec: { kind, taskClass: FunctionConditional, options: { ...options, run } }, children };
    }
    const onUpdate = function (this: Task<Agent>): boolean {
      // It works out its abort rule as it tests its variable, and changes nothing else.
      if (type === 'blackboardGuard') (taskClass.prototype as Task).onUpdate.call(this);
      return isTrue(answer.call(this));
    };
    if (!isTimedGate(taskClass)) return { spec: { ...spec, taskClass: mutedClass(taskClass, { onUpdate }) }, children };
    class Gate extends Conditional<Agent> {
      static override readonly meta = { type: factsOf(taskClass).label };
      override abortsOn = fields.abortsOn as AbortsOn;
      onUpdate = onUpdate;
    }
    return { spec: { kind, taskClass: Gate, options }, children };
  }

  // A status is no score, so a utility that is given one is replaced as a whole.
  if (kind === 'decorator' && type && params.has('run') && (type !== 'utility' || typeof script === 'function')) {
    return { spec: { ...spec, options: { ...spec.options, run } }, children: 'kept' };
  }
  if (overrides.onService) {
    if (isScored && hasScoreHook(task)) {
      return { spec: { ...spec, taskClass: mutedClass(taskClass, { onService: answer }) }, children: 'kept' };
    }
    const { interval = params.get('interval')?.value, deviation = params.get('deviation')?.value } = spec.options;
    const options = { ...common, run, interval, deviation };
    return { spec: { kind, taskClass: FunctionService, options }, children: 'kept' };
  }
  if (isScored && (hasScoreHook(task) || takesScoreFromBelow(task))) {
    const onUpdate = function (this: Task<Agent>): unknown {
      // The engine traces the updates of leaves only, and this stands for one.
      if (kind !== 'action') trace(runnerOf(this), 'update', nodeOf(this));
      return answer.call(this);
    };
    return { spec: { ...spec, taskClass: mutedClass(taskClass, { onUpdate }) }, children: 'dormant' };
  }
  return { spec: { kind: 'action', taskClass: FunctionAction, options: { ...common, run } }, children: 'dropped' };
}

/** Whether a parent may ask for its score. The question passes down through decorators, and any class of the user's may put it. */
function mayBeScored({ parent }: TaskInfo): boolean {
  if (!parent) return false;
  const type = builtInTypeOf(parent.spec.taskClass);
  if (type === undefined || type === 'utilitySelector' || type === 'prioritySelector') return true;
  return parent.kind !== 'composite' && mayBeScored(parent);
}

function hasScoreHook({ spec }: TaskInfo): boolean {
  const { getUtility, getPriority } = factsOf(spec.taskClass).overrides;
  return getUtility || getPriority;
}

/** A decorator that has no score of its own stands for its child. */
function takesScoreFromBelow({ kind, children }: TaskInfo): boolean {
  const hasScore = (child: TaskInfo): boolean =>
    child.spec.options.priority !== undefined || hasScoreHook(child) || takesScoreFromBelow(child);
  return kind !== 'composite' && children.some(hasScore);
}
