// Paths, such as `agent.weapon.range` and `waypoints[index]`.
import type { Compiler } from './compiler';
import { refuseFunction, requireIndex, requireProperty } from './faults';
import { readerOf, settle, type Vet } from './property-readers';
import { isUnset, release, type Evaluate } from './register';
import type { TermOf } from './syntax';

export function compileMember(term: TermOf<'member'>, compiler: Compiler): Evaluate {
  const { allowsMissing } = compiler;
  const { text } = compiler.expression;
  const holderOf = compiler.compile(term.holder);

  const vetOthers: Vet = (value, holder, key) => {
    if (typeof value === 'number') return compiler.refuseNaN(term);
    if (typeof value === 'function') refuseFunction(text, term);
    if (value === undefined && !allowsMissing) requireProperty(text, term.holder, term.key, holder, key);
    return value;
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
    requireIndex(text, term.key, key);
    return settle((holder as Record<string | number, unknown>)[key], holder, key, vet);
  };
}
