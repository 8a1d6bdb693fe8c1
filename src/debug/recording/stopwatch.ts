import type { Traces } from '../../runtime/engine/program/traces';

/** These come in the middle of a task's code, which goes on after them. */
const INTERRUPTIONS = new Set<keyof Traces>([
  'event',
  'error',
  'state',
  'forcings',
  'standIn',
  'reason',
  'parts',
  'score',
  'consideration',
  'candidate',
  'pick',
]);

/** Charges the time between two traces to the task whose code ran in it. */
export class Stopwatch {
  private startedAt = 0;
  private task: string | undefined = undefined;
  private costs: Map<string, number> | null = null;
  /** Time before an interruption that no task has been charged for. It is a watch's if a check comes next. */
  private unclaimed = 0;

  constructor(private readonly clock: () => number) {}

  stop(costs: Map<string, number>, type: keyof Traces, id: string | undefined, detail: unknown): void {
    // A check and a score are traced after the task has answered, and everything else before its hook is called.
    const hasAnswered = type === 'check' || type === 'score';
    const task = hasAnswered ? id : this.task;
    const account = hasAnswered ? costs : this.costs;
    if (task !== undefined && account) {
      account.set(task, (account.get(task) ?? 0) + this.clock() - this.startedAt + this.unclaimed);
    }
    this.unclaimed =
      task === undefined && (type === 'reason' || type === 'parts')
        ? this.unclaimed + this.clock() - this.startedAt
        : 0;
    if (INTERRUPTIONS.has(type)) return;
    const callsHook = type === 'start' || type === 'update' || type === 'end' || (type === 'abort' && detail !== null);
    this.task = callsHook ? id : undefined;
    this.costs = costs;
  }

  start(): void {
    this.startedAt = this.clock();
  }
}
