import { bind, type Binding } from '../../../../runtime/blackboard/binding';
import { isComputed } from '../../../../runtime/blackboard/computed';
import {
  isVariable,
  valueProblem,
  variable,
  type Variable,
  type VariableKey,
} from '../../../../runtime/blackboard/variable';
import { ByName } from '../../../../runtime/catalogue/composites/by-name';
import { brandOf } from '../../../../runtime/common/brand';
import { isPlainObject } from '../../../../runtime/common/plain-data';
import { placeholderFunctions } from '../../../../data/files/placeholders';
import type { TaskInfo } from '../../../../runtime/definition/flatten';
import { typeOfSpec, type TaskSpec } from '../../../../runtime/definition/task-spec';
import { TreeDefinition } from '../../../../runtime/definition/tree-definition';
import { TaskControls } from '../inputs';
import type { Memory } from '../memory';
import { Expressions } from './expressions';
import { standInFor } from './stand-in';

/** A copy of a tree, with the same shape and ids, in which a stand-in plays each part that needs the game. */
export class Cast {
  readonly definition: TreeDefinition;
  /** Those of every task that can run, in depth-first order. Each use of a subtree has its own. */
  readonly controls: TaskControls[] = [];
  readonly expressions: Expressions;
  private readonly copies = new Map<unknown, unknown>();
  private readonly uses = new Map<string, number>();

  constructor(
    private readonly original: TreeDefinition,
    private readonly memory: Memory,
  ) {
    this.expressions = new Expressions(memory.choices, (key) => this.value(key) as VariableKey);
    this.definition = this.tree(original, original.tasks[0], original);
    this.expressions.game.finish();
  }

  /** `whole` is the definition that `root` was flattened in: the simulated one, or one that a value holds. */
  private tree({ source }: TreeDefinition, root: TaskInfo, whole: TreeDefinition): TreeDefinition {
    const spec = this.task(root, whole);
    return TreeDefinition.from({ ...source, root: spec, variables: this.value(source.variables) as VariableKey[] });
  }

  private task(task: TaskInfo, whole: TreeDefinition): TaskSpec {
    const { spec } = task;
    // Otherwise every unnamed condition would be called "condition".
    const functionName = placeholderFunctions.get(spec.options.run as object);
    const mayRename = !(task.parent?.spec.taskClass.prototype instanceof ByName);
    const name = spec.options.name ?? functionName ?? task.name;
    const isDrawn = whole === this.original;
    const id = isDrawn ? task.id : undefined;
    const place = isDrawn ? (task.parent?.name ?? '') : whole.name;
    const controls = new TaskControls({ key: this.keyOf(task, name, whole), name, id, place }, this.memory.choices);
    if (task.enabled) this.controls.push(controls);

    if (spec.kind === 'subtree') {
      const definition = this.tree(spec.options.definition as TreeDefinition, task.children[0], whole);
      return { ...spec, options: { ...spec.options, definition, bind: this.value(spec.options.bind) } };
    }
    if (task.enabled) this.expressions.note(task, controls.owner);
    const { taskClass = spec.taskClass, run, where, transitions, considerations } = standInFor(task, controls);
    const options = {
      ...(this.value(spec.options) as object),
      ...(run && { run }),
      ...(where && { where }),
      ...(transitions && { transitions: this.value(transitions, true) }),
      ...(considerations && { considerations: this.value(considerations, true) }),
      ...(functionName && mayRename && { name }),
    };
    return { ...spec, taskClass, options, children: task.children.map((child) => this.task(child, whole)) };
  }

  /** A made-up id holds the task's index, which any edit above it changes. */
  private keyOf({ spec, scope, parent }: TaskInfo, name: string, whole: TreeDefinition): string {
    const tree = whole === this.original ? '' : whole.name;
    const own = spec.options.id ?? [typeOfSpec(spec), name, spec.options.name === undefined ? parent?.name : ''];
    const key = JSON.stringify([tree, scope.prefix, own]);
    this.uses.set(key, (this.uses.get(key) ?? 0) + 1);
    return key + this.uses.get(key)!;
  }

  /** With `hasStandIns`, the functions in it have been replaced already. */
  private value(value: unknown, hasStandIns = false): unknown {
    if (isComputed(value)) return this.expressions.copyOf(value);
    if (typeof value === 'function') return hasStandIns ? value : () => `${value.name}()`;
    if (isVariable(value) || brandOf(value) === 'definition') {
      if (!this.copies.has(value)) this.copies.set(value, this.copy(value as VariableKey | TreeDefinition));
      return this.copies.get(value);
    }
    if (brandOf(value) === 'binding') {
      const binding = value as Binding;
      return bind(this.value(binding.key) as Variable<unknown>, this.value(binding.value));
    }
    if (Array.isArray(value)) return value.map((element) => this.value(element, hasStandIns));
    if (!isPlainObject(value) || brandOf(value) !== undefined) return value;
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, this.value(member, hasStandIns)]));
  }

  private copy(value: VariableKey | TreeDefinition): unknown {
    if (value instanceof TreeDefinition) return this.tree(value, value.tasks[0], value);
    const { name, initial, scope, entity, type, min, max, choices, description } = value;
    // Only the game can run a factory.
    const start = typeof initial === 'function' ? this.memory.made.get(name) : this.value(initial);
    // What was given in an earlier run may not fit a declaration that has been edited since.
    const fits = valueProblem(name, value, start) === undefined;
    return variable(name, fits ? start : undefined, { scope, entity, type, min, max, choices, description });
  }
}
