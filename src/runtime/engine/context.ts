import type { Blackboard } from '../blackboard/blackboard';
import { isComputed, type AnyComputed } from '../blackboard/computed';
import { ScopedBlackboard, type Aliases } from '../blackboard/scoped-blackboard';
import type { VariableKey } from '../blackboard/variable';
import { brand } from '../common/brand';
import type { Node } from './program/node';
import { deltaTimeOf, extrasOf, type AgentContext, type PublicTree, type Runner } from './state/runner';
import { isBusy } from './state/tree-flags';
import { trace } from './trace';

/** The second argument of a tree's functions. The public `Context` documents its members. */
export class RunnerContext implements AgentContext {
  /** Only inside a subtree that has bindings, or inside a dynamic one. Other contexts do not pay for the field. */
  declare private readonly scoped?: Blackboard;

  constructor(
    readonly runner: Runner,
    scoped?: Blackboard,
  ) {
    if (scoped) this.scoped = scoped;
  }

  get blackboard(): Blackboard {
    return this.scoped ?? this.runner.blackboard;
  }

  get time(): number {
    return this.runner.now;
  }

  get deltaTime(): number {
    return deltaTimeOf(this.runner);
  }

  get random(): () => number {
    return this.runner.random.next;
  }

  get tree(): PublicTree {
    return this.runner.tree;
  }

  get world(): unknown {
    const { world } = this.runner.host;
    if (world !== undefined) return world;
    throw new Error('There is no context.world. Use new BehaviorManager({ world }).');
  }

  get(key: VariableKey | AnyComputed | string): unknown {
    return isComputed(key) ? key(this.runner.agent, this) : this.blackboard.find(key)?.value;
  }

  set(key: VariableKey | string, value: unknown): void {
    this.blackboard.cell(key).value = value;
  }

  isSet(key: VariableKey | string): boolean {
    return this.blackboard.isSet(key);
  }

  clear(key: VariableKey | string): void {
    this.blackboard.clear(key);
  }

  send(key: { readonly name: string } | string, ...args: unknown[]): void {
    this.runner.tree.send(key as string, ...args);
  }

  because(reason: string | (() => string)): void {
    const { runner } = this;
    // Outside a hook there is no telling which task speaks.
    if (runner.tracers === null || !isBusy(runner)) return;
    const node = runner.program.nodes[runner.current];
    trace(runner, 'reason', node, String(typeof reason === 'function' ? reason() : reason));
  }
}
brand(RunnerContext, 'context');

/** The context for a task's functions: the agent's, unless the task is inside a subtree that has bindings. */
export function contextOf(runner: Runner, node: Node): AgentContext {
  const { context } = runner;
  return node.aliases === null && context !== null ? context : findContext(runner, node);
}

function findContext(runner: Runner, { aliases }: Node): AgentContext {
  return aliases !== null ? contextWithin(runner, aliases) : (runner.context = new RunnerContext(runner));
}

/** The same as the `blackboard` of that context, without making one for an agent that has only classes. */
export function blackboardOf(runner: Runner, node: Node): Blackboard {
  return node.aliases === null ? outermostBlackboardOf(runner) : contextWithin(runner, node.aliases).blackboard;
}

/** A dynamic subtree has no variables of its own: its context sees those of the outer tree. */
export function outermostBlackboardOf(runner: Runner): Blackboard {
  return runner.context?.blackboard ?? runner.blackboard;
}

function contextWithin(runner: Runner, aliases: Aliases): AgentContext {
  const contexts = (extrasOf(runner).contexts ??= new Map<Aliases, AgentContext>());
  let context = contexts.get(aliases);
  if (!context) {
    context = new RunnerContext(runner, new ScopedBlackboard(outermostBlackboardOf(runner), aliases));
    contexts.set(aliases, context);
  }
  return context;
}
