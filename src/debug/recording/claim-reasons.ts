// Why a claim does not run its child. A waiter sleeps while the holders change, so it cannot give the reason itself.
import { builtInTypeOf } from '../../runtime/definition/task-class';
import type { Node } from '../../runtime/engine/program/node';
import type { Runner } from '../../runtime/engine/state/runner';
import { instanceOf } from '../../runtime/engine/state/task-state';
import { RUNNER, type BaseTree } from '../../runtime/manager/base-tree';
import { lineOf, Turn, type Claimant } from '../../runtime/manager/claims';
import { managedRunnerOf } from '../../runtime/manager/crowd';
import { clip, showValue } from '../view/shown-value';
import type { Holder } from './entries';

const MOST_NAMED = 3;
/** Every waiter records them at each change. */
export const MOST_HOLDERS = 64;

type ClaimReason = [text?: string, holders?: readonly Holder[]];

export type Labeller = (tree: BaseTree) => string;

export function isClaim(node: Node): boolean {
  return builtInTypeOf(node.info.spec.taskClass) === 'claim';
}

/** For a claim that is running or, with `isEnding`, about to have its `onEnd`. One that holds its thing has no reason. */
export function claimReason(
  runner: Runner,
  node: Node,
  isEnding: boolean,
  labelOf: Labeller,
  known: readonly Holder[] = [],
): ClaimReason {
  const { claimed, turn, places, tree } = instanceOf(runner, node) as unknown as Claimant;
  if (turn === Turn.Holding) return [];
  if (claimed === null) return isEnding ? ['there is nothing to claim'] : [];
  const trees = lineOf(managedRunnerOf(tree).host, claimed)?.holders;
  if (!trees?.size) return [places < 1 ? 'its max is 0' : clip(`others came first for ${nameOf(claimed)}`)];
  const holders: Holder[] = [];
  for (const holder of trees.keys()) {
    // This runs in every tick for every waiter, so a holder that is `known` is not labelled again.
    const [{ serial }, before] = [holder[RUNNER], known[holders.length]];
    if (holders.push(before?.[0] === serial ? before : [serial, labelOf(holder)]) === MOST_HOLDERS) break;
  }
  // One more name is no longer than "1 more".
  const names = holders.slice(0, trees.size === MOST_NAMED + 1 ? trees.size : MOST_NAMED).map(([, label]) => label);
  if (trees.size > names.length) names.push(`${trees.size - names.length} more`);
  const last = names.pop();
  const text = clip(`${nameOf(claimed)} is held by ${names.length > 0 ? `${names.join(', ')} and ` : ''}${last}`);
  const isAsKnown = holders.length === known.length && holders.every((holder, at) => holder === known[at]);
  return [text, isAsKnown ? known : holders];
}

/** An object's other fields are left out, since each change of one would make an entry for every waiter. */
function nameOf(thing: unknown): string {
  if (typeof thing !== 'object') return showValue(thing);
  const fields = ['name', 'id'].map((key): unknown => Object.getOwnPropertyDescriptor(thing, key)?.value);
  const name = fields.find((value) => typeof value === 'string' || typeof value === 'number');
  return name === undefined ? 'its thing' : showValue(name);
}
