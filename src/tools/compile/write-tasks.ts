// Writes a definition's tasks as calls of a builder.
import type { TaskKind, TaskSpec } from '../../runtime/definition/task-spec';
import { call, indent, object } from './syntax';

const METHODS: Readonly<Record<TaskKind, string>> = {
  composite: 'composite',
  decorator: 'decorator',
  guard: 'guard',
  action: 'action',
  conditional: 'condition',
  subtree: 'subtree',
};

/** These come first, for the reader. The other options keep their order, which the inspector shows. */
const LEADING = ['name', 'id', 'comment', 'abort', 'negate'];
const DEEPEST_INDENT = 24;

/** `classOf` and `valueOf` give the code for a task's class and for an option. Each call starts with a dot. */
export function writeCalls(
  root: TaskSpec,
  classOf: (task: TaskSpec) => string,
  valueOf: (value: unknown) => string,
): { readonly code: string; readonly depth: number }[] {
  const calls: { code: string; depth: number }[] = [];
  const visit = (task: TaskSpec, depth: number): void => {
    const { kind, options, children } = task;
    const names = new Set([...LEADING.filter((name) => Object.hasOwn(options, name)), ...Object.keys(options)]);
    const Class = classOf(task);
    const entries = Array.from(names, (name) => [name, valueOf(options[name])] as const);
    const count = kind !== 'composite' && children.length > 1 ? [String(children.length)] : [];
    const rest = names.size + count.length > 0 ? [object(entries), ...count] : [];
    calls.push({ code: call(`.${METHODS[kind]}`, Class, ...rest), depth });
    for (const child of children) visit(child, Math.min(depth + 1, DEEPEST_INDENT));
    if (kind === 'composite') calls.push({ code: '.end()', depth });
  };
  visit(root, 0);
  return calls;
}

/** Engines and bundlers recurse along a chain of calls, so a long one would overflow their stack. */
const LONGEST_CHAIN = 200;

/** An expression that makes `builder`, makes the calls on it, and builds. */
export function chain(builder: string, calls: ReturnType<typeof writeCalls>): string {
  if (calls.length <= LONGEST_CHAIN) {
    return [builder, ...calls.map(({ code, depth }) => indent(code, depth + 1)), indent('.build()')].join('\n');
  }
  const statements = calls.map(({ code, depth }) => indent(`tree${code};`, depth + 1));
  return ['((tree) => {', ...statements, indent('return tree.build();'), `})(${builder})`].join('\n');
}
