// Keeps an error of work that the tasks module started, and that nothing awaits, from ending Vite's process.
import { AsyncLocalStorage } from 'node:async_hooks';

type Report = (error: unknown) => void;

let reports: AsyncLocalStorage<Report> | undefined;

/** Runs `work`. What it leaves unhandled, then or later, goes to `report` and not to the process. */
export function catchStrayErrors<Result>(report: Report, work: () => Result): Result {
  return (reports ??= intercept()).run(report, work);
}

/**
 * A listener would not do. It would make every other stray error harmless too, and could not keep these from the
 * listeners that end the process, as Vitest's does.
 */
function intercept(): AsyncLocalStorage<Report> {
  const storage = new AsyncLocalStorage<Report>();
  const emit = process.emit as (...args: unknown[]) => boolean;
  process.emit = function (this: unknown, ...args: unknown[]): boolean {
    const report = (args[0] === 'unhandledRejection' || args[0] === 'uncaughtException') && storage.getStore();
    if (!report) return emit.apply(this, args);
    report(args[1]);
    return true;
  } as typeof process.emit;
  return storage;
}
