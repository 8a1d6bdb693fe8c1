import { extrasOf, type Runner } from './state/runner';
import { keepAwake, setSlowAbort } from './state/tree-flags';

/** Keeps the tree from starting actions until the returned function is called, or the tree stops. */
export function deferAbort(runner: Runner, path: string): () => void {
  if (runner.host.outer) return deferAbort(runner.host.outer, path);
  const unfinished = (extrasOf(runner).slowAborts ??= new Map());
  const finish = (): void => {
    if (!unfinished.delete(finish) || unfinished.size) return;
    setSlowAbort(runner, false);
    keepAwake(runner);
  };
  unfinished.set(finish, path);
  setSlowAbort(runner, true);
  return finish;
}
