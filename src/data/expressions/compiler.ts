import type { VariableKey } from '../../runtime/blackboard/variable';
import type { AnyFunction } from '../files/registry-entries';
import { refuseNaN, requireNumber } from './faults';
import type { Otherwise } from './numbers';
import { hold, NUMBER, register, release, type Evaluate } from './register';
import type { Term } from './syntax';

/** An expression that has passed its checks, with what its names stand for. */
export interface Checked {
  readonly text: string;
  readonly term: Term;
  readonly variables: ReadonlyMap<string, VariableKey>;
  /** The registered functions that it calls. */
  readonly functions: ReadonlyMap<string, AnyFunction>;
}

/** What the closures of one expression share. With `onValue`, they tell the value of each term that they work out. */
export abstract class Compiler {
  /** True while it compiles the left side of a `??`, where a property may be missing. */
  allowsMissing = false;
  /** True for an expression that has run often. Only such a one gets the quick readers, of which there are few. */
  isHot = false;

  constructor(
    readonly expression: Checked,
    private readonly onValue?: (term: Term, value: unknown) => void,
  ) {}

  compile(term: Term): Evaluate {
    const { onValue } = this;
    const evaluate = this.closureOf(term);
    if (!onValue) return evaluate;
    return (agent, context, subject) => {
      const held = evaluate(agent, context, subject);
      onValue(term, release(held));
      return held;
    };
  }

  /** Whether a term is this built-in name, and no variable hides that. */
  isBuiltIn(term: Term, name: string): boolean {
    return term.kind === 'name' && term.name === name && !this.expression.variables.has(name);
  }

  /** For a closure that is about to return the number in the register. So no closure is ever handed a NaN. */
  checkedNumber(term: Term): unknown {
    return Number.isNaN(register.value) ? this.refuseNaN(term) : NUMBER;
  }

  refuseNaN(term: Term): never {
    return refuseNaN(this.expression.text, term);
  }

  /** What a closure returns for a value that comes from outside. */
  checked(term: Term, value: unknown): unknown {
    return typeof hold(value) === 'number' ? this.checkedNumber(term) : value;
  }

  /** For a term that makes a number from `left`, and from `right` if it has one. `taker` is its operator or function. */
  otherwise(taker: string, term: Term, left: Term, right?: Term): Otherwise {
    return (a, b) => {
      if (typeof a === 'number' && (!right || typeof b === 'number')) this.refuseNaN(term);
      requireNumber(this.expression.text, taker, left, a);
      if (right) requireNumber(this.expression.text, taker, right, b);
      return undefined;
    };
  }

  protected abstract closureOf(term: Term): Evaluate;
}
