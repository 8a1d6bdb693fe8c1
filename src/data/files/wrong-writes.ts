// Finds the built-in tasks that write to a variable what its declaration, or else its initial value, rules out.
import { isKey, isVariable, valueProblem, type VariableKey } from '../../runtime/blackboard/variable';
import { describe, quote } from '../../runtime/common/text';
import { builtInTypeOf } from '../../runtime/definition/task-class';
import type { TaskSpec } from '../../runtime/definition/task-spec';
import { isTypeGuessed, sortOfTerm, sortOfValue, sortOfVariable, WORDS, type Sort } from '../expressions/check';
import { parseExpression } from '../expressions/parse';
import type { Term } from '../expressions/syntax';

type Variables = ReadonlyMap<string, VariableKey>;

/** One thing that a param may give. */
interface Given {
  readonly sort: Sort;
  /** As a message names it. */
  readonly shown: string;
  /** Its value, if that is known before the tree runs. */
  readonly constant?: unknown;
  /** The variable that it is read from. */
  readonly source?: VariableKey;
}

/** Says what is wrong with the task's write, if anything. */
export function wrongWrite({ taskClass, options }: TaskSpec, variables: Variables): string | undefined {
  const { variable: key, value, amount } = options;
  if (!isKey(key)) return undefined;
  const held = sortOfVariable(key);
  const holds = `${quote(key.name)} holds ${WORDS[held]}`;
  switch (builtInTypeOf(taskClass)) {
    case 'setVariable':
      return possibleValues(value, variables)
        .map((given) => {
          const problem = valueProblem(key.name, key, given.constant);
          if (problem) return `The variable ${problem}`;
          // An object may give way to what stands for one, such as an entity's id.
          if (held === 'object' || !differ(held, given.sort)) return undefined;
          return `${holds}, but ${given.shown} is ${WORDS[given.sort]}.${hintFor(key) || hintFor(given.source)}`;
        })
        .find(Boolean);
    case 'addToVariable': {
      if (differ(held, 'number')) return `${holds}, so nothing can be added to it.${hintFor(key)}`;
      const wrong = possibleValues(amount, variables).find(({ sort }) => differ(sort, 'number'));
      return wrong && `"amount" takes a number, but ${wrong.shown} is ${WORDS[wrong.sort]}.${hintFor(wrong.source)}`;
    }
    case 'toggleVariable':
      return differ(held, 'boolean') ? `${holds}, so it cannot be turned over.${hintFor(key)}` : undefined;
    default:
      return undefined;
  }
}

function possibleValues(value: unknown, variables: Variables): Given[] {
  if (isKey(value)) return [{ sort: sortOfVariable(value), shown: `the variable ${quote(value.name)}`, source: value }];
  if (!isVariable(value)) return [{ sort: sortOfValue(value), shown: describe(value), constant: value }];
  // A computed value of a file is an expression, and has its text as its name.
  const text = (value as VariableKey).name;
  const { term } = parseExpression(text);
  return (term ? resultsOf(term) : []).map((result) => ({
    sort: sortOfTerm(result, text, { variables }),
    shown: text.slice(result.start, result.end),
    constant: result.kind === 'literal' ? result.value : undefined,
    source: result.kind === 'name' ? variables.get(result.name) : undefined,
  }));
}

/** The terms of which the whole gives one. */
function resultsOf(term: Term): Term[] {
  if (term.kind === 'choice') return [term.yes, term.no].flatMap(resultsOf);
  return term.kind === 'logic' && term.operator === '??' ? [term.left, term.right].flatMap(resultsOf) : [term];
}

function differ(a: Sort, b: Sort): boolean {
  return a !== b && [a, b].every((sort) => sort !== 'any' && sort !== 'null');
}

function hintFor(key: VariableKey | undefined): string {
  if (!key || !isTypeGuessed(key)) return '';
  return ` If ${quote(key.name)} holds values unlike its initial one, give it the type "any".`;
}
