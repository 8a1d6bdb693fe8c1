import { isVariable } from '../blackboard/variable';
import { AbortType } from '../common/status';
import { describe, messageOf, quote, suggest } from '../common/text';
import type { ParamField, ParamType } from './param';
import { choiceProblem, paramProblem, typeProblem } from './param-check';
import { DIRECT } from './private-hooks';
import { factsOf, isTaskClass, type ClassFacts, type Options } from './task-class';
import { isLeaf, isTimedGate, type TaskKind, type TaskSpec } from './task-spec';

const COMMON_OPTIONS = new Map<string, ParamType>([
  ['name', 'string'],
  ['comment', 'string'],
  ['id', 'string'],
  ['instant', 'boolean'],
  ['disabled', 'boolean'],
  ['priority', 'number'],
  ['abort', 'string'],
]);

const NO_GUARDED_CHILD = 'It has no child. Add the task that it guards';

const NEGATE_IS_RESERVED =
  'A param cannot be called "negate", which is an option of guards. Rename it to "negated": tree files that set the old name then set that.';

type Report = (message: string | undefined) => void;

interface Validating {
  validate?(options: Options, children: readonly TaskSpec[]): string | undefined;
}

/** Checks one task by itself. Returns what its class is like, if it has a usable one. */
export function checkTask(spec: TaskSpec, enabledChildren: number, report: Report): ClassFacts | undefined {
  const facts = checkClass(spec, report);
  if (!facts) return undefined;
  checkChildren(spec, facts, enabledChildren, report);
  let isSound = true;
  checkOptions(spec, facts, (message) => {
    isSound &&= message === undefined;
    report(message);
  });
  if (isSound) report((spec.taskClass as Validating).validate?.(spec.options, spec.children));
  return facts;
}

function checkClass(spec: TaskSpec, report: Report): ClassFacts | undefined {
  const { kind, taskClass } = spec;
  const base = baseOf(kind === 'guard' && isTimedGate(taskClass) ? 'decorator' : kind);
  if (!isTaskClass(taskClass)) {
    const hint = isLeaf(spec) || kind === 'guard' ? ' For a function, give a name first.' : '';
    return void report(`Expected a class that extends ${base}, but got ${describe(taskClass)}.${hint}`);
  }
  let facts: ClassFacts;
  try {
    facts = factsOf(taskClass);
  } catch (error) {
    return void report(`Its constructor threw: ${messageOf(error)}`);
  }
  if (baseOf(facts.kind) !== base) {
    return void report(`This class extends ${baseOf(facts.kind)}, not ${base}. Add it with the word for its kind.`);
  }
  const isLeafClass = facts.kind === 'action' || facts.kind === 'conditional';
  if (isLeafClass && !(facts.overrides.onUpdate || DIRECT in taskClass)) report('Give this class an onUpdate method.');
  const commonNames = Array.from(facts.params.keys()).filter((name) => COMMON_OPTIONS.has(name));
  for (const name of new Set([...facts.clashes, ...commonNames])) {
    report(`The field ${quote(name)} is named like a common option or a member of ${base}. Rename it.`);
  }
  if (facts.params.has('negate')) report(NEGATE_IS_RESERVED);
  return facts;
}

function baseOf(kind: TaskKind): string {
  if (kind === 'guard') return 'Conditional';
  return kind === 'subtree' ? 'Decorator' : kind[0].toUpperCase() + kind.slice(1);
}

function checkChildren(spec: TaskSpec, facts: ClassFacts, enabledChildren: number, report: Report): void {
  const { kind, children } = spec;
  const isChildless = isLeaf(spec) || kind === 'subtree';
  const most = isChildless ? 0 : kind === 'guard' ? 1 : facts.maxChildren;
  if (children.length === 0 && !isChildless) {
    report(kind === 'composite' ? 'It is empty. Add a task to it.' : 'It has no child. Add the task that it wraps.');
  } else if (enabledChildren > most) {
    report(`Too many children: it has ${enabledChildren}, and takes at most ${most}. Group them in a sequence.`);
  }
}

function checkOptions(spec: TaskSpec, facts: ClassFacts, report: Report): void {
  for (const [name, value] of Object.entries(spec.options)) {
    if (value === undefined) continue;
    const field = facts.params.get(name);
    const type = COMMON_OPTIONS.get(name);
    if (name === 'run' && DIRECT in spec.taskClass) report(typeProblem(name, 'function', value));
    else if (field) report(givenParamProblem(name, field, value));
    else if (name === 'abort') report(abortProblem(spec, facts));
    else if (name === 'negate') report(negateProblem(spec));
    else if (type) report(typeProblem(name, type, value));
    else {
      const known = [...Array.from(facts.params.keys()), ...Array.from(COMMON_OPTIONS.keys())].filter(
        (key) => takesAbort(spec) || key !== 'abort',
      );
      if (spec.kind === 'guard') known.push('negate');
      const isField = Object.hasOwn(new spec.taskClass(), name);
      const hint = isField ? ' To set that field from a tree, declare it with param().' : suggest(name, known);
      report(`There is no option or param ${quote(name)}.${hint}`);
    }
  }
  for (const [name, { required }] of facts.params) {
    if (required && spec.options[name] === undefined) report(`${quote(name)} is required. Give it a value.`);
  }
}

function givenParamProblem(name: string, field: ParamField, value: unknown): string | undefined {
  if (field.options?.isList) {
    const isIds = Array.isArray(value) && Array.from(value).every((id) => typeof id === 'string');
    return isIds ? undefined : `${quote(name)} takes an array of task ids, such as ["door"], not ${describe(value)}.`;
  }
  if (field.use === 'task') return typeProblem(name, 'string', value);
  if (!isVariable(value)) {
    if (field.use === 'input') return paramProblem(name, field, value);
    return `${quote(name)} is written to, so it takes a variable, not ${describe(value)}.`;
  }
  // A variable may start unset or out of range, but not as the wrong sort of thing.
  const { initial } = value;
  const isComparable = ['boolean', 'number', 'string'].includes(typeof initial) && !field.options?.choices;
  const problem = isComparable && paramProblem(name, field, typeof initial === 'number' ? 1 : initial);
  return problem
    ? `${quote(name)} cannot be the variable ${quote(value.name)}, which holds a ${typeof initial}.`
    : undefined;
}

function takesAbort({ kind, taskClass }: TaskSpec): boolean {
  return kind === 'composite' || kind === 'guard' || isTimedGate(taskClass);
}

function negateProblem({ kind, taskClass, options }: TaskSpec): string | undefined {
  if (kind === 'conditional')
    return `${NO_GUARDED_CHILD}. Only guards take "negate": without a child, use an inverter.`;
  return kind === 'guard' || isTimedGate(taskClass)
    ? typeProblem('negate', 'boolean', options.negate)
    : 'Only guards take "negate". Use an inverter.';
}

function abortProblem(spec: TaskSpec, facts: ClassFacts): string | undefined {
  const { abort } = spec.options;
  if (spec.kind === 'conditional') return `${NO_GUARDED_CHILD}, or put "abort" on the composite around it.`;
  if (!takesAbort(spec)) {
    return 'Only composites, guards and cooldowns take "abort". Put it on the composite around this task.';
  }
  if (facts.isParallel && abort !== 'none') {
    return 'It has no single branch to abort. Put "abort" on a sequence or selector inside it, or use a guard.';
  }
  return choiceProblem('abort', Object.values(AbortType), abort);
}
