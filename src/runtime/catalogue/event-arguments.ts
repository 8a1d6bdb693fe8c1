// `where` and `store`, which `hasReceivedEvent`, `waitForEvent` and transitions all have.
import type { Context } from '../base-tasks/context';
import type { Task } from '../base-tasks/task';
import { isKey, type Writable } from '../blackboard/variable';
import { isSameList } from '../common/lists';
import type { Holdings } from '../definition/private-hooks';
import { isTrue } from '../engine/answers';

export type Arguments = readonly unknown[];

/** A test of an event's arguments. */
export type EventTest<Args = Arguments, Agent = unknown, World = unknown> = (
  args: Args,
  agent: Agent,
  context: Context<Agent, World>,
) => unknown;

/** A variable for each argument, or none to skip it. */
export type Store = readonly (Writable<unknown> | null | undefined)[];

export function passes(task: Task, where: EventTest | undefined, args: Arguments): boolean {
  return !where || isTrue(where(args, task.agent, task.context));
}

export function storeArguments(task: Task, store: Store, args: Arguments): void {
  store.forEach((key, index) => key && task.blackboard.set(key, args[index]));
}

export function storeProblem(store: unknown = []): string | undefined {
  return Array.isArray(store) && store.every((key) => isKey(key) || key === null || key === undefined)
    ? undefined
    : '"store" takes a variable or null for each argument.';
}

/** For the `HOLDINGS` hook. Other tasks may have the same array of arguments, so it is not changed in place. */
export function heldArguments(holdings: Holdings, stores: readonly Store[], args: Arguments): Arguments {
  const held = args.map((value, index) => holdings.ofVariable(stores.find((store) => store[index])?.[index], value));
  return isSameList(held, args) ? args : held;
}
