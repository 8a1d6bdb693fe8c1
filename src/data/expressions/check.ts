import { isObject } from '../../runtime/common/plain-data';
import { describe, quote, suggest } from '../../runtime/common/text';
import type { ParamType } from '../../runtime/definition/param';
import { parseExpression } from './parse';
import type { ExpressionProblem, Span, Term, TermOf } from './syntax';
import { BUILT_IN_FUNCTIONS, BUILT_IN_NAMES, isForbidden, isSubject, type Subject } from './vocabulary';

/** What a variable's key, or its entry in a file, says of its values. */
export interface Declaration {
  readonly initial?: unknown;
  readonly type?: ParamType;
  readonly min?: number;
  readonly max?: number;
  readonly choices?: readonly unknown[];
}

/** What the place of an expression gives it, and wants from it. */
export interface Slot {
  /** Without it, neither `candidate` nor `args` can be used. */
  readonly subjects?: readonly Subject[];
  /** The type of the param. Without it, any result will do. */
  readonly type?: ParamType;
}

/** All that an expression is checked against. */
export interface ExpressionScope extends Slot {
  readonly variables: ReadonlyMap<string, Declaration>;
  /** The names of the registered functions. Without it, a call of any name passes. */
  readonly functions?: readonly string[];
}

/** What a value is whenever it is set, as far as the declarations show. */
export type Sort = 'number' | 'string' | 'boolean' | 'object' | 'null' | 'any';

export const WORDS = {
  number: 'a number',
  string: 'text',
  boolean: 'true or false',
  object: 'an object',
  null: 'null',
  any: '',
};
/** Looking for a near name costs as much as there are names, and a few mistakes at a time are enough. */
const MOST_PROBLEMS = 5;

/** The mistakes of an expression, in its syntax, its names and its types. */
export function checkExpression(text: string, scope: ExpressionScope): ExpressionProblem[] {
  const { term, problem } = parseExpression(text);
  return term ? checkTerm(term, text, scope) : [problem];
}

/** The same, for a text that has been parsed. */
export function checkTerm(term: Term, text: string, scope: ExpressionScope): ExpressionProblem[] {
  const checker = new Checker(text, scope);
  const wanted = sortOfType(scope.type);
  checker.require(term, wanted === 'any' ? undefined : [wanted], `This param takes ${WORDS[wanted]}`);
  return checker.problems.sort((a, b) => a.start - b.start);
}

/** What a term gives, as far as the declarations show. Its mistakes are passed over. */
export function sortOfTerm(term: Term, text: string, scope: ExpressionScope): Sort {
  return new Checker(text, scope).require(term, undefined, '');
}

/** Whether only its initial value tells a variable's type. */
export function isTypeGuessed({ type, min, max, choices }: Declaration): boolean {
  return (type ?? min ?? max ?? choices) === undefined;
}

function sortOfType(type: ParamType | undefined): Sort {
  if (type === 'seconds' || type === 'count') return 'number';
  return type === 'number' || type === 'string' || type === 'boolean' ? type : 'any';
}

export function sortOfValue(value: unknown): Sort {
  return isObject(value) ? 'object' : sortOfType(typeof value as ParamType);
}

export function sortOfVariable({ type, min, max, choices, initial }: Declaration): Sort {
  if (type !== undefined) return sortOfType(type);
  if ((min ?? max) !== undefined) return 'number';
  return choices?.length ? choices.map(sortOfValue).reduce(either) : sortOfValue(initial);
}

function either(a: Sort, b: Sort): Sort {
  if (a === 'null' || b === 'null') return a === 'null' ? b : a;
  return a === b ? a : 'any';
}

function areAtOdds(a: Sort, b: Sort): boolean {
  return a !== 'any' && b !== 'any' && either(a, b) === 'any';
}

class Checker {
  readonly problems: ExpressionProblem[] = [];

  constructor(
    private readonly text: string,
    private readonly scope: ExpressionScope,
  ) {}

  /** Checks a term, which must be of an `allowed` sort if any are given. `rule` begins the complaint. */
  require(term: Term, allowed: readonly Sort[] | undefined, rule: string): Sort {
    const sort = this.check(term);
    if (!allowed || sort === 'any' || sort === 'null' || allowed.includes(sort)) return sort;
    return this.report(term, () => `${rule}, but ${this.shown(term)} is ${WORDS[sort]}.${this.hint(term)}`);
  }

  private check(term: Term): Sort {
    switch (term.kind) {
      case 'literal':
        return term.value === null ? 'null' : sortOfValue(term.value);
      case 'name':
        return this.name(term);
      case 'member':
        return this.member(term);
      case 'call':
        return this.call(term);
      case 'unary':
        if (term.operator === '-') return this.numbers('-', [term.operand]);
        this.check(term.operand);
        return 'boolean';
      case 'arithmetic':
        return this.numbers(term.operator, [term.left, term.right]);
      case 'ordering':
      case 'equality':
        return this.comparison(term);
      case 'logic':
        return this.logic(term);
      case 'choice':
        this.check(term.test);
        return either(this.check(term.yes), this.check(term.no));
    }
  }

  private name(term: TermOf<'name'>): Sort {
    const { name, isQuoted } = term;
    const declared = this.declarationOf(term);
    if (declared) return sortOfVariable(declared);
    const builtIn = isQuoted ? [] : builtInNamesIn(this.scope);
    if (builtIn.includes(name)) return name === 'time' ? 'number' : name === 'args' ? 'object' : 'any';
    return this.report(term, () => {
      if (!isQuoted && name === 'candidate') return 'Only what scores or filters candidates has a "candidate".';
      if (!isQuoted && name === 'args') return 'Only a test of an event has "args".';
      const start = `There is no variable ${quote(name)}.`;
      if (BUILT_IN_FUNCTIONS.has(name) || this.scope.functions?.includes(name))
        return `${start} To call the function, write ${quote(`${name}()`)}.`;
      return start + suggest(name, Array.from(this.scope.variables.keys()).concat(builtIn));
    });
  }

  private member({ holder, key }: TermOf<'member'>): Sort {
    this.require(holder, ['object', 'string'], 'Only an object has properties');
    this.require(key, ['number', 'string'], 'An index must be a number or text');
    if (key.kind !== 'literal' || !isForbidden(key.value)) return 'any';
    return this.report(key, () => `An expression cannot read ${describe(key.value)}.`);
  }

  private call(term: TermOf<'call'>): Sort {
    const { name, args } = term;
    const builtIn = BUILT_IN_FUNCTIONS.get(name);
    if (!builtIn) {
      for (const arg of args) this.check(arg);
      const { functions } = this.scope;
      if (!functions || functions.includes(name)) return 'any';
      const near = (): string => suggest(name, Array.from(BUILT_IN_FUNCTIONS.keys()).concat(functions));
      return this.report(term, () => `The function ${quote(name)} is not built in or registered.${near()}`);
    }
    const { params, takesMore } = builtIn;
    if (args.length < params.length || (args.length > params.length && !takesMore)) {
      this.report(term, () => `Write ${name}(${params.join(', ')}${takesMore ? ', …' : ''}).`);
    }
    if (name !== 'distance') return this.numbers(name, args);
    for (const arg of args) this.require(arg, ['object', 'number', 'string'], '"distance" takes places or entities');
    return 'number';
  }

  private numbers(taker: string, operands: readonly Term[]): Sort {
    for (const operand of operands) this.require(operand, ['number'], `${quote(taker)} takes numbers`);
    return 'number';
  }

  private comparison(term: TermOf<'ordering' | 'equality'>): Sort {
    const { kind, operator, left, right } = term;
    const allowed = kind === 'ordering' ? (['number', 'string'] as const) : undefined;
    const [a, b] = [left, right].map((side) =>
      this.require(side, allowed, `${quote(operator)} takes numbers or texts`),
    );
    if (areAtOdds(a, b)) this.reportOdds(term, a, b, 'They cannot be compared.');
    else if (kind === 'equality') {
      this.requireChoice(left, right);
      this.requireChoice(right, left);
    }
    return 'boolean';
  }

  private requireChoice(variable: Term, constant: Term): void {
    const choices = this.declarationOf(variable)?.choices;
    if (!choices || constant.kind !== 'literal' || constant.value === null || choices.includes(constant.value)) return;
    const listed = (): string => choices.map(describe).join(', ');
    this.report(
      constant,
      () => `${this.shown(variable)} is never ${describe(constant.value)}. It is one of ${listed()}.`,
    );
  }

  private logic(term: TermOf<'logic'>): Sort {
    const [a, b] = [this.check(term.left), this.check(term.right)];
    // `ammo ?? 0 < 5` means `ammo ?? (0 < 5)`, as in JavaScript, and that is never what was meant.
    if (term.operator === '??' && areAtOdds(a, b)) this.reportOdds(term, a, b, 'Are brackets missing around "??"?');
    return either(a, b);
  }

  private reportOdds(term: Span & { left: Term; right: Term }, a: Sort, b: Sort, end: string): void {
    const { left, right } = term;
    const sides = `${this.shown(left)} is ${WORDS[a]}, and ${this.shown(right)} is ${WORDS[b]}.`;
    this.report(term, () => `${sides} ${end}${this.hint(left) || this.hint(right)}`);
  }

  /** For a variable whose type is only a guess from its initial value. */
  private hint(term: Term): string {
    const declared = this.declarationOf(term);
    if (!declared || !isTypeGuessed(declared)) return '';
    return ` If ${this.shown(term)} holds values unlike its initial one, give it the type "any".`;
  }

  private declarationOf(term: Term): Declaration | undefined {
    return term.kind === 'name' ? this.scope.variables.get(term.name) : undefined;
  }

  private shown({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  /** A faulty term may be anything, so that it causes no further complaints. */
  private report({ start, end }: Span, message: () => string): Sort {
    if (this.problems.length < MOST_PROBLEMS) this.problems.push({ message: message(), start, end });
    return 'any';
  }
}

/** Those of `agent`, `world`, `time`, `candidate` and `args` that can be used in a place. */
export function builtInNamesIn({ subjects = [] }: Slot): string[] {
  return Array.from(BUILT_IN_NAMES.keys()).filter((name) => !isSubject(name) || subjects.includes(name));
}
