// Writes an expression as a JavaScript function over the checks of src/data/compiled/terms.ts.
import type { AnyComputed } from '../../runtime/blackboard/computed';
import { sampleOf, type VariableKey } from '../../runtime/blackboard/variable';
import { callsOf } from '../../data/expressions/mark';
import { parseExpression } from '../../data/expressions/parse';
import { childrenOf, termsIn, type Term, type TermOf } from '../../data/expressions/syntax';
import { inputsOf, usesOf } from '../../data/expressions/uses';
import { call, indent, list, literal, memberOf, object } from './syntax';

const OPERATORS: Readonly<Record<string, string>> = {
  '+': 'add',
  '-': 'subtract',
  '*': 'multiply',
  '/': 'divide',
  '%': 'remainder',
  '<': 'less',
  '<=': 'atMost',
  '>': 'greater',
  '>=': 'atLeast',
};

/** The parameters of an expression's function. The last is only a place to keep a value for a moment. */
export const EXPRESSION_PARAMETERS = ['at', 'agent', 'context', 'subject', 'held'];

const STARTS = new Map([
  ['agent', 'agent'],
  ['world', 'context.world'],
]);

/** What is done with a term's value. */
interface Use {
  /** It may be tested, or be the result, so the entity id 0 must stay apart from the number. */
  readonly isTested?: boolean;
  /** It is on the left of a `??`, where a property may be missing. */
  readonly mayLack?: boolean;
  /** It is the whole expression, or a side of an `and` or an `or` that is a clause. An explanation may show it. */
  readonly isClause?: boolean;
}

/** `refer` gives the code for a variable's key or for one of the game's functions. */
export function writeExpression(computed: AnyComputed, refer: (value: unknown) => string): string {
  const text = computed.name;
  const term = parseExpression(text).term!;
  const { variables, isPolled, tells } = usesOf(term, new Map(computed.reads.map((key) => [key.name, key])));
  const functions = callsOf(computed)!;
  const inputs = new Set(inputsOf(term, variables));

  const facts: [string, string][] = [];
  if (variables.size > 0) facts.push(['reads', list('[', computed.reads.map(refer), ']')]);
  const calls = Array.from(functions, ([name, run]) => `[${literal(name)}, ${refer(run)}]`);
  if (calls.length > 0) facts.push(['calls', list('[', calls, ']')]);
  if (isPolled) facts.push(['isPolled', 'true']);
  if (!tells) facts.push(['isQuiet', 'true']);
  facts.push(['outline', outlineOf(term, inputs)]);

  const body = new TermWriter(term, variables, functions, refer).write(term, { isTested: true, isClause: true });
  const parameters = EXPRESSION_PARAMETERS.slice();
  while (parameters.length > 0 && !body.includes(parameters.at(-1)!)) parameters.pop();
  const head = `(${parameters.join(', ')}) =>`;
  return call('$.expression', literal(text), object(facts), `${head}\n${indent(body)}`);
}

function outlineOf(term: Term, inputs: ReadonlySet<Term>): string {
  const inner = childrenOf(term).map((child) => outlineOf(child, inputs));
  const role = inputs.has(term) ? 'input' : 'operator' in term ? term.operator : term.kind === 'call' ? term.name : '';
  return `[${[term.start, term.end, ...(role || inner.length > 0 ? [literal(role)] : []), ...inner].join(', ')}]`;
}

class TermWriter {
  private readonly places: ReadonlyMap<Term, number>;

  constructor(
    private readonly whole: Term,
    private readonly variables: ReadonlyMap<string, VariableKey>,
    private readonly functions: ReadonlyMap<string, unknown>,
    private readonly refer: (value: unknown) => string,
  ) {
    this.places = new Map(termsIn(whole).map((term, place) => [term, place]));
  }

  /** The code needs no brackets around it. */
  write(term: Term, use: Use): string {
    const code = this.codeOf(term, use);
    const notesItself = term === this.whole || term.kind === 'name' || term.kind === 'member';
    return use.isClause && !notesItself ? this.check('part', term, code) : code;
  }

  private codeOf(term: Term, { isTested, mayLack, isClause }: Use): string {
    const value = (inner: Term): string => this.write(inner, { mayLack });
    const test = (inner: Term): string => this.write(inner, { mayLack, isTested: true });
    switch (term.kind) {
      case 'literal':
        return literal(term.value);
      case 'name':
        return this.name(term, isTested);
      case 'member':
        return this.member(term, mayLack);
      case 'call':
        return this.call(term, term.args.map(value));
      case 'unary':
        return term.operator === '!' ? `!${test(term.operand)}` : this.check('negative', term, value(term.operand));
      case 'arithmetic':
      case 'ordering':
        return this.check(OPERATORS[term.operator], term, value(term.left), value(term.right));
      case 'equality':
        return call(term.operator === '==' ? '$.equal' : '!$.equal', value(term.left), value(term.right));
      case 'logic': {
        const isDefault = term.operator === '??';
        const side = { isTested, mayLack, isClause: isClause && !isDefault };
        const left = this.write(term.left, isDefault ? { ...side, mayLack: true } : { ...side, isTested: true });
        const code = bracketed([left, `${term.operator} ${this.write(term.right, side)}`]);
        return isTested || isDefault ? code : `$.plain${code}`;
      }
      case 'choice': {
        const [yes, no] = [term.yes, term.no].map((inner) => this.write(inner, { isTested, mayLack }));
        return bracketed([test(term.test), `? ${yes}`, `: ${no}`]);
      }
    }
  }

  private name(term: TermOf<'name'>, isTested?: boolean): string {
    const key = this.variables.get(term.name);
    if (key) {
      const mayBeEntity = key.entity || sampleOf(key) === undefined;
      if (isTested && mayBeEntity) return this.check('entity', term, this.refer(key), 'context');
      return this.check('input', term, `context.get(${this.refer(key)})`);
    }
    if (term.name === 'agent') return this.check('input', term, 'agent');
    if (term.name === 'world' || term.name === 'time') return this.check('input', term, `context.${term.name}`);
    return this.check('subject', term, 'subject');
  }

  private member(term: TermOf<'member'>, mayLack?: boolean): string {
    const { holder, key } = term;
    const last = mayLack ? ['true'] : [];
    const named = key.kind === 'literal' && typeof key.value === 'string' ? key.value : undefined;
    // As in a loaded expression, a path's `agent` or `world` is not checked by itself.
    const isBare = named !== undefined && holder.kind === 'name' && !this.variables.has(holder.name);
    const start = (isBare && STARTS.get(holder.name)) || this.write(holder, { mayLack });
    const index = this.write(key, { mayLack });
    const read =
      named !== undefined || (key.kind === 'literal' && typeof key.value === 'number')
        ? this.check(
            'member',
            term,
            'held',
            index,
            named === undefined ? `held[${index}]` : memberOf('held', named),
            ...last,
          )
        : this.check('element', term, 'held', index, ...last);
    // With `?.`, V8 would put each fraction that is read on the heap.
    return bracketed([`(held = ${start}) == null`, `? ${this.check('part', term, 'undefined')}`, `: ${read}`]);
  }

  private call(term: TermOf<'call'>, args: readonly string[]): string {
    const { name } = term;
    const run = this.functions.get(name);
    if (run) return this.check('answer', term, call(this.refer(run), 'agent', '$.readOnly(context)', ...args));
    if (name === 'distance') return this.check('distance', term, ...args, 'context');
    if (args.length === 1) return this.check('apply', term, `Math.${name}`, args[0]);
    // Each argument after the first is a floor or a ceiling for the result so far. There may be hundreds, so the code stays flat.
    return args.reduce((soFar, arg, place) => {
      const isFloor = name === 'max' || (name === 'clamp' && place === 1);
      return `$.${isFloor ? 'max' : 'min'}(at[${this.places.get(term)}], ${soFar}, ${arg}, ${place})`;
    });
  }

  private check(name: string, term: Term, ...args: string[]): string {
    const all = [`at[${this.places.get(term)}]`, ...args];
    return args.some(isLong) ? `$.${name}(${all.join(', ')})` : call(`$.${name}`, ...all);
  }
}

/** A sum of hundreds of terms nests as deeply. Indenting at each level would make megabytes of it. */
function isLong(code: string): boolean {
  return code.length > 2000;
}

function bracketed([first, ...rest]: readonly string[]): string {
  const line = [first, ...rest].join(' ');
  return isLong(line) || (line.length < 80 && !line.includes('\n'))
    ? `(${line})`
    : `(${first}\n${rest.map((part) => indent(part)).join('\n')})`;
}
