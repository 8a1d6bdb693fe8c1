import { requireKnownOptions } from '../../runtime/common/options';
import { pathStep } from '../../runtime/common/text';
import { requireDefinition, type AnyDefinition } from '../../runtime/definition/tree-definition';
import { viewOf, type TreeView } from '../view/tree-view';
import { clashingInitials } from './clashing-initials';
import { missingCases } from './missing-cases';
import { prospectsOf } from './prospects';
import { whyUnreachable } from './unreachable';
import { AbortUses } from './useless-aborts';

/** The kind of a `TreeWarning`. */
export type WarningCode = 'unreachable' | 'nothingToWatch' | 'nothingToAbort' | 'clashingInitials' | 'missingCase';

/** A likely mistake in a tree that builds. */
export interface TreeWarning {
  readonly code: WarningCode;
  /** That of the first task of an unreachable branch, or of the task that is at fault. */
  readonly id: string;
  /** The tree's name, then each task down to this one: `Sentry > Fight > Chase`. */
  readonly path: string;
  /** For people: why, and what to do. Its wording may change. */
  readonly message: string;
}

/** The options of `findWarnings`. */
export interface FindWarningsOptions {
  /** The tree is a part of others, where its `lowerPriority` aborts may find branches to abort. */
  asSubtree?: boolean;
}

/** The likely mistakes in a tree, such as branches that can never be reached, in depth-first order. */
export function findWarnings(definition: AnyDefinition, options: FindWarningsOptions = {}): TreeWarning[] {
  requireDefinition('findWarnings', definition);
  requireKnownOptions('findWarnings', options, ['asSubtree']);
  return warningsOf(viewOf(definition), options);
}

/** The same for a view, which may be that of an unfinished tree. */
export function warningsOf(view: TreeView, { asSubtree = false }: FindWarningsOptions = {}): TreeWarning[] {
  const prospects = prospectsOf(view);
  const reachable = new Set(view.tasks[0]?.enabled ? [0] : []);
  for (const index of reachable) for (const child of prospects[index].reached) reachable.add(child);
  const aborts = new AbortUses(view, prospects, Array.from(reachable), asSubtree);

  const paths: string[] = [];
  return view.tasks.flatMap(({ id, name, parent, enabled }, index): TreeWarning[] => {
    const path = (paths[index] = `${paths[parent] ?? pathStep(view.name)} > ${pathStep(name)}`);
    if (reachable.has(index)) {
      const fault = aborts.faultOf(index);
      const clashes = clashingInitials(view, index).map((message) => ({ code: 'clashingInitials' as const, message }));
      const cases = missingCases(view, index).map((message) => ({ code: 'missingCase' as const, message }));
      return [...(fault ? [fault] : []), ...cases, ...clashes].map(({ code, message }) => ({
        code,
        id,
        path,
        message,
      }));
    }
    if (!enabled || !reachable.has(parent)) return [];
    return [{ code: 'unreachable', id, path, message: whyUnreachable(view, prospects, index) }];
  });
}

/** Whether the command and the editor count it as an error. */
export function isSurelyWrong(code: WarningCode): boolean {
  return code === 'clashingInitials';
}
