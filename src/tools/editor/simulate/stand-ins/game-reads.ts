// What an expression asks of the game, and what sort of answer it seems to want.
import type { Checked } from '../../../../data/expressions/compiler';
import type { Term } from '../../../../data/expressions/syntax';

/** How a value is used. Of several uses of one value, the earliest in this list decides its control. */
export const USES = ['list', 'number', 'text', 'point', 'test', 'unknown'] as const;

export type Use = (typeof USES)[number];

export interface GameRead {
  /** It starts with `agent`, `world` or a call, such as `canSee()`, and ends before an index that is worked out. */
  readonly path: readonly string[];
  readonly use: Use;
}

export function useOfValue(value: unknown): Use {
  if (typeof value === 'number') return 'number';
  return typeof value === 'string' ? 'text' : typeof value === 'boolean' ? 'test' : 'unknown';
}

/** `wanted` is how the result of the whole expression is used. */
export function gameReadsOf({ term: whole, variables, functions }: Checked, wanted: Use): GameRead[] {
  const pathOf = (term: Term): string[] | undefined => {
    if (term.kind === 'call') return functions.has(term.name) ? [`${term.name}()`] : undefined;
    if (term.kind === 'name') {
      return ['agent', 'world'].includes(term.name) && !variables.has(term.name) ? [term.name] : undefined;
    }
    if (term.kind !== 'member' || term.key.kind !== 'literal') return undefined;
    return pathOf(term.holder)?.concat(String(term.key.value));
  };
  /** The use of what is compared with a term, or stands in for it. */
  const like = (term: Term, otherwise: Use): Use => {
    if (term.kind === 'arithmetic' || (term.kind === 'unary' && term.operator === '-')) return 'number';
    const key = term.kind === 'name' ? variables.get(term.name) : undefined;
    const use = useOfValue(term.kind === 'literal' ? term.value : (key?.initial ?? key?.choices?.[0]));
    return use === 'unknown' ? otherwise : use;
  };
  const visit = (term: Term, use: Use | undefined): GameRead[] => {
    const path = use && pathOf(term);
    return [...(path ? [{ path, use }] : []), ...inside(term, use ?? 'unknown')];
  };
  const inside = (term: Term, use: Use): GameRead[] => {
    switch (term.kind) {
      case 'literal':
      case 'name':
        return [];
      case 'member':
        // The holder of a fixed key is a step of a longer path, and no read of its own.
        return [...visit(term.holder, term.key.kind === 'literal' ? undefined : 'list'), ...visit(term.key, 'number')];
      case 'call': {
        const each = term.name === 'distance' ? 'point' : functions.has(term.name) ? 'unknown' : 'number';
        return term.args.flatMap((arg) => visit(arg, each));
      }
      case 'unary':
        return visit(term.operand, term.operator === '-' ? 'number' : 'test');
      case 'arithmetic':
        return [...visit(term.left, 'number'), ...visit(term.right, 'number')];
      case 'choice':
        return [
          ...visit(term.test, 'test'),
          ...visit(term.yes, like(term.no, use)),
          ...visit(term.no, like(term.yes, use)),
        ];
      default: {
        const { kind, operator, left, right } = term;
        if (operator === '&&' || operator === '||')
          return [...visit(left, 'test'), ...visit(right, use === 'unknown' ? 'test' : use)];
        const usual = kind === 'ordering' ? 'number' : kind === 'logic' ? use : 'unknown';
        return [...visit(left, like(right, usual)), ...visit(right, like(left, usual))];
      }
    }
  };
  return visit(whole, wanted);
}
