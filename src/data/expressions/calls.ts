import type { Context } from '../../runtime/base-tasks/context';
import { distanceTo } from '../../spatial/places';
import type { Compiler } from './compiler';
import { answerOf, readOnly } from './faults';
import { OF_ONE, OF_TWO } from './numbers';
import { isUnset, register, release, type Evaluate } from './register';
import type { TermOf } from './syntax';

type Call = TermOf<'call'>;

export function compileCall(term: Call, compiler: Compiler): Evaluate {
  const args = term.args.map((arg) => compiler.compile(arg));
  const registered = compiler.expression.functions.get(term.name);
  if (registered) return callRegistered(registered as (...args: unknown[]) => unknown, args, term, compiler);
  if (term.name === 'distance') return callDistance(args, term, compiler);
  if (args.length > 1) return callWithSeveral(args, term, compiler);
  return OF_ONE[term.name](args[0], compiler.otherwise(term.name, term, term.args[0]));
}

/** `min`, `max` and `clamp`: each argument after the first is a floor or a ceiling for the result so far. */
function callWithSeveral(args: readonly Evaluate[], term: Call, compiler: Compiler): Evaluate {
  const { name } = term;
  return args.reduce((soFar, arg, place) => {
    const isFloor = name === 'max' || (name === 'clamp' && place === 1);
    return OF_TWO[isFloor ? 'max' : 'min'](soFar, arg, compiler.otherwise(name, term, term.args[0], term.args[place]));
  });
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
    return compiler.checked(
      term,
      typeof result === 'number' ? result : answerOf(compiler.expression.text, term, result),
    );
  };
}

function valuesOf(args: readonly Evaluate[], agent: unknown, context: Context, subject: unknown): unknown[] {
  return args.map((arg) => release(arg(agent, context, subject)));
}
