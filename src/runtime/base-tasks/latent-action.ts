import type { TaskStatus, TaskResult } from '../common/status';
import { Action } from './action';
import type { Context } from './context';
import { inFlightParam, WorkContext } from './work';

/** Reports the result of latent work: success by default. A call that comes after its run has ended is ignored. */
export type Finish = (result?: TaskResult | boolean) => void;

/**
 * An action for work that reports back by callback. It sleeps until then, and ends in its next update.
 * Cancel the work in `onAbort`. Work in flight cannot be saved: after a load, `inFlight` decides whether `onExecute` is called again.
 */
export abstract class LatentAction<Agent = unknown, World = unknown> extends Action<Agent, World> {
  static override readonly resumable: boolean = false;

  /** A subclass can make the choice for all its uses: `override inFlight = param<InFlight>('restart')`. */
  inFlight = inFlightParam();
  #work: WorkContext | undefined;
  #isExecuting = false;
  #outcome: { result: TaskResult | boolean } | { error: unknown } | undefined;

  /** Starts the work, once per run. Later, call `finish`, or call `fail` with an error, which counts as thrown. */
  abstract onExecute(finish: Finish, fail: (error: unknown) => void): void;

  /** Inside `onExecute`, this is the context of that run, which writes nothing once the run has been aborted or rewound. */
  override get context(): Context<Agent, World> {
    return this.#isExecuting ? (this.#work as unknown as Context<Agent, World>) : super.context;
  }

  override onUpdate(): TaskStatus | boolean {
    if (!this.#work?.isCurrent) this.#execute();
    const outcome = this.#outcome;
    if (outcome && 'error' in outcome) throw outcome.error;
    if (outcome) {
      this.#work!.finish();
      return outcome.result;
    }
    this.sleep();
    return 'running';
  }

  #execute(): void {
    const work = (this.#work = new WorkContext(this));
    this.#outcome = undefined;
    const settle = (outcome: { result: TaskResult | boolean } | { error: unknown }): void => {
      if (!work.isCurrent || this.#outcome) return;
      this.#outcome = outcome;
      this.wake();
    };
    this.#isExecuting = true;
    try {
      this.onExecute(
        (result = 'success') => settle({ result }),
        (error) => settle({ error }),
      );
    } finally {
      this.#isExecuting = false;
    }
  }
}
