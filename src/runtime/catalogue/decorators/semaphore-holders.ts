// Which semaphores of a manager hold a place in each variable. This is only an index, for the restore of a single tree:
// the first such restore makes it from the semaphores' fields, and from then on they keep it up to date.
import type { Task } from '../../base-tasks/task';
import { getOrMake } from '../../common/cached';
import { CROWD, type Crowd } from '../../manager/crowd';

/** What the index reads of a semaphore. */
type Holder = Pick<Task, 'tree'> & { readonly holders: object; readonly isHolding: boolean };

/** Null once a rewind, a swap or a load has set the fields, which the index does not see. */
const indexes = new WeakMap<Crowd, WeakMap<object, Set<Holder>> | null>();

/** How many semaphores of the class `Class` hold a place in the same variable as this one, itself included. */
export function countHolders(semaphore: Holder, Class: new () => Holder): number {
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
export function noteHolder(semaphore: Holder): void {
  const index = indexes.get(semaphore.tree.manager[CROWD]);
  if (!index) return;
  const holders = getOrMake(index, semaphore.holders, () => new Set<Holder>());
  if (semaphore.isHolding) holders.add(semaphore);
  else holders.delete(semaphore);
}

export function forgetHolders({ tree }: Holder): void {
  const crowd = tree.manager[CROWD];
  if (indexes.has(crowd)) indexes.set(crowd, null);
}
