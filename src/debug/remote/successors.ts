import { RUNNER, type BaseTree } from '../../runtime/manager/base-tree';
import type { CoreManager } from '../../runtime/manager/core-manager';
import { CROWD } from '../../runtime/manager/crowd';

export interface Follower {
  /** The trees whose successors it wants to hear of. Some may have been destroyed long ago. */
  followed(): readonly BaseTree[];
  labelOf(tree: BaseTree): string;
  /** Called as soon as `next` has taken the place of `old`, and so before it has ticked. */
  handOver(old: BaseTree, next: BaseTree): void;
}

/** Finds the tree that stands for the same agent as a destroyed one: after a load, a rewind or a new spawn. */
export function followSuccessors(manager: CoreManager, follower: Follower): () => void {
  const crowd = manager[CROWD];
  /** A game may restore an agent's tree first, and destroy the old one before the next tick. */
  const early = new Map<BaseTree, BaseTree>();

  /** 0 for a stranger. `restoreAll` keeps a tree's spawn number, and `restore` or a new `spawn` keeps its agent. */
  const likeness = (tree: BaseTree, old: BaseTree): number => {
    if (tree.name !== old.name || tree.state === 'destroyed') return 0;
    // After a load, a new spawn may get the number of another agent. Unlike a restored tree, it has not run yet.
    const hasNumber =
      tree[RUNNER].serial === old[RUNNER].serial && (tree.time > 0 || follower.labelOf(tree) === follower.labelOf(old));
    const hasAgent = old.agent !== undefined && tree.agent === old.agent;
    // An object is surer than a spawn number, and an entity's id less so, since a load may give out new ids.
    return (hasNumber ? 2 : 0) + (hasAgent ? (typeof old.agent === 'object' ? 3 : 1) : 0);
  };
  const offer = (old: BaseTree, tree: BaseTree): void => {
    const own = likeness(tree, old);
    if (own === 0 || follower.followed().includes(tree)) return;
    if (!manager.trees.some((other) => likeness(other, old) > own)) follower.handOver(old, tree);
  };

  const removers = [
    crowd.spawnListeners.add((tree) => {
      for (const old of follower.followed()) {
        if (old.state === 'destroyed') offer(old, tree);
        else if (old !== tree && likeness(tree, old) > 0) early.set(old, tree);
      }
    }),
    crowd.destroyListeners.add((old) => {
      const tree = early.get(old);
      if (tree && early.delete(old) && follower.followed().includes(old)) offer(old, tree);
    }),
    crowd.tickListeners.add(() => early.size > 0 && early.clear()),
    // A tree that has vanished may have taken the place of an older one, which is now back.
    crowd.rewindListeners.add(() => {
      for (const old of follower.followed()) {
        if (old.state !== 'destroyed') continue;
        for (const tree of manager.trees)
          if (likeness(tree, old) > 0 && follower.followed().includes(old)) offer(old, tree);
      }
    }),
  ];
  return () => removers.forEach((remove) => remove());
}
