import { isKey, isVariable, sampleOf } from '../blackboard/variable';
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

const NO_CHILD = 'It has no child. Add a task to it';

type Report = (message: string | undefined) => void;

interface Validating {
  validate?(options: Options, children: readonly TaskSpec[]): string | undefined;
}

/** Checks one task by itself. Returns what its class is like, if it has a usable one. */
export function checkTask(spec: TaskSpec, enabledChildren: number, report: Report): ClassFacts | undefined {
  const facts = checkClass(spec, report);
  if (!facts) return undefined;
  const { kind, taskClass, options, children } = spec;
  const isChildless = isLeaf(spec) || kind === 'subtree';
  const most = isChildless ? 0 : kind === 'guard' ? 1 : facts.maxChildren;
  if (children.length === 0 && !isChildless) {
    report(kind === 'composite' ? 'It is empty. Add a task to it.' : `${NO_CHILD}.`);
  } else if (enabledChildren > most) {
    report(`Too many children: it has ${enabledChildren}, and takes at most ${most}. Use a sequence.`);
  }
  const problems = Object.keys(options).map((name) => optionProblem(spec, facts, name));
  for (const [name, { required }] of facts.params) {
    if (required && options[name] === undefined) problems.push(`${quote(name)} is required. Give it a value.`);
  }
  if (problems.some(Boolean)) problems.forEach(report);
  else report((taskClass as Validating).validate?.(options, children));
  return facts;
}

function checkClass(spec: TaskSpec, report: Report): ClassFacts | undefined {
  const { kind, taskClass } = spec;
  const base = baseOf(kind === 'guard' && isTimedGate(taskClass) ? 'decorator' : kind);
  if (!isTaskClass(taskClass)) {
    const hint = isLeaf(spec) || kind === 'guard' ? ' For a function, give a name first.' : '';
    return void report(`Expected a class that extends ${base}, not ${describe(taskClass)}.${hint}`);
  }
  let facts: ClassFacts;
  try {
    facts = factsOf(taskClass);
  } catch (error) {
    return void report(`Its constructor threw: ${messageOf(error)}`);
  }
  if (baseOf(facts.kind) !== base) {
    return void report(`This class extends ${baseOf(facts.kind)}, not ${base}. Use the method for that.`);
  }
  if (isLeaf(facts) && !(facts.overrides.onUpdate || DIRECT in taskClass))
    report('Give this class an onUpdate method.');
  for (const name in facts.fields) {
    if (facts.clashes.includes(name) || (facts.params.has(name) && COMMON_OPTIONS.has(name))) {
      report(`The field ${quote(name)} is named like an option or a member of ${base}. Rename it.`);
    }
    if (facts.nesting.includes(name))
      report(`The field ${quote(name)} has a param inside it. Give that its own field.`);
  }
  if (facts.sharesFields) report('All agents would share its fields. Remove "stateless".');
  if (facts.params.has('negate')) {
    report('"negate" is an option of guards. Rename it to "negated".');
  }
  return facts;
}

function baseOf(kind: TaskKind): string {
  if (kind === 'guard') return 'Conditional';
  return kind === 'subtree' ? 'Decorator' : kind[0].toUpperCase() + kind.slice(1);
}

function optionProblem(spec: TaskSpec, facts: ClassFacts, name: string): string | undefined {
  const { kind, taskClass } = spec;
  const value = spec.options[name];
  const field = facts.params.get(name);
  const type = COMMON_OPTIONS.get(name);
  const isGuard = kind === 'guard' || isTimedGate(taskClass);
  const takesAbort = isGuard || kind === 'composite';
  if (value === undefined) return undefined;
  if (name === 'run' && DIRECT in taskClass) return typeProblem(name, 'function', value);
  if (field) return givenParamProblem(name, field, value);
  if (name === 'negate') {
    if (kind === 'conditional') return `${NO_CHILD}, or use an inverter. Only guards take "negate".`;
    return isGuard ? typeProblem(name, 'boolean', value) : 'Only guards take "negate". Use an inverter.';
  }
  if (name === 'abort') {
    if (kind === 'conditional') return `${NO_CHILD}, or put "abort" on the composite around it.`;
    if (!takesAbort)
      return 'Only composites, guards and cooldowns take "abort". Put "abort" on the composite around it.';
    return facts.isParallel && value !== 'none'
      ? 'It has no single branch to abort. Put "abort" on a sequence, a selector or a guard inside it.'
      : choiceProblem(name, ['none', 'self', 'lowerPriority', 'both'], value);
  }
  if (type) return typeProblem(name, type, value);
  const known = Array.from(facts.params.keys()).concat(Array.from(COMMON_OPTIONS.keys()));
  // The last of the common options is `abort`.
  if (!takesAbort) known.pop();
  if (kind === 'guard') known.push('negate');
  const hint = Object.hasOwn(facts.fields, name)
    ? ' To set that field, declare it with param().'
    : suggest(name, known);
  return `There is no option or param ${quote(name)}.${hint}`;
}

function givenParamProblem(name: string, field: ParamField, value: unknown): string | undefined {
  if (field.options?.check) return field.options.check(name, value);
  if (field.use === 'task') return typeProblem(name, 'string', value);
  if (!isKey(value)) {
    if (field.use === 'input') return isVariable(value) ? undefined : paramProblem(name, field, value);
    return `${quote(name)} is written to, so it takes a variable, not ${describe(value)}.`;
  }
  // A variable may start unset or out of range, but not as the wrong sort of thing.
  const sample = sampleOf(value);
  return sample !== undefined && !field.options?.choices && paramProblem(name, field, sample)
    ? `${quote(name)} cannot be the variable ${quote(value.name)}, which holds a ${typeof sample}.`
    : undefined;
}
