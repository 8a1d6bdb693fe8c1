// Which semaphores of a manager hold a place in each variable. This is only an index, for the restore of a single tree:
// the first such restore makes it from the semaphores' fields, and from then on they keep it up to date.
import type { Task } from '../../base-tasks/task';
import { getOrMake } from '../../common/cached';
import { CROWD } from '../../manager/crowd';

/** What the index reads of a semaphore. */
type Holder = Pick<Task, 'tree'> & { readonly holders: object; readonly isHolding: boolean };

/** How many semaphores of the class `Class` hold a place in the same variable as this one, itself included. */
export function countHolders(semaphore: Holder, Class: new () => Holder): number {
  const { manager } = semaphore.tree;
  const crowd = manager[CROWD];
  if (!crowd.semaphores) {
    crowd.semaphores = new WeakMap();
    for (const tree of manager.trees) tree.findTasks(Class).forEach(noteHolder);
  }
  return crowd.semaphores.get(semaphore.holders)?.size ?? 0;
}

/** Takes note of a semaphore's `isHolding`. */
export function noteHolder(semaphore: Holder): void {
  const index = semaphore.tree.manager[CROWD].semaphores;
  if (!index) return;
  const holders = getOrMake(index, semaphore.holders, () => new Set<object>());
  if (semaphore.isHolding) holders.add(semaphore);
  else holders.delete(semaphore);
}
