// An instance in a variable's initial value, as in `variable('home', new Vector3())`, is one object for all agents.
// It is tuning, so it is neither put back nor hashed. That is only right for as long as nothing changes it.
import type { VariableKey } from '../../runtime/blackboard/variable';
import { cached } from '../../runtime/common/cached';
import { hasClass } from '../../runtime/common/makers';
import { reachOf } from '../../runtime/common/reach';
import type { Game } from '../values/kinds';
import { isAsNew } from '../values/tuning';

const instancesIn = /* @__PURE__ */ cached(({ initial, isConstant }: VariableKey) =>
  isConstant ? [] : Array.from(reachOf(initial).keys()).filter(hasClass),
);

export function hasSharedInstances(key: VariableKey): boolean {
  return instancesIn(key).length > 0;
}

/** An instance to refuse, if the key's initial value has changed. One that leads to an object of the game's is free to. */
export function changedInstanceOf(key: VariableKey, game: Game): object | undefined {
  if (isAsNew(key.initial)) return undefined;
  return Array.from(reachOf(key.initial).keys()).some((each) => game.owns(each)) ? undefined : instancesIn(key)[0];
}
