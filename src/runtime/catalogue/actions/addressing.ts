import { Action } from '../../base-tasks/action';
import { brandOf } from '../../common/brand';
import { param } from '../../definition/param';
import type { Options } from '../../definition/task-class';
import type { BaseTree } from '../../manager/base-tree';
import { findTrees, type TreeQuery } from '../../manager/find-trees';
import { CROWD } from '../../manager/crowd';

/** The default of `target`. It is not `undefined`, so that a target whose variable is unset addresses no tree at all. */
export const NO_TARGET = Symbol('no target');

/** A task that acts on other trees: those of one agent, those of a group, or those of one agent in a group. */
export abstract class Addressing extends Action {
  /** An agent, or one tree. */
  target = param<unknown>(NO_TARGET);
  /** Takes this tree's agent for the target. */
  ownAgent = param(false);
  group = param<string | number | undefined>(undefined);
}

/** The trees that a task addresses, in spawn order, up to `limit` of them. Undefined if it was given no address. */
export function addressedTrees(
  task: Pick<Addressing, 'target' | 'ownAgent' | 'group' | 'tree' | 'taskInfo'>,
  limit?: number,
): BaseTree[] | undefined {
  const target = task.ownAgent.value ? task.tree.agent : task.target.value;
  const query: TreeQuery = { group: task.group.value };
  if (task.taskInfo.spec.options.group !== undefined && (query.group ?? null) === null) return [];
  const crowd = task.tree.manager[CROWD];
  if (target === NO_TARGET) return query.group === undefined ? undefined : findTrees(crowd, query, limit);
  if (brandOf(target) === 'tree') return (target as BaseTree).state === 'destroyed' ? [] : [target as BaseTree];
  return target === null || target === undefined ? [] : findTrees(crowd, { ...query, agent: target }, limit);
}

/** Gives a command to the addressed trees other than its own, and fails if there is none. */
export abstract class TreeCommand extends Addressing {
  static override validate({ target, ownAgent, group }: Options): string | undefined {
    return target === undefined && !ownAgent && group === undefined
      ? 'Give it a "target", "ownAgent" or a "group".'
      : undefined;
  }

  protected give(command: 'start' | 'stop' | 'restart'): boolean {
    const others = addressedTrees(this)?.filter((tree) => tree !== this.tree) ?? [];
    for (const tree of others) tree[command]();
    return others.length > 0;
  }
}
