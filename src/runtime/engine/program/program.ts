import { isVariable } from '../../blackboard/variable';
import type { TaskInfo } from '../../definition/flatten';
import { hasOverrides, overridesWhere, type HookName, type Overrides } from '../../definition/hooks';
import type { AnyDefinition } from '../../definition/tree-definition';
import { layOut, watchCapacityOf } from '../state/layout';
import { StatePool } from '../state/pool';
import { Node } from './node';

/** A definition made ready to run in one manager. */
export class Program {
  /** The enabled tasks, in depth-first order. */
  readonly nodes: Node[] = [];
  readonly services: readonly Node[];
  /** The nodes for which each agent has its own instance, in the order of their `taskSlot`. */
  readonly instanced: readonly Node[];
  /** The nodes that need to know whether they have been awoken. */
  readonly awakening: readonly Node[];
  /** The nodes whose tasks may have work in flight. A dynamic subtree has none itself. */
  readonly unresumable: readonly Node[];
  /** Where its agents get their blocks of state. */
  readonly pool: StatePool;
  /** How long an agent's watch list can get. */
  readonly watchCapacity: number;
  /** How many integers from the start of a block's tasks most ticks read. */
  readonly hotSize: number;
  /** The hooks that any node overrides. */
  readonly overrides: Overrides;
  /** Whether any shared task has a hook to call. */
  readonly hasSharedHooks: boolean;
  private readonly byInfo = new Map<TaskInfo, Node>();
  private readonly byHook = new Map<HookName, readonly Node[]>();

  constructor(readonly definition: AnyDefinition) {
    const { nodes } = this;
    this.#add(definition.tasks[0], null);
    const overrides = Array.from(new Set(nodes.map((node) => node.overrides)));
    this.overrides = overridesWhere((hook) => overrides.some((each) => each[hook]));
    this.services = this.nodesWith('onService');
    this.unresumable = nodes.filter(({ facts }) => !facts.isResumable && !facts.embedsTree);
    this.awakening = nodes.filter(({ overrides }) => overrides.onAwake || overrides.onDestroy);

    const referenced = new Set(nodes.flatMap((node) => this.#referencesOf(node)));
    this.instanced = nodes.filter((node) => referenced.has(node) || !canShare(node));
    this.instanced.forEach((node, slot) => (node.taskSlot = slot));
    this.hasSharedHooks = nodes.some((node) => node.taskSlot < 0 && hasOverrides(node.overrides));
    this.watchCapacity = watchCapacityOf(nodes);
    const { size, hotSize } = layOut(nodes);
    this.hotSize = hotSize;
    this.pool = new StatePool(size);
  }

  /** Undefined for a disabled task. */
  nodeOf(info: TaskInfo): Node | undefined {
    return this.byInfo.get(info);
  }

  /** The task that `node` means by an id in one of its `taskRef` or `taskRefs` fields. */
  targetOf({ info }: Node, id: string): Node {
    return this.byInfo.get(info.scope.tasks.get(id)!)!;
  }

  /** The nodes that override a hook, in depth-first order. */
  nodesWith(hook: HookName): readonly Node[] {
    let nodes = this.byHook.get(hook);
    if (!nodes) this.byHook.set(hook, (nodes = this.nodes.filter((node) => node.overrides[hook])));
    return nodes;
  }

  #add(info: TaskInfo, parent: Node | null): void {
    const node = new Node(this.nodes.length, parent, info);
    this.nodes.push(node);
    this.byInfo.set(info, node);
    for (const child of info.children) if (child.enabled) this.#add(child, node);
    node.end = this.nodes.length;
    if (parent && node.hasWatches) parent.hasWatches = true;
  }

  #referencesOf(node: Node): Node[] {
    return node.params.references.flatMap(({ ids }) => ids).map((id) => this.targetOf(node, id));
  }
}

function canShare({ facts, info }: Node): boolean {
  return (
    facts.isStateless &&
    Array.from(facts.params).every(([name, { use }]) => use === 'input' && !isVariable(info.spec.options[name]))
  );
}
