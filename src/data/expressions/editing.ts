// What an editor asks of an expression's text. All but `pathsIn` also work on a text that has mistakes.
import { builtInNamesIn, type Declaration, type ExpressionScope } from './check';
import { parseExpression } from './parse';
import { termsIn, type Term } from './syntax';
import { KEYWORDS, spellName, tokensOf, type Token } from './tokens';
import { BUILT_IN_FUNCTIONS, BUILT_IN_NAMES } from './vocabulary';

/** Something that can be written in an expression. */
export interface Offer {
  readonly kind: 'variable' | 'name' | 'function';
  /** As it is written: in backticks if need be, and without a function's brackets. */
  readonly text: string;
  readonly description?: string;
}

/** The variables, then the built-in names, then the functions that an expression can use. */
export function offersIn(scope: ExpressionScope): Offer[] {
  const { variables, functions = [] } = scope;
  const offer = (kind: Offer['kind'], name: string, description?: string): Offer => ({
    kind,
    text: spellName(name),
    description,
  });
  return [
    ...Array.from(variables, ([name, declared]: [string, Declaration & { description?: string }]) =>
      offer('variable', name, declared.description),
    ),
    ...builtInNamesIn(scope)
      .filter((name) => !variables.has(name))
      .map((name) => offer('name', name, BUILT_IN_NAMES.get(name))),
    ...Array.from(BUILT_IN_FUNCTIONS, ([name, { description }]) => offer('function', name, description)),
    ...functions.filter((name) => !BUILT_IN_FUNCTIONS.has(name)).map((name) => offer('function', name)),
  ];
}

/** The variables that a text names, each once. `time` and the like count only if they are among the `declared`. */
export function variablesNamedIn(text: string, declared: { has(name: string): boolean }): string[] {
  const isVariable = ({ kind, value }: Token): boolean =>
    kind === 'quotedName' || !BUILT_IN_NAMES.has(value) || declared.has(value);
  return Array.from(new Set(namesIn(text).flatMap((token) => (isVariable(token) ? token.value : []))));
}

/** The text with another name for a declared variable. Properties, functions and quoted texts stay as they are. */
export function renameVariable(text: string, from: string, to: string): string {
  return namesIn(text)
    .filter(({ value }) => value === from)
    .reduceRight((rest, { start, end }) => {
      // Backticks may have been all that kept the name apart from a word beside it.
      const [before, after] = [rest.slice(0, start), rest.slice(end)];
      return before.replace(/\w$/, '$& ') + spellName(to) + after.replace(/^\w/, ' $&');
    }, text);
}

function namesIn(text: string): Token[] {
  const isSign = (token: Token | undefined, sign: string): boolean => token?.kind === 'sign' && token.value === sign;
  return tokensOf(text).filter(
    ({ kind, value }, place, tokens) =>
      (kind === 'quotedName' || (kind === 'word' && !KEYWORDS.includes(value))) &&
      !isSign(tokens[place - 1], '.') &&
      !isSign(tokens[place + 1], '('),
  );
}

/**
 * The paths that a text reads from `agent` and `world`, each once, such as `['agent', 'weapon', 'range']`. A path ends
 * before an index that has to be worked out.
 */
export function pathsIn(text: string, declared: { has(name: string): boolean }): string[][] {
  const { term } = parseExpression(text);
  const terms = term ? termsIn(term) : [];
  const continued = new Set(terms.flatMap((each) => (each.kind === 'member' && stepsOf(each) ? each.holder : [])));
  const paths = terms
    .map((each) => (continued.has(each) ? undefined : stepsOf(each)) ?? [])
    .filter((path) => path.length > 1 && ['agent', 'world'].includes(path[0]) && !declared.has(path[0]));
  return Array.from(new Map(paths.map((path) => [JSON.stringify(path), path])).values());
}

function stepsOf(term: Term): string[] | undefined {
  if (term.kind === 'name') return term.isQuoted ? undefined : [term.name];
  if (term.kind !== 'member' || term.key.kind !== 'literal') return undefined;
  return stepsOf(term.holder)?.concat(String(term.key.value));
}
