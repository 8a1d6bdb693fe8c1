import { Action } from '../base-tasks/action';
import { Conditional } from '../base-tasks/conditional';
import type { TaskStatus } from '../common/status';
import { param, type Param } from '../definition/param';
import { DIRECT } from '../definition/private-hooks';
import { builtIn, type TaskMeta } from '../definition/task-class';
import type { Context } from '../base-tasks/context';
import { isTrue } from '../engine/answers';
import { Mode } from '../engine/program/node';

/** A function in a tree. */
export type TreeFunction<Agent, Result, World = unknown> = (agent: Agent, context: Context<Agent, World>) => Result;

/** The param that holds the function of a task made from one. */
export function functionParam<Fn>(): Param<Fn, true> {
  return param.required<Fn>({ type: 'function' });
}

// For speed, the engine calls the `run` function of these three itself. The classes describe them to the checks,
// to files and to the editor.

/** Calls a function in each update. It returns a status, or a boolean. */
export class FunctionAction extends Action {
  static override readonly meta: TaskMeta = builtIn('action');
  static override readonly stateless = true;
  static get [DIRECT](): number {
    return Mode.Action;
  }

  run = functionParam<TreeFunction<unknown, TaskStatus | boolean>>();
  declare onUpdate: never;
}

/** Calls a function once, and succeeds. */
export class Do extends Action {
  static override readonly meta: TaskMeta = builtIn('do');
  static override readonly stateless = true;
  static get [DIRECT](): number {
    return Mode.Do;
  }

  run = functionParam<TreeFunction<unknown, unknown>>();
  declare onUpdate: never;
}

/** Succeeds if a function returns anything truthy but `'failure'`. */
export class FunctionConditional extends Conditional {
  static override readonly meta: TaskMeta = builtIn('condition');
  static override readonly stateless = true;
  static get [DIRECT](): number {
    return Mode.Conditional;
  }

  run = functionParam<TreeFunction<unknown, unknown>>();

  /** Only a condition that observes its variables is asked this way. */
  override onUpdate(): boolean {
    return isTrue(this.run.value(this.agent, this.context));
  }
}
