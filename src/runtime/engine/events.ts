import { getOrMake } from '../common/cached';
import { Listeners, requireListener } from '../common/listeners';
import { isActive } from '../common/status';
import { perform } from './commands';
import { fail } from './failure';
import { extrasOf, type Runner } from './state/runner';
import { trace } from './trace';
import { callAll } from './tree-life-cycle';

export function listen(runner: Runner, name: string, listener: (...args: unknown[]) => void): () => void {
  requireListener(listener);
  const byName = (extrasOf(runner).listeners ??= new Map());
  return getOrMake(byName, name, () => new Listeners<readonly unknown[]>()).subscribe((args: readonly unknown[]) => {
    try {
      if (runner.state !== 'destroyed') listener(...args);
    } catch (error) {
      if (runner.state === 'destroyed') throw error;
      // A listener's error halts the tree that it listens to, and not the one that sent the event.
      perform(runner, () => fail(runner, error, false, null));
    }
  });
}

/** Tasks hear of an event first, so that a listener finds their latches set. */
export function send(runner: Runner, name: string, args: readonly unknown[]): void {
  if (runner.tracers !== null && !runner.host.outer) trace(runner, 'event', null, { name, args });
  if (runner.program.overrides.onEvent && isActive(runner)) {
    perform(runner, () => callAll(runner, 'onEvent', name, args));
  }
  runner.extras?.listeners?.get(name)?.call(args);
}
