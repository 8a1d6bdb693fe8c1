// Makes task instances, and connects their params.
import { noteInstances } from '../common/makers';
import { TaskError } from '../common/task-error';
import type { AnyDefinition } from '../definition/tree-definition';
import { negated } from './answers';
import { blackboardOf } from './context';
import { forgetFound } from './find-tasks';
import { linkTask } from './link';
import { observe, stopObserving } from './observers';
import type { Node } from './program/node';
import { boundField } from './program/params';
import { Program } from './program/program';
import type { TaskInstance } from './program/task-instance';
import { prepareShortCuts } from './short-cuts';
import type { Link, Runner } from './state/runner';
import { instanceOf } from './state/task-state';

type Fields = Record<string, unknown>;

/** Makes a definition ready to run, with the instances that all its agents share. */
export function createProgram(definition: AnyDefinition, link: Link): Program {
  const program = new Program(definition);
  for (const node of program.nodes) if (node.isNegated && node.fn) node.fn = negated(node.fn);
  prepareShortCuts(program);
  for (const node of program.nodes) if (node.taskSlot < 0) node.shared = createTask(node, link);
  return program;
}

export function createOwnTasks(runner: Runner): void {
  const { instanced } = runner.program;
  if (instanced.length > 0) runner.tasks = instanced.map((node) => createTask(node, runner));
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
  return attachTask(task, node, link);
}

/** Attaches an instance to its place in a tree, and gives it the constants of that place. */
export function attachTask(task: TaskInstance, node: Node, link: Link): TaskInstance {
  linkTask(task, node, link);
  for (const { name, constant } of node.params.constants) (task as unknown as Fields)[name] = constant;
  return task;
}

/** Connects the params of the agent's own tasks to its variables, and their task references to each other. */
export function bindTasks(runner: Runner): void {
  const { program } = runner;
  for (const node of program.instanced) {
    const fields = instanceOf(runner, node) as unknown as Fields;
    const { variables, references } = node.params;
    for (const param of variables) {
      const cell = blackboardOf(runner, node).cell(param.key);
      if (node.isWatched && !node.isPolled && param.field.use !== 'output') observe(runner, node, cell);
      fields[param.name] = boundField(param, cell);
    }
    for (const { name, ids } of references) fields[name] = { value: referredTo(runner, node, ids) };
  }
}

function referredTo(runner: Runner, node: Node, ids: string | readonly string[]): unknown {
  if (typeof ids === 'string') return instanceOf(runner, runner.program.targetOf(node, ids));
  return Object.freeze(ids.map((id) => referredTo(runner, node, id)));
}

/** Ends what `bindTasks` began, and forgets whatever else was worked out from the program. */
export function unbindTasks(runner: Runner): void {
  stopObserving(runner);
  forgetFound(runner);
  runner.wiring = null;
}
