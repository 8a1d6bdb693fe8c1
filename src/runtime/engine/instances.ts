// Makes task instances, and connects their params.
import { Cell, Source } from '../blackboard/cell';
import { initialValueOf, type VariableKey } from '../blackboard/variable';
import { noteInstances } from '../common/makers';
import { TaskError } from '../common/task-error';
import { BOUND, type KeyHooks } from '../definition/private-hooks';
import type { AnyDefinition } from '../definition/tree-definition';
import { negated } from './answers';
import { outermostBlackboardOf } from './context';
import { linkTask } from './link';
import { observe, stopObserving } from './observers';
import type { Node } from './program/node';
import { boundField } from './program/params';
import { Program } from './program/program';
import type { TaskInstance } from './program/task-instance';
import { prepareShortCuts } from './short-cuts';
import type { Pages } from './state/pool';
import { forgetFound, type Link, type Runner } from './state/runner';
import { instanceOf } from './state/task-state';

type Fields = Record<string, unknown>;

/** Makes a definition ready to run, with the instances that all its agents share. */
export function createProgram(definition: AnyDefinition, link: Link, pages: Pages): Program {
  const program = new Program(definition, pages);
  for (const node of program.nodes) {
    if (node.isNegated && node.fn) node.fn = negated(node.fn);
    if (node.taskSlot >= 0) continue;
    bindParams((node.shared = createTask(node, link)), node, link);
  }
  prepareShortCuts(program);
  return program;
}

/** A param of a shared task that is bound to a variable. It stands for the cell of whichever agent the task is working for. */
class SharedVariable {
  constructor(
    private readonly link: Link,
    private readonly slot: number,
  ) {}

  get key(): VariableKey | undefined {
    return cellIn(this.link.runner!, this.slot).key;
  }

  get value(): unknown {
    return cellIn(this.link.runner!, this.slot).value;
  }

  set value(value: unknown) {
    cellIn(this.link.runner!, this.slot).value = value;
  }
}

function cellIn({ slots }: Runner, slot: number): Cell {
  return slots[slot] as Cell;
}

/** Gives a new agent its slots. The instance of a built-in waits for its first use, since no hook could tell. */
export function createOwnTasks(runner: Runner): void {
  const { instanced, emptySlots } = runner.program;
  if (emptySlots.length === 0) return;
  const slots: Runner['slots'] = (runner.slots = emptySlots.slice());
  for (const node of instanced) if (!node.facts.isBuiltIn) slots[node.taskSlot] = createTask(node, runner);
}

/** An instance that works for this agent alone. For a task that is shared, it is one to look at: the engine does not run it. */
export function instantiate(runner: Runner, node: Node): TaskInstance {
  const task = createTask(node, runner);
  if (node.taskSlot >= 0) runner.slots[node.taskSlot] = task;
  connect(runner, node, task);
  return task;
}

export function createTask(node: Node, link: Link): TaskInstance {
  let task: TaskInstance;
  try {
    task = new node.info.spec.taskClass() as TaskInstance;
  } catch (error) {
    throw new TaskError(node.info.path, error);
  }
  const { facts } = node;
  if (facts.birthplaces.length > 0) facts.birthplaces = noteInstances(task, facts.fields, facts.birthplaces);
  linkTask(task, node, link);
  for (const { name, constant, isDefault } of node.params.constants) {
    // A default that differs from one instance to the next, such as `param(nextId++)`, stays the agent's own.
    if (!isDefault || (task as unknown as Record<string, Cell>)[name].value === constant.value)
      (task as unknown as Fields)[name] = constant;
  }
  return task;
}

/** Moves an instance to another place in a tree, and gives it the constants of that place. */
export function attachTask(task: TaskInstance, node: Node, link: Link): TaskInstance {
  linkTask(task, node, link);
  for (const { name, constant } of node.params.constants) (task as unknown as Fields)[name] = constant;
  return task;
}

/** Finds the cells of the agent's variables, and connects its tasks to those and to each other. */
export function bindTasks(runner: Runner): void {
  const { program, slots } = runner;
  // An agent whose tasks only use their params needs no blackboard, until something asks for one.
  const board =
    runner.board === null && runner.host.outer === null && program.bindsOnlyOwn ? null : outermostBlackboardOf(runner);
  for (const { key, slot } of program.bound) {
    slots[slot] = board ? board.cell(key) : cellFor(key);
    (key as KeyHooks)[BOUND]?.(runner);
  }
  for (const { node, slot } of program.observed) observe(runner, node, cellIn(runner, slot));
  for (const node of program.instanced)
    if (slots[node.taskSlot] !== null) connect(runner, node, slots[node.taskSlot] as object);
}

function cellFor(key: VariableKey): Cell {
  const cell = new Cell();
  cell.fill(initialValueOf((cell.key = key)), Source.Initial);
  return cell;
}

/** Gives an instance the agent's variables, and the tasks that it refers to. */
export function connect(runner: Runner, node: Node, task: object): void {
  bindParams(task, node, runner, runner);
  for (const { name, ids } of node.params.references) (task as Fields)[name] = { value: referredTo(runner, node, ids) };
}

/** A task that is shared has no `owner`. Computed values come last, since their params are also among the `variables`. */
function bindParams(task: object, { params }: Node, link: Link, owner?: Runner): void {
  for (const param of params.variables) {
    (task as Fields)[param.name] = boundField(
      param,
      owner ? cellIn(owner, param.slot) : new SharedVariable(link, param.slot),
    );
  }
  for (const param of params.computed)
    (task as Fields)[param.name] = boundField(param, param.key.cellFor(task, param.field.options?.type));
}

function referredTo(runner: Runner, node: Node, ids: string | readonly string[]): unknown {
  if (typeof ids === 'string') return instanceOf(runner, runner.program.targetOf(node, ids));
  return Object.freeze(ids.map((id) => referredTo(runner, node, id)));
}

/** Ends what `bindTasks` began, and forgets whatever else was worked out from the program. */
export function unbindTasks(runner: Runner): void {
  stopObserving(runner);
  forgetFound(runner);
  if (runner.extras) runner.extras.contexts = null;
}
