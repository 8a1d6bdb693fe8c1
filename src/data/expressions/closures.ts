import { sampleOf, type Readable } from '../../runtime/blackboard/variable';
import { compileCall } from './calls';
import { Compiler } from './compiler';
import { holdsEntities } from './entity-zero';
import { refuseSubject } from './faults';
import { compileMember } from './members';
import { compileArithmetic, compileEquality, compileLogic, compileOrdering, compileUnary } from './operators';
import { ENTITY_ZERO, isTruthy, NUMBER, register, type Evaluate } from './register';
import type { Term, TermOf } from './syntax';

/** Turns each kind of term into its closure. */
export class Closures extends Compiler {
  protected override closureOf(term: Term): Evaluate {
    switch (term.kind) {
      case 'literal': {
        const { value } = term;
        if (typeof value !== 'number') return () => value;
        return () => {
          register.value = value;
          return NUMBER;
        };
      }
      case 'name':
        return this.name(term);
      case 'member':
        return compileMember(term, this);
      case 'call':
        return compileCall(term, this);
      case 'unary':
        return compileUnary(term, this);
      case 'arithmetic':
        return compileArithmetic(term, this);
      case 'ordering':
        return compileOrdering(term, this);
      case 'equality':
        return compileEquality(term, this);
      case 'logic':
        return compileLogic(term, this);
      case 'choice': {
        const [test, yes, no] = [term.test, term.yes, term.no].map((each) => this.compile(each));
        return (agent, context, subject) =>
          (isTruthy(test(agent, context, subject)) ? yes : no)(agent, context, subject);
      }
    }
  }

  private name(term: TermOf<'name'>): Evaluate {
    const key = this.expression.variables.get(term.name) as Readable<unknown> | undefined;
    // For speed, a plain number, text or boolean is not asked whether it is bound to an entity.
    if (key && sampleOf(key) !== undefined && !key.entity) {
      return (_, context) => this.checked(term, context.get(key));
    }
    if (key) {
      return (_, context) => {
        const held = this.checked(term, context.get(key));
        return held === NUMBER && register.value === 0 && holdsEntities(key, context) ? ENTITY_ZERO : held;
      };
    }
    if (term.name === 'agent') return (agent) => this.checked(term, agent);
    if (term.name === 'world') return (_, context) => this.checked(term, context.world);
    if (term.name === 'time') {
      return (_, context) => {
        register.value = context.time;
        return NUMBER;
      };
    }
    return (_agent, _context, subject) =>
      subject === NO_SUBJECT ? refuseSubject(this.expression.text, term) : this.checked(term, subject);
  }
}

/** The subject of an expression that is called with the agent and the context alone. */
export const NO_SUBJECT = {};
