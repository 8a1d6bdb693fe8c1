// Which semaphores of a manager hold a place in each variable. This is only an index, for the restore of a single tree:
// the first such restore makes it from the semaphores' fields, and from then on they keep it up to date.
import { getOrMake } from '../../common/cached';
import { CROWD, type Crowd } from '../../manager/crowd';
import type { Semaphore } from './semaphore';

/** Null once a rewind, a swap or a load has set the fields, which the index does not see. */
const indexes = new WeakMap<Crowd, WeakMap<object, Set<Semaphore>> | null>();

/** How many semaphores of the class `Class` hold a place in the same variable as this one, itself included. */
export function countHolders(semaphore: Semaphore, Class: typeof Semaphore): number {
  const { manager } = semaphore.tree;
  const crowd = manager[CROWD];
  if (!indexes.has(crowd)) crowd.rewindListeners.add(() => indexes.set(crowd, null));
  if (!indexes.get(crowd)) {
    indexes.set(crowd, new WeakMap());
    for (const tree of manager.trees) tree.findTasks(Class).forEach(noteHolder);
  }
  return indexes.get(crowd)!.get(semaphore.holders)?.size ?? 0;
}

/** Takes note of a semaphore's `isHolding`. */
export function noteHolder(semaphore: Semaphore): void {
  const index = indexes.get(semaphore.tree.manager[CROWD]);
  if (!index) return;
  const holders = getOrMake(index, semaphore.holders, () => new Set<Semaphore>());
  if (semaphore.isHolding) holders.add(semaphore);
  else holders.delete(semaphore);
}

export function forgetHolders({ tree }: Semaphore): void {
  const crowd = tree.manager[CROWD];
  if (indexes.has(crowd)) indexes.set(crowd, null);
}
