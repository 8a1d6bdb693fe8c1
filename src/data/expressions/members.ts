// Paths, such as `agent.weapon.range` and `waypoints[index]`.
import { describe, suggest } from '../../runtime/common/text';
import type { Compiler } from './compiler';
import { readAnyProperty, readerOf } from './property-readers';
import { isUnset, NUMBER, release, type Evaluate } from './register';
import type { TermOf } from './syntax';
import { isForbidden } from './vocabulary';

type Holder = Record<string | number, unknown>;

const MOST_LISTED = 200;

export function compileMember(term: TermOf<'member'>, compiler: Compiler): Evaluate {
  const { allowsMissing } = compiler;
  const holderOf = compiler.compile(term.holder);

  /** For what a property gave, if that is not a number. */
  const vet = (holder: unknown, key: string | number, held: unknown): unknown => {
    if (typeof held === 'function') {
      compiler.fail(term, `${compiler.textOf(term)} is a function, which an expression can neither read nor call.`);
    }
    if (held !== undefined || allowsMissing || (holder !== NUMBER && key in Object(holder))) return held;
    return compiler.fail(term.key, missingMessage(compiler.textOf(term.holder), holder, key));
  };
  const read = (reader: typeof readAnyProperty, holder: unknown, key: string | number): unknown => {
    if (isUnset(holder)) return undefined;
    const held = holder === NUMBER ? undefined : reader(holder as Holder, key);
    return held === NUMBER ? compiler.checkedNumber(term) : vet(holder, key, held);
  };

  if (term.key.kind === 'literal' && typeof term.key.value === 'string') {
    // An engine keeps one copy of each property's name, and the reader is only quick when it is given that copy.
    const [name] = Object.keys({ [term.key.value]: true });
    const reader = readerOf(name);
    // For speed: the commonest path needs no closure for its start.
    if (compiler.isAgent(term.holder)) return (agent) => read(reader, typeof agent === 'number' ? NUMBER : agent, name);
    return (agent, context, subject) => read(reader, holderOf(agent, context, subject), name);
  }
  const keyOf = compiler.compile(term.key);
  return (agent, context, subject) => {
    const holder = holderOf(agent, context, subject);
    const key = isUnset(holder) ? undefined : release(keyOf(agent, context, subject));
    if (isUnset(key)) return undefined;
    if (typeof key !== 'number' && typeof key !== 'string') {
      return compiler.fail(term.key, `An index must be a number or text, not ${describe(key)}.`);
    }
    if (isForbidden(key)) return compiler.fail(term.key, `An expression cannot read ${describe(key)}.`);
    return read(readAnyProperty, holder, key);
  };
}

function missingMessage(name: string, holder: unknown, key: string | number): string {
  if (holder === NUMBER) return `${name} is a number, and has no property ${describe(key)}.`;
  const known = Array.isArray(holder) || typeof holder !== 'object' ? [] : Object.keys(holder!).slice(0, MOST_LISTED);
  const near = suggest(String(key), known);
  return `${name} has no property ${describe(key)}.${near} If it may be missing, give a default with "??".`;
}
