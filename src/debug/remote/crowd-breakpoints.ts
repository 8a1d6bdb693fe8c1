import type { Tracer } from '../../runtime/engine/state/runner';
import { addTracer } from '../../runtime/engine/trace';
import { RUNNER, type BaseTree } from '../../runtime/manager/base-tree';
import type { CoreManager } from '../../runtime/manager/core-manager';
import { CROWD } from '../../runtime/manager/crowd';
import { fullIdOf } from '../view/inner-trees';
import type { Transport } from './transport';

const MOST_TASKS = 1000;

/** Makes the breakpoints of some tasks apply to every agent. It listens to a crowd only while one of them is set. */
export class CrowdBreakpoints {
  /** By the tree's name, as breakpoints are. */
  tasks: readonly { tree: string; task: string }[] = [];
  /** Those of `tasks` that have a breakpoint. */
  private armed = new Map<string, Set<string>>();
  private readonly traced = new Map<BaseTree, () => void>();
  private removers: (() => void)[] = [];

  constructor(
    private readonly manager: CoreManager,
    private readonly transport: Transport,
    private readonly select: (tree: BaseTree) => void,
  ) {}

  set(tree: string, task: string, isOn: boolean): void {
    const others = this.tasks.filter((other) => other.tree !== tree || other.task !== task);
    if (others.length >= MOST_TASKS) throw new RangeError(`Only ${MOST_TASKS} tasks may pause in any agent.`);
    this.tasks = isOn ? [...others, { tree, task }] : others;
    this.update();
  }

  /** Call it when a breakpoint has been set or removed. */
  update(): void {
    this.armed = new Map();
    for (const { tree, task } of this.tasks) {
      const isSet =
        this.transport.hasBreakpoint(tree, task, 'start') || this.transport.hasBreakpoint(tree, task, 'abort');
      if (isSet) this.armed.set(tree, (this.armed.get(tree) ?? new Set<string>()).add(task));
    }
    for (const remove of this.removers.splice(0)) remove();
    this.considerAll();
    if (this.armed.size === 0) return;
    const crowd = this.manager[CROWD];
    this.removers = [
      crowd.spawnListeners.add((tree) => this.consider(tree)),
      crowd.rewindListeners.add(() => this.considerAll()),
      // Nothing announces that a swap has given a tree another name.
      crowd.tickListeners.add(() => this.considerAll()),
    ];
  }

  close(): void {
    this.tasks = [];
    this.update();
  }

  private considerAll(): void {
    for (const tree of this.traced.keys()) this.consider(tree);
    if (this.armed.size > 0) for (const tree of this.manager.trees) this.consider(tree);
  }

  private consider(tree: BaseTree): void {
    if (tree.state === 'destroyed' || !this.armed.has(tree.name)) {
      this.traced.get(tree)?.();
      this.traced.delete(tree);
    } else if (!this.traced.has(tree)) this.traced.set(tree, addTracer(tree[RUNNER], this.tracerOf(tree)));
  }

  private tracerOf(tree: BaseTree): Tracer {
    return (runner, type, node, detail) => {
      // The first agent to reach a breakpoint in a tick is the one that is shown.
      if ((type !== 'start' && type !== 'abort') || this.manager.paused) return;
      const task = fullIdOf(runner, node!);
      if (!this.armed.get(tree.name)?.has(task) || !this.transport.hasBreakpoint(tree.name, task, type)) return;
      const listening = runner.tracers!;
      this.select(tree);
      // Selecting may have begun the tree's recording, which must not miss the very thing that it was begun for.
      for (const tracer of runner.tracers!) if (!listening.includes(tracer)) tracer(runner, type, node, detail);
      this.transport.stopAt({ task, trigger: type });
    };
  }
}
