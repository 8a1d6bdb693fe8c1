import { Action } from '../../base-tasks/action';
import type { Context } from '../../base-tasks/context';
import { inFlightParam, WorkContext } from '../../base-tasks/work';
import type { TaskStatus, TaskResult } from '../../common/status';
import { describe } from '../../common/text';
import { builtIn, type TaskMeta } from '../../definition/task-class';
import { functionParam, type TreeFunction } from '../function-leaves';

type Steps = Generator<number | 'running' | undefined | void, TaskResult | boolean | void, undefined>;

/** The generator function of a `coroutine` task. */
export type CoroutineFunction<Agent, World = unknown> = TreeFunction<Agent, Steps, World>;

/**
 * Takes one step of a generator in each update. `yield` waits for the next tick, and `yield seconds` sleeps.
 * It ends with the status that the generator returns, or with success. An abort closes the generator, so `finally` runs.
 */
export class Coroutine extends Action {
  static override readonly meta: TaskMeta = builtIn('coroutine');
  static override readonly resumable = false;

  run = functionParam<CoroutineFunction<unknown>>();
  inFlight = inFlightParam();
  #steps: Steps | undefined;
  #work: WorkContext | undefined;

  // A rewind ends a run without `onEnd`, which leaves its generator here.
  override onStart(): void {
    this.#steps = undefined;
  }

  override onUpdate(): TaskStatus | boolean {
    if (!this.#steps) {
      this.#work = new WorkContext(this);
      const steps = this.run.value(this.agent, this.#work as unknown as Context);
      if (!steps?.next || !steps[Symbol.iterator])
        throw new TypeError('A coroutine needs a generator: function* (agent) { … }.');
      this.#steps = steps;
    }
    const { done, value } = this.#steps.next();
    if (done) {
      this.#work!.finish();
      return value ?? 'success';
    }
    if (typeof value === 'number') this.sleep(value);
    else if (value !== undefined && value !== 'running') {
      throw new TypeError(`It yielded ${describe(value)}. Yield seconds or nothing.`);
    }
    return 'running';
  }

  override onEnd(): void {
    const steps = this.#steps;
    this.#steps = undefined;
    // A `finally` block that yields cannot wait, but the blocks around it must still run.
    for (let tries = 0; tries < 100 && steps?.return?.().done === false; tries++);
  }
}
