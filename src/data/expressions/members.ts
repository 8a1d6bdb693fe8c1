// Paths, such as `agent.weapon.range` and `waypoints[index]`.
import { describe, suggest } from '../../runtime/common/text';
import type { Compiler } from './compiler';
import { readerOf, settle, type Vet } from './property-readers';
import { isUnset, release, type Evaluate } from './register';
import type { TermOf } from './syntax';
import { isForbidden } from './vocabulary';

const MOST_LISTED = 200;

export function compileMember(term: TermOf<'member'>, compiler: Compiler): Evaluate {
  const { allowsMissing } = compiler;
  const holderOf = compiler.compile(term.holder);

  const vetOthers: Vet = (value, holder, key) => {
    if (typeof value === 'number') return compiler.refuseNaN(term);
    if (typeof value === 'function') {
      compiler.fail(term, `${compiler.textOf(term)} is a function, which an expression can neither read nor call.`);
    }
    if (value !== undefined || allowsMissing || key in Object(holder)) return value;
    return compiler.fail(term.key, missingMessage(compiler.textOf(term.holder), holder, key));
  };
  const vet: Vet = (value, holder, key) => (typeof value === 'object' ? value : vetOthers(value, holder, key));

  if (term.key.kind === 'literal' && typeof term.key.value === 'string') {
    const read = readerOf(term.key.value, vet, compiler.isHot);
    // For speed, the commonest paths have no closure for their start. The agent is the reader's first argument anyway.
    if (compiler.isBuiltIn(term.holder, 'agent')) return read;
    if (compiler.isBuiltIn(term.holder, 'world')) return (_, context) => read(context.world);
    return (agent, context, subject) => read(holderOf(agent, context, subject));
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
    return settle((holder as Record<string | number, unknown>)[key], holder, key, vet);
  };
}

function missingMessage(name: string, holder: unknown, key: string | number): string {
  if (typeof holder === 'number') return `${name} is a number, and has no property ${describe(key)}.`;
  const known = Array.isArray(holder) || typeof holder !== 'object' ? [] : Object.keys(holder!).slice(0, MOST_LISTED);
  const near = suggest(String(key), known);
  return `${name} has no property ${describe(key)}.${near} If it may be missing, give a default with "??".`;
}
