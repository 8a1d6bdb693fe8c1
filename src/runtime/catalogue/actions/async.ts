import { LatentAction, type Finish } from '../../base-tasks/latent-action';
import type { TaskStatus } from '../../common/status';
import { builtIn, type TaskMeta } from '../../definition/task-class';
import { nodeOf, runnerOf } from '../../engine/link';
import { Status } from '../../engine/program/status';
import { standInFor } from '../../engine/stand-ins';
import type { Context } from '../../base-tasks/context';
import { functionParam } from '../function-leaves';

/** `AbortSignal`, if the project has DOM or Node types. A project with neither still compiles. */
type PlatformAbortSignal = typeof globalThis extends { AbortSignal: { prototype: infer Signal } }
  ? Signal
  : { readonly aborted: boolean };

/** The function of an `async` task. The signal fires if the task is aborted. */
export type AsyncFunction<Agent, World = unknown> = (
  agent: Agent,
  context: Context<Agent, World>,
  signal: PlatformAbortSignal,
) => unknown;

/**
 * Calls a function once per run, and sleeps until its promise settles. It fails on `false` or `'failure'`, and succeeds
 * on any other value. A rejection counts as a throw. Whatever comes after an abort is ignored.
 */
export class Async extends LatentAction {
  static override readonly meta: TaskMeta = builtIn('async');

  run = functionParam<AsyncFunction<unknown>>();
  #controller: AbortController | undefined;

  override onExecute(finish: Finish, fail: (error: unknown) => void): void {
    this.#controller = new AbortController();
    const work = this.run.value(this.agent, this.context, this.#controller.signal);
    Promise.resolve(work).then((value) => finish(value !== false && value !== 'failure'), fail);
  }

  override onEnd(status: TaskStatus): void {
    // A debugger that forces a result ends the task while its work goes on.
    if (status === 'inactive' || standInFor(runnerOf(this), nodeOf(this)) !== Status.None) this.#controller?.abort();
    this.#controller = undefined;
  }
}
