import type { Computed } from '../../runtime/base-tasks/computed';
import type { Context } from '../../runtime/base-tasks/context';
import { makeComputed } from '../../runtime/blackboard/computed';
import type { VariableKey } from '../../runtime/blackboard/variable';
import { brandOf } from '../../runtime/common/brand';
import type { RunnerContext } from '../../runtime/engine/context';
import type { AnyFunction } from '../files/registry-entries';
import { Closures, NO_SUBJECT } from './closures';
import type { Checked } from './compiler';
import { isAskedAsTest } from './entity-zero';
import { withOwnEntry } from './entries';
import { CALLS } from './mark';
import { tellParts } from './parts';
import { ENTITY_ZERO, hold, release, type Evaluate } from './register';
import type { Term } from './syntax';
import { inputsOf, usesOf } from './uses';

/** The evaluations after which an expression is compiled again, with the aids to speed that not all can have. */
const HOT_AFTER = 1000;

/** Makes the computed value of an expression that has passed its checks. */
export function makeExpression(
  text: string,
  term: Term,
  declared: ReadonlyMap<string, VariableKey>,
  functionNamed: (name: string) => AnyFunction,
): Computed<unknown> {
  const { variables, functionNames, isPolled, tells } = usesOf(term, declared);
  const functions = new Map(Array.from(functionNames, (name) => [name, functionNamed(name)]));
  const checked: Checked = { text, term, variables, functions };
  let plain = new Closures(checked).compile(term);
  let runsUntilHot = HOT_AFTER;
  let telling: Evaluate | undefined;
  const evaluate = (first: unknown, second: unknown, third: unknown): unknown => {
    const hasSubject = third !== undefined && brandOf(third) === 'context';
    const context = (hasSubject ? third : second) as Context & Partial<RunnerContext>;
    if (runsUntilHot > 0 && --runsUntilHot === 0) plain = compileHot(checked);
    const run = context.runner?.tracers && tells ? (telling ??= compileTelling(checked)) : plain;
    const held = hasSubject ? run(second, context, first) : run(first, context, NO_SUBJECT);
    return (held === ENTITY_ZERO && isAskedAsTest(evaluate, context)) || release(held);
  };
  return makeComputed({
    name: text,
    reads: Array.from(variables.values()),
    isPolled,
    evaluate: Object.assign(evaluate, { [CALLS]: functions }),
  });
}

function compileHot(checked: Checked): Evaluate {
  const closures = new Closures(checked);
  closures.isHot = true;
  return withOwnEntry(closures.compile(checked.term));
}

/** Closures that also tell a tree's tracers their parts. Nothing is read twice, so being recorded changes no run. */
function compileTelling(checked: Checked): Evaluate {
  const inputs = inputsOf(checked.term, checked.variables);
  let values = new Map<Term, unknown>();
  const evaluate = new Closures(checked, (term, value) => values.set(term, value)).compile(checked.term);
  return (agent, context, subject) => {
    // A function that it calls may evaluate this same expression.
    const outer = values;
    const own = (values = new Map());
    let held: unknown;
    try {
      held = evaluate(agent, context, subject);
    } finally {
      values = outer;
    }
    tellParts(context, checked.text, checked.term, inputs, own);
    const result = hold(own.get(checked.term));
    return held === ENTITY_ZERO ? held : result;
  };
}
