// A file's variable that states no scope is the tree's own. If the game has a global of that name, the file has most
// likely forgotten to say so, and the tree would read a private copy for ever. The tools know only the globals
// that they can see, so the key looks too: when a task is bound to it, and again when the global comes into being.
import type { Blackboard } from '../../runtime/blackboard/blackboard';
import type { VariableKey } from '../../runtime/blackboard/variable';
import { cached } from '../../runtime/common/cached';
import { Listeners } from '../../runtime/common/listeners';
import { quote } from '../../runtime/common/text';
import { BOUND, type KeyHooks } from '../../runtime/definition/private-hooks';
import { outermostOf, runnersIn } from '../../runtime/engine/embedded-tree';
import { fail } from '../../runtime/engine/failure';
import { extrasOf, type Runner } from '../../runtime/engine/state/runner';
import { keepAwake, noteCommand } from '../../runtime/engine/state/tree-flags';
import { RUNNER } from '../../runtime/manager/base-tree';
import type { Crowd } from '../../runtime/manager/crowd';

/** The keys whose file says `"scope": "tree"`. Saving the tree has to say so again. */
export const statedOwn = /* @__PURE__ */ new WeakSet<VariableKey>();

/** The key for a file's variable whose `scope` field is `written`. */
export function withScope(key: VariableKey, written: unknown): VariableKey {
  if (written === 'tree') statedOwn.add(key);
  if (written !== undefined) return key;
  return Object.freeze(Object.defineProperty({ ...key }, BOUND, { value: lookForGlobal }));
}

/** `declarer` is the file that has the global, if that is known. */
export function unstatedScopeProblem(name: string, declarer?: string): string {
  const where = declarer === undefined ? '' : ` in ${quote(declarer)}`;
  return (
    `The variable ${quote(name)} states no scope in its file, so it is this tree's own, but there is a global of that name${where}. ` +
    'Write "scope": "global" to share it, or "scope": "tree" to keep it apart.'
  );
}

function lookForGlobal(this: VariableKey, runner: Runner): void {
  const { globals } = runner.host;
  awaitedIn(globals).add(this.name);
  if (globals.cells.get(this.name)) refuse(outermostOf(runner), this.name);
}

/** The names that some tree of a manager has as its own without saying so. */
const awaitedIn = /* @__PURE__ */ cached((globals: Blackboard) => {
  const names = new Set<string>();
  (globals.cellListeners ??= new Listeners()).add((name) => {
    if (!names.has(name)) return;
    const isUnstated = ({ key }: { key: VariableKey }): boolean => key.name === name && !!(key as KeyHooks)[BOUND];
    for (const tree of (globals.sharedBy as Crowd).trees) {
      if (runnersIn(tree[RUNNER]).some(({ program }) => program.bound.some(isUnstated))) refuse(tree[RUNNER], name);
    }
  });
  return names;
});

/** This may be in the middle of a swap or a load, so the tree halts once its current or next piece of work is over. */
function refuse(runner: Runner, name: string): void {
  const isShared = runner.board?.squads.some((squad) => squad.declared.has(name));
  const stated = runner.program.definition.summary.variables.get(name);
  if (isShared || (stated && !(stated as KeyHooks)[BOUND])) return;
  const message = unstatedScopeProblem(name);
  extrasOf(runner).commands.push(() => fail(runner, new TypeError(message), false, null));
  noteCommand(runner);
  keepAwake(runner);
}
