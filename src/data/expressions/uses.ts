// What an expression takes from outside itself.
import type { VariableKey } from '../../runtime/blackboard/variable';
import { childrenOf, termsIn, type Term } from './syntax';
import { BUILT_IN_FUNCTIONS } from './vocabulary';

export interface Uses {
  readonly variables: ReadonlyMap<string, VariableKey>;
  /** The registered functions that it calls. */
  readonly functionNames: ReadonlySet<string>;
  /** False if its value depends on its variables alone. */
  readonly isPolled: boolean;
  /** Whether it tells tracers its parts. A pick's ranking already tells how each candidate did. */
  readonly tells: boolean;
}

export function usesOf(term: Term, declared: ReadonlyMap<string, VariableKey>): Uses {
  const variables = new Map<string, VariableKey>();
  const functionNames = new Set<string>();
  const builtInNames = new Set<string>();
  let looksInside = false;
  for (const each of termsIn(term)) {
    if (each.kind === 'name' && declared.has(each.name)) variables.set(each.name, declared.get(each.name)!);
    else if (each.kind === 'name') builtInNames.add(each.name);
    else if (each.kind === 'call' && !BUILT_IN_FUNCTIONS.has(each.name)) functionNames.add(each.name);
    else looksInside ||= each.kind === 'member' || (each.kind === 'call' && each.name === 'distance');
  }
  const isPolled = looksInside || builtInNames.size + functionNames.size > 0;
  return { variables, functionNames, isPolled, tells: !builtInNames.has('candidate') };
}

/** The terms that bring a value in from outside: variables, whole paths, `time`, and calls that look at the game. */
export function inputsOf(term: Term, variables: ReadonlyMap<string, VariableKey>): Term[] {
  if (term.kind === 'name') return term.name === 'time' || variables.has(term.name) ? [term] : [];
  if (term.kind === 'member') return [term, ...inputsOf(term.key, variables)];
  const inner = childrenOf(term).flatMap((child) => inputsOf(child, variables));
  const looks = term.kind === 'call' && (term.name === 'distance' || !BUILT_IN_FUNCTIONS.has(term.name));
  return looks ? [term, ...inner] : inner;
}
