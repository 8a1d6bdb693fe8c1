import type { Blackboard } from '../runtime/blackboard/blackboard';
import { isPlainObject } from '../runtime/common/plain-data';
import type { TaskStatus } from '../runtime/common/status';
import type { AnyDefinition, TreeDefinition } from '../runtime/definition/tree-definition';
import { STATUS_NAMES } from '../runtime/engine/program/status';
import type { Node } from '../runtime/engine/program/node';
import { addTracer } from '../runtime/engine/trace';
import { BehaviorManager, type BehaviorTree } from '../behavior-manager';
import { RUNNER } from '../runtime/manager/base-tree';
import type { SpawnOptions } from '../runtime/manager/spawn';
import { traceDifference } from './trace-diff';

/** What `testTask` and `testTree` both take: the options of `spawn`, and these. */
export interface HarnessOptions<Agent> extends SpawnOptions {
  agent?: Agent;
  executionsPerTick?: number;
  /** What tasks and functions find in `context.world`. */
  world?: unknown;
}

/** What `testTask` and `testTree` both return. Its functions can be destructured. */
export interface Harness<Agent> {
  readonly tree: BehaviorTree<Agent>;
  readonly manager: BehaviorManager;
  readonly blackboard: Blackboard;
  /** Every step so far: `start`, `update`, `abort`, `end(success)`, `end(failure)` and `end(inactive)`. */
  readonly trace: readonly string[];
  /** Ticks once, `seconds` later (0 by default), and returns the status. An error in a hook is thrown. */
  readonly tick: (seconds?: number) => TaskStatus;
  /** Aborts whatever is running. */
  readonly abort: () => void;
  /** Throws unless these are the steps since the previous call. The error shows both traces side by side. */
  readonly expectTrace: (...steps: (string | readonly string[])[]) => void;
}

/** `prefixOf` gives what goes before a task's steps, or null to leave them out. */
export function createHarness<Agent>(
  definition: TreeDefinition<Agent>,
  { agent, executionsPerTick, world, ...options }: HarnessOptions<Agent>,
  prefixOf: (node: Node) => string | null,
): Harness<Agent> {
  const manager = new BehaviorManager({ executionsPerTick, world });
  const variables = setGlobals(manager, definition, options);
  const tree = manager.spawn(definition, agent as Agent, { ...options, ...(variables && { variables }) });
  const trace: string[] = [];
  let checked = 0;
  addTracer(tree[RUNNER], (_, type, node, detail) => {
    const prefix = node && prefixOf(node);
    if (prefix === null) return;
    if (type === 'start' || type === 'update') trace.push(prefix + type);
    else if (type === 'end') trace.push(`${prefix}end(${STATUS_NAMES[detail as number]})`);
    else if (type === 'abort') trace.push(`${prefix}abort`, `${prefix}end(inactive)`);
  });
  return {
    tree,
    manager,
    blackboard: tree.blackboard,
    trace,
    tick: (seconds = 0) => {
      manager.update(seconds);
      return tree.status;
    },
    abort: () => tree.stop(),
    expectTrace: (...steps) => {
      const difference = traceDifference(steps.flat(), trace.slice(checked));
      checked = trace.length;
      if (difference) throw new Error(difference);
    },
  };
}

/** A test has its manager to itself, so its `variables` may name globals, which `spawn` refuses. Returns the others. */
function setGlobals(
  { globals }: BehaviorManager,
  { summary }: AnyDefinition,
  { variables }: SpawnOptions,
): SpawnOptions['variables'] {
  if (!isPlainObject(variables)) return variables;
  const others: [string, unknown][] = [];
  for (const [name, value] of Object.entries(variables)) {
    const key = summary.variables.get(name);
    if (key?.scope === 'global') globals.cell(key).value = value;
    else others.push([name, value]);
  }
  return Object.fromEntries(others);
}
