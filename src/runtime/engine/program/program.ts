import type { VariableKey } from '../../blackboard/variable';
import { getOrMake } from '../../common/cached';
import { unique } from '../../common/lists';
import type { TaskInfo } from '../../definition/flatten';
import { hasOverrides, overridesWhere, type HookName, type Overrides } from '../../definition/hooks';
import type { AnyDefinition } from '../../definition/tree-definition';
import { layOut, watchCapacityOf } from '../state/layout';
import { StatePool, type Pages } from '../state/pool';
import { Node } from './node';

/** A variable that params are bound to, and the slot in which each agent keeps its cell. */
export interface BoundVariable {
  readonly key: VariableKey;
  readonly slot: number;
}

/** A definition made ready to run in one manager. */
export class Program {
  /** The enabled tasks, in depth-first order. */
  readonly nodes: Node[] = [];
  readonly services: readonly Node[];
  /** The nodes for which each agent has its own instance, in the order of their `taskSlot`. */
  readonly instanced: readonly Node[];
  /** Their slots follow those of the instances. */
  readonly bound: BoundVariable[] = [];
  /** None of them is global. */
  readonly bindsOnlyOwn: boolean;
  /** For each param of a watch that is not polled, the slot of the variable that it observes. */
  readonly observed: { readonly node: Node; readonly slot: number }[] = [];
  /** A new agent's slots. */
  readonly emptySlots: readonly null[];
  /** The nodes that need to know whether they have been awoken. */
  readonly awakening: readonly Node[];
  /** The nodes whose tasks may have work in flight. A dynamic subtree has none itself. */
  readonly unresumable: readonly Node[];
  /** Where its agents get their blocks of state. */
  readonly pool: StatePool;
  /** How long an agent's watch list can get. */
  readonly watchCapacity: number;
  /** The hooks that any node overrides. */
  readonly overrides: Overrides;
  /** Whether any shared task has a hook to call. */
  readonly hasSharedHooks: boolean;
  private readonly byInfo = new Map<TaskInfo, Node>();
  private readonly byHook = new Map<HookName, readonly Node[]>();

  constructor(
    readonly definition: AnyDefinition,
    pages: Pages,
  ) {
    const { nodes } = this;
    this.#add(definition.tasks[0], null);
    const overrides = unique(nodes.map((node) => node.overrides));
    this.overrides = overridesWhere((hook) => overrides.some((each) => each[hook]));
    this.services = this.nodesWith('onService');
    this.unresumable = nodes.filter(({ facts }) => !facts.isResumable && !facts.embedsTree);
    this.awakening = nodes.filter(({ overrides }) => overrides.onAwake || overrides.onDestroy);

    const referenced = new Set(
      nodes.flatMap((node) => node.params.references.flatMap(({ ids }) => ids).map((id) => this.targetOf(node, id))),
    );
    this.instanced = nodes.filter((node) => referenced.has(node) || !canShare(node));
    this.instanced.forEach((node, slot) => (node.taskSlot = slot));
    this.#giveVariablesSlots();
    this.bindsOnlyOwn = this.bound.every(({ key }) => key.scope === 'tree');
    this.emptySlots = [...this.instanced, ...this.bound].map(() => null);
    this.hasSharedHooks = nodes.some((node) => node.taskSlot < 0 && hasOverrides(node.overrides));
    this.watchCapacity = watchCapacityOf(nodes);
    this.pool = new StatePool(layOut(nodes), pages);
  }

  /** Undefined for a disabled task. */
  nodeOf(info: TaskInfo): Node | undefined {
    return this.byInfo.get(info);
  }

  /** The task that `node` means by an id in one of its `taskRef` or `taskRefs` fields. */
  targetOf({ info }: Node, id: string): Node {
    return this.nodeOf(info.scope.tasks.get(id)!)!;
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

  #giveVariablesSlots(): void {
    const slots = new Map<string, number>();
    for (const node of this.nodes) {
      for (const param of node.params.variables) {
        const key = node.aliases?.get(param.key.name) ?? param.key;
        param.slot = getOrMake(slots, key.name, (name) => {
          const slot = this.instanced.length + slots.size;
          this.bound.push({ key: this.definition.summary.variables.get(name) ?? key, slot });
          return slot;
        });
        if (node.isWatched && !node.isPolled && param.field.use !== 'output')
          this.observed.push({ node, slot: param.slot });
      }
    }
  }
}

/** An output that is bound to no variable is state of the instance, and so is a default object unless the class says otherwise. */
function canShare({ facts, params, info, overrides }: Node): boolean {
  if (params.references.length > 0 || info.spec.isObserved) return false;
  if (facts.isStateless) return params.unbound.every((name) => facts.params.get(name)!.use === 'input');
  return facts.showsNoState && hasOverrides(overrides) && params.unbound.length === 0;
}
