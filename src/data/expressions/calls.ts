import type { Context } from '../../runtime/base-tasks/context';
import { cached } from '../../runtime/common/cached';
import { describe } from '../../runtime/common/text';
import { isThenable } from '../../runtime/common/thenable';
import { distanceTo } from '../../spatial/places';
import type { Compiler } from './compiler';
import { isUnset, NUMBER, register, release, type Evaluate } from './register';
import type { TermOf } from './syntax';

type Call = TermOf<'call'>;

export function compileCall(term: Call, compiler: Compiler): Evaluate {
  const args = term.args.map((arg) => compiler.compile(arg));
  const registered = compiler.expression.functions.get(term.name);
  if (registered) return callRegistered(registered as (...args: unknown[]) => unknown, args, term, compiler);
  if (term.name === 'distance') return callDistance(args, term, compiler);
  return args.length === 1 ? callWithOne(args[0], term, compiler) : callWithSeveral(args, term, compiler);
}

function callWithOne(arg: Evaluate, term: Call, compiler: Compiler): Evaluate {
  const [name] = ['abs', 'floor', 'ceil', 'round', 'sqrt'].filter((each) => each === term.name);
  return (agent, context, subject) => {
    const held = arg(agent, context, subject);
    if (typeof held !== 'number') return compiler.requireNumber(name, term.args[0], held);
    const x = register.value;
    if (name === 'abs') register.value = Math.abs(x);
    else if (name === 'floor') register.value = Math.floor(x);
    else if (name === 'ceil') register.value = Math.ceil(x);
    else register.value = name === 'round' ? Math.round(x) : Math.sqrt(x);
    return compiler.checkedNumber(term);
  };
}

/** `min`, `max` and `clamp`: each argument after the first is a floor or a ceiling for the result so far. */
function callWithSeveral(args: readonly Evaluate[], term: Call, compiler: Compiler): Evaluate {
  const isFloor = args.map((_, place) => term.name === 'max' || (term.name === 'clamp' && place === 1));
  return (agent, context, subject) => {
    let result = 0;
    let isSet = true;
    for (let place = 0; place < args.length; place++) {
      const held = args[place](agent, context, subject);
      if (typeof held !== 'number') {
        compiler.requireNumber(term.name, term.args[place], held);
        isSet = false;
      } else if (place === 0) result = register.value;
      else result = isFloor[place] ? Math.max(result, register.value) : Math.min(result, register.value);
    }
    register.value = result;
    return isSet ? NUMBER : undefined;
  };
}

function callDistance([first, second]: readonly Evaluate[], term: Call, compiler: Compiler): Evaluate {
  return (agent, context, subject) => {
    const from = release(first(agent, context, subject));
    const to = release(second(agent, context, subject));
    if (isUnset(from) || isUnset(to)) return undefined;
    register.value = distanceTo(to, from, context);
    // An entity that is gone is as good as unset.
    return register.value === Infinity ? undefined : compiler.checkedNumber(term);
  };
}

function callRegistered(
  run: (...args: unknown[]) => unknown,
  args: readonly Evaluate[],
  term: Call,
  compiler: Compiler,
): Evaluate {
  const [first, second] = args;
  return (agent, context, subject) => {
    const reading = readOnly(context);
    let result: unknown;
    // For speed, only a long list of arguments is put in an array.
    if (!first) result = run(agent, reading);
    else if (!second) result = run(agent, reading, release(first(agent, context, subject)));
    else if (args.length > 2) result = run(agent, reading, ...valuesOf(args, agent, context, subject));
    else
      result = run(agent, reading, release(first(agent, context, subject)), release(second(agent, context, subject)));
    // A condition's function may answer with a status, and the text "failure" would count as true.
    if (result === 'success' || result === 'failure') return result === 'success';
    if (result === 'running' || typeof result === 'function' || isThenable(result)) {
      // Nothing awaits a refused promise, and its rejection would end the process.
      if (isThenable(result)) result.then(undefined, () => {});
      const what = isThenable(result) ? 'a promise' : describe(result);
      return compiler.fail(term, `${compiler.textOf(term)} gave ${what}, but must answer at once with a value.`);
    }
    return compiler.checked(term, result);
  };
}

function valuesOf(args: readonly Evaluate[], agent: unknown, context: Context, subject: unknown): unknown[] {
  return args.map((arg) => release(arg(agent, context, subject)));
}

/** The context as a function gets it when an expression calls it. */
const readOnly = /* @__PURE__ */ cached((context: Context): Context => Object.create(context, REFUSALS) as Context);

const REFUSALS = /* @__PURE__ */ Object.fromEntries(
  ['set', 'clear', 'send', 'random'].map((name) => {
    const refuse = (): never => {
      throw new TypeError(`An expression only reads, so a function that it calls cannot use context.${name}.`);
    };
    return [name, { value: refuse }];
  }),
);
