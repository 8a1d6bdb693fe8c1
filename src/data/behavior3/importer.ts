import { variable, type VariableKey } from '../../runtime/blackboard/variable';
import { Sequence } from '../../runtime/catalogue/composites/sequence';
import { Subtree } from '../../runtime/catalogue/decorators/subtree';
import { isRecord } from '../../runtime/common/plain-data';
import { describe, quote, suggest } from '../../runtime/common/text';
import { isTaskClass } from '../../runtime/definition/task-class';
import { isLeaf, MAX_DEPTH, MAX_TASKS, type TaskSpec } from '../../runtime/definition/task-spec';
import type { TreeDefinition } from '../../runtime/definition/tree-definition';
import { LoadError } from '../input/load-error';
import type { Source } from '../input/source';
import { BUILT_INS, formulaIn } from './built-ins';
import { Succeeder } from './constants';
import { asCall, asClass } from './custom';
import { Fields, type Json } from './fields';
import { isNestedFormat, NESTED_FORMAT } from './nested-format';
import { Node, type Translation } from './node';
import type { ImportBehavior3Options } from './options';
import { isBehavior3, Project } from './project';
import type { StandIns } from './stand-ins';

/** One tree being read. `open` holds the nodes from its root down to the current one. */
interface Walk {
  readonly nodes: Json;
  readonly seen: Set<string>;
  readonly open: Set<string>;
}

const TREE_FIELDS = [
  'id',
  'version',
  'scope',
  'title',
  'description',
  'root',
  'properties',
  'nodes',
  'display',
  'custom_nodes',
];
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** Takes the place of a faulty node, so that the rest of the tree is still checked. */
const FAULTY: TaskSpec = { kind: 'action', taskClass: Succeeder, options: {}, children: [] };
/** Looking for a near name takes time in proportion to the file. */
const MOST_SUGGESTIONS = 20;

export class Importer {
  readonly #fields: Fields;
  readonly #project: Project;
  /** `undefined` for a faulty tree. */
  readonly #definitions = new Map<Json, TreeDefinition | undefined>();
  readonly #openTrees = new Set<Json>();
  readonly #undeclared = new Set<string>();
  #size = 0;
  #suggestions = 0;

  constructor(
    private readonly source: Source,
    private readonly options: ImportBehavior3Options<never>,
    private readonly standIns?: StandIns,
  ) {
    this.#fields = new Fields(source, options.onWarning);
    const json = source.json();
    if (isNestedFormat(json)) this.#refuse(json as Json, NESTED_FORMAT);
    if (!isBehavior3(json)) {
      this.#refuse({}, 'This is not a file of behavior3editor: expected an object with "nodes", "trees" or "data".');
    }
    this.#project = new Project(json, this.#fields);
  }

  run(): TreeDefinition {
    const tree = this.#project.main(this.options.tree);
    const definition = tree && this.#tree(tree, 0);
    this.source.throwIfProblems();
    return definition as TreeDefinition;
  }

  /** Reads the trees of the project that `run` did not reach, to find their problems too. Drafts with no root pass. */
  checkRest(): void {
    for (const tree of this.#project.trees) {
      this.#size = 0;
      if (!this.#definitions.has(tree) && tree.root) this.#tree(tree, 0);
    }
    this.source.throwIfProblems();
  }

  #tree(tree: Json, depth: number): TreeDefinition | undefined {
    const fields = this.#fields;
    if (isNestedFormat(tree)) this.#refuse(tree, NESTED_FORMAT);
    fields.warnOfUnknown(tree, TREE_FIELDS);
    const name = fields.text(tree, 'title') ?? 'Behavior tree';
    const description = fields.text(tree, 'description');
    const walk: Walk = { nodes: fields.record(tree, 'nodes'), seen: new Set(), open: new Set() };
    const origins = new Map<TaskSpec, Json>();
    const problemsBefore = this.source.problems.length;

    let root = FAULTY;
    this.#openTrees.add(tree);
    if ((tree.root ?? '') !== '') root = this.#task(tree, 'root', walk, depth + 1, origins);
    else fields.report(tree, 'root', `The tree ${quote(name)} has no root. Connect a node to the root in the editor.`);
    this.#openTrees.delete(tree);

    const isSound = this.source.problems.length === problemsBefore;
    for (const [id, node] of isSound ? Object.entries(walk.nodes) : []) {
      if (walk.seen.has(id)) continue;
      const type = isRecord(node) && typeof node.name === 'string' ? ` (${node.name})` : '';
      fields.warn(walk.nodes, id, `The node ${quote(id)}${type} is not connected to the root, so it is left out.`);
    }

    const settings = { ...(description && { description }), restartWhenComplete: true };
    const spec = { name, settings, variables: this.#variables(tree), root, ...this.#layout(tree) };
    let definition: TreeDefinition | undefined;
    try {
      // Each failed build lists every problem so far, so only the outermost tree goes on after the first.
      if (depth === 0 || this.source.problems.length === 0) {
        definition = this.source.build(spec, (task) => ({ container: origins.get(task) }));
      }
    } catch (error) {
      if (!(error instanceof LoadError) || depth === 0) throw error;
    }
    this.#definitions.set(tree, definition);
    return definition;
  }

  /** Reads the node whose id is `owner[key]`. */
  #task(owner: object, key: string | number, walk: Walk, depth: number, origins: Map<TaskSpec, Json>): TaskSpec {
    const id = this.#follow(owner, key, walk);
    if (id === undefined) return FAULTY;
    const json = walk.nodes[id] as Json;
    if (depth > MAX_DEPTH) this.#refuse(json, `The tree is over ${MAX_DEPTH} levels deep here. Make it flatter.`);
    if (++this.#size > MAX_TASKS) this.#refuse(json, `The tree has over ${MAX_TASKS} tasks. Split it.`);

    const node = new Node(json, this.#fields);
    const translation = this.#translate(node, depth);
    walk.seen.add(id);
    walk.open.add(id);
    const children = [];
    for (const [list, index] of node.links) children.push(this.#task(list, index, walk, depth + 1, origins));
    walk.open.delete(id);
    if (!translation)
      return children.length > 0 ? { kind: 'composite', taskClass: Sequence, options: {}, children } : FAULTY;

    const { title = node.name } = node;
    const isSubtree = translation.kind === 'subtree';
    const isPlain = title === node.name && (isSubtree ? this.#project.byId.has(title) : BUILT_INS.has(title));
    const options = { name: isPlain ? undefined : title, comment: this.#fields.text(json, 'description'), id };
    const spec = { ...translation, options: { ...translation.options, ...options }, children, ...this.#layout(json) };
    if ((isLeaf(spec) || isSubtree) && children.length > 0) {
      node.report(`${quote(node.name)} is a leaf, so it cannot have children. Move them to a composite.`);
      return FAULTY;
    }
    origins.set(spec, json);
    return spec;
  }

  /** The id at `owner[key]`, if it leads to a node that has not been used yet. */
  #follow(owner: object, key: string | number, { nodes, seen, open }: Walk): string | undefined {
    const link: unknown = Reflect.get(owner, key);
    const report = (message: string): undefined => this.#fields.report(owner, key, message);
    if (typeof link !== 'string' && typeof link !== 'number')
      return report(`Expected a node's id, not ${describe(link)}.`);
    const id = String(link);
    if (!Object.hasOwn(nodes, id))
      return report(`There is no node ${quote(id)}.${this.#suggest(id, () => Object.keys(nodes))}`);
    if (open.has(id)) return report(`The node ${quote(id)} contains itself. Remove this link.`);
    if (seen.has(id)) return report(`The node ${quote(id)} is connected twice. Copy it, or make it a subtree.`);
    return isRecord(nodes[id]) ? id : report(`The node ${quote(id)} must be an object, not ${describe(nodes[id])}.`);
  }

  #translate(node: Node, depth: number): Translation | undefined {
    const { name } = node;
    const { tasks = {}, subtree } = this.options;
    const { categories, byId } = this.#project;
    if (name === '') return node.report('This node has no "name". Give it its type, such as "Sequence".');
    const category = categories.get(name) ?? this.#fields.text(node.json, 'category')?.toLowerCase();

    const given = Object.hasOwn(tasks, name) ? tasks[name] : undefined;
    if (isTaskClass(given)) return asClass(node, given);
    if (typeof given === 'function') return asCall(node, category, given);
    if (given) return asSubtree(given);
    const builtIn = BUILT_INS.get(name);
    if (builtIn) {
      const formula = formulaIn(node);
      return (formula === undefined ? undefined : this.standIns?.forFormula(node, formula)) ?? builtIn(node);
    }

    const target = byId.has(name) ? name : node.links.length === 0 ? subtree?.(name, node.properties) : undefined;
    if (typeof target === 'string') return this.#subtree(node, target, depth);
    if (target) return asSubtree(target);
    if (category === 'tree' || (category === undefined && UUID.test(name))) {
      return node.report(
        `The subtree ${quote(name)} is not in this file. Export the whole project, or give it in "tasks".`,
      );
    }

    const near = (): string =>
      this.#suggest(name, () => [
        ...Array.from(BUILT_INS.keys()),
        ...Array.from(categories.keys()),
        ...Object.keys(tasks),
      ]);
    if (category === 'composite' || category === 'decorator') {
      return (
        this.standIns?.placeholder(node, category) ??
        node.report(`The custom ${category} ${quote(name)} needs a class. Give one in "tasks".`)
      );
    }
    if (category !== 'action' && category !== 'condition' && node.links.length > 0) {
      const problem = (): string =>
        category === undefined
          ? `There is no node type ${quote(name)}.${near() || ' Give its class in "tasks".'}`
          : `The custom node ${quote(name)}, of the category ${quote(category)}, has children and needs a class. Give one in "tasks".`;
      return this.standIns?.forParent(node, category !== undefined || categories.has(name)) ?? node.report(problem());
    }
    if (category === undefined && !categories.has(name) && !this.#undeclared.has(name)) {
      this.#undeclared.add(name);
      node.warn(`${quote(name)} is not in "custom_nodes", so it is taken for a method of the agent.${near()}`);
    }
    return asCall(node, category);
  }

  #subtree(node: Node, name: string, depth: number): Translation | undefined {
    const tree = this.#project.find(name, node.json);
    if (!tree) return undefined;
    if (this.#openTrees.has(tree)) {
      return node.report(`The tree ${describe(tree.title ?? name)} contains itself through this node. Remove it.`);
    }
    if (name === node.name) node.warnOfUnused([]);
    const definition = this.#definitions.has(tree) ? this.#definitions.get(tree) : this.#tree(tree, depth);
    return definition && asSubtree(definition);
  }

  #variables(tree: Json): VariableKey[] {
    const properties = this.#fields.record(tree, 'properties');
    return Object.entries(properties).flatMap(([name, value]) => {
      if (name !== '' && ['string', 'number', 'boolean'].includes(typeof value)) return [variable(name, value)];
      this.#fields.warn(
        properties,
        name,
        `The property ${quote(name)} is left out: only named text, numbers and booleans become variables.`,
      );
      return [];
    });
  }

  #layout(owner: Json): { layout?: Json } {
    const display = this.#fields.record(owner, 'display');
    return Object.keys(display).length > 0 ? { layout: { ...display } } : {};
  }

  #suggest(name: string, known: () => readonly string[]): string {
    return this.#suggestions++ < MOST_SUGGESTIONS ? suggest(name, known()) : '';
  }

  #refuse(owner: Json, message: string): never {
    this.#fields.report(owner, undefined, message);
    throw new LoadError(this.source.problems);
  }
}

function asSubtree(definition: object): Translation {
  return { kind: 'subtree', taskClass: Subtree, options: { definition } };
}
