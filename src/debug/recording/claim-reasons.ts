// Why a claim does not run its child. A waiter sleeps while the holders change, so it cannot give the reason itself.
import { builtInTypeOf } from '../../runtime/definition/task-class';
import type { Node } from '../../runtime/engine/program/node';
import type { Runner } from '../../runtime/engine/state/runner';
import { instanceOf } from '../../runtime/engine/state/task-state';
import type { BaseTree } from '../../runtime/manager/base-tree';
import { lineOf, Turn, type Claimant } from '../../runtime/manager/claims';
import { managedRunnerOf } from '../../runtime/manager/crowd';
import { clip, showValue } from '../view/shown-value';

const MOST_NAMED = 3;

export type Labeller = (tree: BaseTree) => string;

export function isClaim(node: Node): boolean {
  return builtInTypeOf(node.info.spec.taskClass) === 'claim';
}

/** For a claim that is running or, with `isEnding`, about to have its `onEnd`. One that holds its thing has no reason. */
export function claimReason(runner: Runner, node: Node, isEnding: boolean, labelOf: Labeller): string | undefined {
  const { claimed, turn, places, tree } = instanceOf(runner, node) as unknown as Claimant;
  if (turn === Turn.Holding) return undefined;
  if (claimed === null) return isEnding ? 'there is nothing to claim' : undefined;
  const holders = lineOf(managedRunnerOf(tree).host, claimed)?.holders;
  if (!holders?.size) return places < 1 ? 'its max is 0' : clip(`others came first for ${nameOf(claimed)}`);
  const names: string[] = [];
  for (const holder of holders.keys()) if (names.push(labelOf(holder)) === MOST_NAMED) break;
  if (holders.size > MOST_NAMED) names.push(`${holders.size - MOST_NAMED} more`);
  const last = names.pop();
  return clip(`${nameOf(claimed)} is held by ${names.length > 0 ? `${names.join(', ')} and ` : ''}${last}`);
}

/** An object's other fields are left out, since each change of one would make an entry for every waiter. */
function nameOf(thing: unknown): string {
  if (typeof thing !== 'object') return showValue(thing);
  const fields = ['name', 'id'].map((key): unknown => Object.getOwnPropertyDescriptor(thing, key)?.value);
  const name = fields.find((value) => typeof value === 'string' || typeof value === 'number');
  return name === undefined ? 'its thing' : showValue(name);
}
