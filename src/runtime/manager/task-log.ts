import { printable } from '../common/text';
import type { Node } from '../engine/program/node';
import { STATUS_NAMES } from '../engine/program/status';
import type { Runner, Tracer } from '../engine/state/runner';
import { setTracers } from '../engine/state/tree-flags';

interface Printer {
  logger(line: string): void;
  throwLater(error: unknown): void;
}

/** Gives a tree its manager's `log`, if its settings ask for that and it has none yet. */
export function logIfAsked(runner: Runner, log: Tracer): void {
  if (runner.settings.logTaskChanges && !runner.tracers?.includes(log))
    setTracers(runner, [...(runner.tracers ?? []), log]);
}

/** The tracer behind `logTaskChanges`. A line reads `[1.50 s] #0 Sentry > Fight > Chase: start`. */
export function taskLog(printer: Printer): Tracer {
  return (runner, type, node, detail) => {
    if (!runner.settings.logTaskChanges || !node || (type !== 'start' && type !== 'end' && type !== 'abort')) return;
    const result = type === 'end' ? ` (${STATUS_NAMES[detail as number]})` : '';
    const cause = type === 'abort' && detail ? ` (by ${printable((detail as Node).info.name)})` : '';
    try {
      printer.logger(`[${runner.now.toFixed(2)} s] #${runner.serial} ${node.info.path}: ${type}${result}${cause}`);
    } catch (error) {
      // A tracer must not throw into the middle of a start or an abort.
      printer.throwLater(error);
    }
  };
}
