import { quote } from '../../runtime/common/text';
import { MAX_LENGTH, MAX_LEVELS, type ExpressionProblem, type Span, type Term } from './syntax';
import { KEYWORDS, tokensOf, type Token } from './tokens';

/** From the loosest binding to the tightest. These are JavaScript's, with `not` put between `and` and the comparisons. */
const enum Level {
  Or,
  And,
  Not,
  Equality,
  Ordering,
  Sum,
  Product,
  Unary,
}

type Binary = Extract<Term, { left: Term }>;

const OPERATORS = new Map<string, readonly [Level, Binary['kind']]>(
  (
    [
      ['|| ??', Level.Or, 'logic'],
      ['&&', Level.And, 'logic'],
      ['== !=', Level.Equality, 'equality'],
      ['< <= > >=', Level.Ordering, 'ordering'],
      ['+ -', Level.Sum, 'arithmetic'],
      ['* / %', Level.Product, 'arithmetic'],
    ] as const
  ).flatMap(([signs, level, kind]) => signs.split(' ').map((sign) => [sign, [level, kind]] as const)),
);
const SPELT = new Map(Object.entries({ and: '&&', or: '||' }));
const LITERALS = new Map(Object.entries({ true: true, false: false, null: null }));

export type Parsed = { term: Term; problem?: undefined } | { term?: undefined; problem: ExpressionProblem };

/** Gives the text's syntax, or else its first mistake. Names and types are left to `checkExpression`. */
export function parseExpression(text: string): Parsed {
  if (text.length > MAX_LENGTH) {
    const message = `An expression can have ${MAX_LENGTH} characters at most.`;
    return { problem: { message, start: MAX_LENGTH, end: text.length } };
  }
  try {
    return { term: new Parser(text).whole() };
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    return { problem: { message: error.message, start: error.span.start, end: error.span.end } };
  }
}

class Mistake extends Error {
  constructor(
    message: string,
    readonly span: Span,
  ) {
    super(message);
  }
}

class Parser {
  private readonly tokens: Token[];
  private readonly bracketed = new Set<Term>();
  private place = 0;
  private levels = 0;

  constructor(private readonly text: string) {
    this.tokens = tokensOf(text);
  }

  whole(): Term {
    const term = this.choice();
    if (this.next.kind !== 'end') throw this.expected('an operator');
    return term;
  }

  private choice(): Term {
    const { start } = this.next;
    const test = this.binary(Level.Or);
    if (!this.take('?')) return test;
    const yes = this.inner(() => this.choice(), ':');
    const no = this.inner(() => this.choice());
    return { kind: 'choice', test, yes, no, ...this.from(start) };
  }

  /** Reads operands for as long as the operators between them bind at least as tightly as `least`. */
  private binary(least: Level): Term {
    const { start } = this.next;
    let left = least <= Level.Not && this.take('not') ? this.prefixed('!', Level.Not) : this.unary();
    for (;;) {
      const token = this.next;
      const operator = token.kind === 'sign' ? token.value : token.kind === 'word' && SPELT.get(token.value);
      const [level, kind] = OPERATORS.get(operator || '') ?? [];
      if (level === undefined || level < least) return left;
      this.place++;
      const term = { kind, operator, left, right: this.binary(level + 1), ...this.from(start) } as Binary;
      this.refuseUnclear(term, token);
      left = term;
    }
  }

  private refuseUnclear(term: Binary, operator: Token): void {
    for (const side of [term.left, term.right]) {
      if (side.kind !== term.kind || this.bracketed.has(side)) continue;
      if (side.kind === 'ordering') {
        throw new Mistake('Comparisons cannot be chained. Write "a < b and b < c".', operator);
      }
      if (side.kind === 'logic' && (side.operator === '??') !== (term.operator === '??')) {
        throw new Mistake('Use brackets to mix "??" with "and" or "or".', operator);
      }
    }
  }

  private unary(): Term {
    if (this.take('-')) return this.prefixed('-', Level.Unary);
    return this.take('!') ? this.prefixed('!', Level.Unary) : this.path();
  }

  /** For an operator that has just been taken. */
  private prefixed(operator: '-' | '!', least: Level): Term {
    const { start } = this.tokens[this.place - 1];
    const operand = this.inner(() => this.binary(least));
    const span = this.from(start);
    if (operator === '-' && operand.kind === 'literal' && typeof operand.value === 'number') {
      return { kind: 'literal', value: -operand.value, ...span };
    }
    return { kind: 'unary', operator, operand, ...span };
  }

  private path(): Term {
    const { start } = this.next;
    for (let holder = this.primary(); ;) {
      if (this.take('.')) holder = { kind: 'member', holder, key: this.property(), ...this.from(start) };
      else if (this.take('[')) {
        holder = { kind: 'member', holder, key: this.inner(() => this.choice(), ']'), ...this.from(start) };
      } else if (holder.kind === 'member' && this.take('(')) {
        throw new Mistake('An expression cannot call a method. Register a function, and call that.', holder.key);
      } else return holder;
    }
  }

  private property(): Term {
    const { kind, value, start } = this.next;
    if (kind !== 'word') throw this.expected("a property's name");
    this.place++;
    return { kind: 'literal', value, ...this.from(start) };
  }

  private primary(): Term {
    if (this.take('(')) {
      const term = this.inner(() => this.choice(), ')');
      this.bracketed.add(term);
      return term;
    }
    const { kind, value, start, end } = this.next;
    const literal = kind === 'number' ? Number(value) : kind === 'text' ? value : LITERALS.get(value);
    const isName = kind === 'quotedName' || (kind === 'word' && !KEYWORDS.includes(value));
    if (kind === 'word' && value === 'not') throw new Mistake('Here "not" needs brackets: (not …).', this.next);
    if (!isName && literal === undefined) throw this.expected('a value');
    this.place++;
    if (!isName) return { kind: 'literal', value: literal!, start, end };
    if (!this.take('(')) return { kind: 'name', name: value, isQuoted: kind === 'quotedName', start, end };
    return {
      kind: 'call',
      name: value,
      args: this.take(')') ? [] : this.inner(() => this.list(), ')'),
      ...this.from(start),
    };
  }

  private list(): Term[] {
    const terms = [this.choice()];
    while (this.take(',')) terms.push(this.choice());
    return terms;
  }

  /** Reads something one level down, and then the sign that closes it, if it has one. */
  private inner<Result>(read: () => Result, closing?: string): Result {
    if (++this.levels > MAX_LEVELS) {
      throw new Mistake(`An expression can be nested ${MAX_LEVELS} levels deep at most.`, this.tokens[this.place - 1]);
    }
    const result = read();
    this.levels--;
    if (closing && !this.take(closing)) throw this.expected(quote(closing));
    return result;
  }

  private get next(): Token {
    return this.tokens[this.place];
  }

  private take(wanted: string): boolean {
    const { kind, value } = this.next;
    const isThere = value === wanted && (kind === 'sign' || kind === 'word');
    if (isThere) this.place++;
    return isThere;
  }

  /** The span from `start` to the end of the latest token to be taken. */
  private from(start: number): Span {
    return { start, end: this.tokens[this.place - 1].end };
  }

  private expected(what: string): Mistake {
    const { next } = this;
    if (next.kind === 'mistake') return new Mistake(next.value, next);
    const found = next.kind === 'end' ? 'the expression ends' : `found ${quote(this.text.slice(next.start, next.end))}`;
    return new Mistake(`Expected ${what}, but ${found}.`, next);
  }
}
