import { FORMER_NAMES } from '../../../persistence/migration/match';
import { formerNames } from '../../../persistence/migration/tuned-names';
import { Action } from '../../../runtime/base-tasks/action';
import { Composite } from '../../../runtime/base-tasks/composite';
import { Conditional } from '../../../runtime/base-tasks/conditional';
import { Decorator } from '../../../runtime/base-tasks/decorator';
import type { Task } from '../../../runtime/base-tasks/task';
import type { TaskStatus } from '../../../runtime/common/status';
import { param } from '../../../runtime/definition/param';
import { builtIn, type Options, type TaskMeta } from '../../../runtime/definition/task-class';
import type { TaskSpec } from '../../../runtime/definition/task-spec';
import { callAgent, NO_ARGUMENTS, type Call } from './call';
import { optionsProblem } from './check-options';
import { GuardPath } from './guard-path';

/** What every mistreevous node adds to a task. A subclass writes `work` in place of `onUpdate`. */
declare abstract class NodeHooks {
  /** Whether mistreevous would call the node running: from the end of its first update. */
  protected isUnderway: boolean;
  /** In the first update, after the guards and callbacks. */
  protected begin(): void;
  protected work(): TaskStatus;
  onUpdate(): TaskStatus;
}

/** That of the node whose `work` is under way. Its children find it here, since it runs them within that call. */
let working: GuardPath | undefined;

/**
 * Adds mistreevous's attributes to a kind of task. Each update asks the guards of all ancestors and then the node's own,
 * calls `entry` (the first time) and `step`, and does the work. `exit` is called when it ends.
 */
function withAttributes<Kind extends Task>(Base: abstract new () => Kind): abstract new () => Kind & NodeHooks {
  abstract class Node extends (Base as abstract new () => Task) {
    while = param<Call | undefined>(undefined, { description: 'Stops the task when this call returns false.' });
    until = param<Call | undefined>(undefined, { description: 'Stops the task when this call returns true.' });
    entry = param<Call | undefined>(undefined, { description: 'Called in the first update.' });
    step = param<Call | undefined>(undefined, { description: 'Called in every update.' });
    exit = param<Call | undefined>(undefined, { description: 'Called when the task ends.' });
    isUnderway = false;
    readonly #guards: GuardPath = new GuardPath(this);

    static validate(options: Options, children: readonly TaskSpec[]): string | undefined {
      return optionsProblem(options, children.length);
    }

    begin(): void {}

    abstract work(): TaskStatus;

    override onUpdate(): TaskStatus {
      const guards = this.#guards;
      const outer = working;
      guards.join(outer);
      // If it was an ancestor's guard, the engine ignores this result.
      if (!guards.passes()) return guards.verdict ?? 'failure';

      if (!this.isUnderway) this.#notify(this.entry.value);
      this.#notify(this.step.value);
      if (!this.isUnderway) this.begin();
      working = guards;
      try {
        const status = this.work();
        if (status === 'running' && !guards.isStopped()) this.isUnderway = true;
        return status;
      } finally {
        working = outer;
      }
    }

    override onEnd(status: TaskStatus): void {
      const exit = this.exit.value;
      const aborted = status === 'inactive' || this.#guards.verdict !== undefined;
      const isCalled = exit && (!aborted || this.#guards.hearsOfAbort());
      this.isUnderway = false;
      this.#guards.verdict = undefined;
      if (!isCalled) return;
      const outcome = { succeeded: !aborted && status === 'success', aborted };
      callAgent(this.agent, exit.call, [outcome, ...(exit.args ?? NO_ARGUMENTS)]);
    }

    #notify(callback: Call | undefined): void {
      if (callback) callAgent(this.agent, callback.call, callback.args);
    }
  }
  return Node as unknown as abstract new () => Kind & NodeHooks;
}

export const ActionNode = withAttributes<Action>(Action);
export const ConditionalNode = withAttributes<Conditional>(Conditional);
export const CompositeNode = withAttributes<Composite>(Composite);
export const DecoratorNode = withAttributes<Decorator>(Decorator);

export function metaOf(node: string, description: string): TaskMeta {
  const meta = { type: `mdsl.${node}`, category: 'MDSL', description, [FORMER_NAMES]: formerNames };
  return builtIn(meta);
}
