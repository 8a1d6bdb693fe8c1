import { inFlightParam } from '../../../runtime/base-tasks/work';
import type { TaskStatus } from '../../../runtime/common/status';
import { describe, quote } from '../../../runtime/common/text';
import { isThenable } from '../../../runtime/common/thenable';
import { IN_FLIGHT } from '../../../runtime/definition/private-hooks';
import { param } from '../../../runtime/definition/param';
import { callAgent } from './call';
import { ActionNode, metaOf } from './node';

/** The values of mistreevous's `State`, and ours, so that an agent can move over one method at a time. */
const STATUS_OF = new Map<unknown, TaskStatus>([
  ['mistreevous.succeeded', 'success'],
  ['mistreevous.failed', 'failure'],
  ['mistreevous.running', 'running'],
  [undefined, 'running'],
  ['success', 'success'],
  ['failure', 'failure'],
  ['running', 'running'],
]);

/**
 * Calls a method of the agent in every update, until it returns a result. After a promise it makes no more calls,
 * and ends in the first update after that has settled. After a load, `inFlight` decides what becomes of a promise.
 */
export class MdslAction extends ActionNode {
  static readonly meta = metaOf('action', 'Calls a method of the agent until it succeeds or fails.');
  static readonly resumable = false;

  call = param.required<string>({ type: 'string' });
  args = param<readonly unknown[] | undefined>(undefined);
  inFlight = inFlightParam();
  /** A new object for each promise, so that a late one cannot reach a later run. */
  #promised: { outcome?: { value: unknown } | { error: unknown } } | undefined;

  /** @internal */
  get [IN_FLIGHT](): boolean {
    return this.#promised !== undefined;
  }

  /** @internal */
  set [IN_FLIGHT](_: boolean) {
    this.#promised = undefined;
  }

  protected override begin(): void {
    this.#promised = undefined;
  }

  protected override work(): TaskStatus {
    if (this.#promised) return this.#settled();
    const answer = callAgent(this.agent, this.call.value, this.args.value);
    if (!isThenable(answer))
      return STATUS_OF.get(answer) ?? this.#refuse('return a State, a promise or nothing', answer);
    this.#promised = {};
    const promised = this.#promised;
    answer.then(
      (value) => (promised.outcome = { value }),
      (error: unknown) => (promised.outcome = { error }),
    );
    return 'running';
  }

  #settled(): TaskStatus {
    const outcome = this.#promised?.outcome;
    if (!outcome) return 'running';
    if ('error' in outcome) throw outcome.error;
    const status = STATUS_OF.get(outcome.value);
    if (status === 'success' || status === 'failure') return status;
    return this.#refuse('resolve to State.SUCCEEDED or State.FAILED', outcome.value);
  }

  #refuse(rule: string, answer: unknown): never {
    throw new TypeError(`The method ${quote(this.call.value)} must ${rule}, not ${describe(answer)}.`);
  }
}
