// What `manager.run` does with the tree that it has spawned.
import type { AnyKeys } from '../blackboard/keys';
import { isActive, type TaskResult } from '../common/status';
import { command } from '../engine/commands';
import { extrasOf } from '../engine/state/runner';
import { destroy } from '../engine/tree-life-cycle';
import type { ManagedRunner } from './crowd';
import type { SpawnOptions } from './spawn';

/** The third argument of `run`: that of `spawn`, for a tree that starts at once and runs once. */
export interface RunOptions<Keys = AnyKeys> extends Omit<
  SpawnOptions<Keys>,
  'startWhenEnabled' | 'restartWhenComplete'
> {
  /** An `AbortSignal`. When it fires, the tree is destroyed, and the promise rejects with the signal's reason. */
  signal?:
    | {
        readonly aborted: boolean;
        readonly reason: unknown;
        throwIfAborted(): void;
        addEventListener(type: 'abort', listener: () => void): void;
        removeEventListener(type: 'abort', listener: () => void): void;
      }
    | undefined;
}

/** Starts an idle tree, destroys it once it is neither running nor paused, and then settles. */
export function runToEnd(
  runner: ManagedRunner,
  signal: RunOptions['signal'],
  resolve: (result: TaskResult | 'inactive') => void,
  reject: (reason: unknown) => void,
): void {
  const extras = extrasOf(runner);
  let result: TaskResult | 'inactive' = 'inactive';
  const cancel = (): void => runner.tree.destroy();
  // It stays with the tree, so that one which a rewind brings back ends as it did the first time.
  const follow = (extras.stateChanged = (): void => {
    // An error cancels every command but this one.
    if (runner.state === 'error') cancel();
    else if (runner.state !== 'destroyed') {
      // The state is read once the tree is at rest, since a restart passes through 'idle'.
      command(runner, () => {
        if (isActive(runner)) return;
        result = runner.tree.status as typeof result;
        destroy(runner);
      });
    } else {
      stopFollowingRewinds();
      signal?.removeEventListener('abort', cancel);
      extras.settled ??= runner.error ?? result;
      if (runner.error || signal?.aborted) reject(runner.error ?? signal!.reason);
      else resolve(result);
    }
  });
  const stopFollowingRewinds = runner.host.rewindListeners.add(() => isActive(runner) || follow());
  signal?.addEventListener('abort', cancel);
  runner.tree.start();
}
