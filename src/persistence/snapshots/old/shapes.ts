// Versions 1 and 2 knew a tree by its name and a line for each task, such as `sequence "Fight" of 3`. A line does not say
// whether its label is an id or a name, and a class without a type is only `custom action` or the like. The loading tree
// has to supply the rest. Version 2 also has `names`: for each task without a label, the name of its class or subtree.
import type { VariableKey } from '../../../runtime/blackboard/variable';
import { groupBy, unique } from '../../../runtime/common/lists';
import { currentType } from '../../../runtime/definition/former-types';
import { builtInTypeOf } from '../../../runtime/definition/task-class';
import type { AnyDefinition } from '../../../runtime/definition/tree-definition';
import type { Node } from '../../../runtime/engine/program/node';
import type { Program } from '../../../runtime/engine/program/program';
import { withClassNames, type Identity } from '../../migration/identity';
import { requireSound } from '../../snapshot-error';
import type { Fit, OldShape } from '../fit';

interface Line {
  readonly parent: number;
  readonly type: string;
  readonly label: string | undefined;
}

export function readShape([name, ...texts]: readonly string[], names: readonly string[] = []): OldShape {
  const lines: Line[] = [];
  const add = (parent: number): void => {
    const index = lines.length;
    requireSound(typeof texts[index] === 'string');
    const [, type, label, count = 0] = /^(.*?)(?: "(.*)")?(?: of (\d+))?$/s.exec(texts[index])!;
    lines.push({ parent, type: currentType(type), label });
    for (let left = +count; left > 0; left--) add(index);
  };
  add(-1);
  return { name, tasks: [], against: (program) => identitiesAgainst(lines, names, program) };
}

function identitiesAgainst(
  lines: readonly Line[],
  names: readonly string[],
  program: Program,
): [Identity[], Identity[]] {
  const now = withClassNames(program);
  const { nodes } = program;
  const isAligned = lines.length === now.length && lines.every(({ parent }, index) => parent === now[index].parent);
  const ids = new Set(now.map(({ id }) => id));
  const types = new Set(lines.map(({ type }) => type));
  const keyOf = (type: string, label: unknown): string => JSON.stringify([type, label]);
  // A class may have been given its type since the save.
  const keyOfNode = ({ info: { kind, spec }, index }: Node): string => {
    const { type } = now[index];
    const isKnown = types.has(type) || builtInTypeOf(spec.taskClass);
    return keyOf(isKnown ? type : `custom ${kind}`, spec.options.id ?? spec.options.name);
  };
  const nodesByKey = groupBy(nodes, keyOfNode);
  const linesByKey = groupBy(lines, ({ type, label }) => keyOf(type, label));

  /** The node that a line most likely stands for. */
  const nodeFor = ({ type, label }: Line, index: number): Node | undefined => {
    const key = keyOf(type, label);
    const peers = nodesByKey.get(key) ?? [];
    const twins = linesByKey.get(key)!;
    const className = label === undefined && names[index];
    const named =
      className && peers.find(({ info }) => (info.kind === 'subtree' ? info : info.spec.taskClass).name === className);
    // A minifier hands out its short names anew in each build, so those tell less than a place does.
    if (named && className.length > 3) return named;
    if (isAligned && keyOfNode(nodes[index]) === key) return nodes[index];
    if (named) return named;
    // Tasks that only their order tells apart cannot be known if any has come or gone.
    return peers.length === twins.length
      ? peers[twins.indexOf(lines[index])]
      : label === undefined
        ? undefined
        : peers[0];
  };

  const from = lines.map((line, index): Identity => {
    const { parent, label } = line;
    const node = line.type.startsWith('custom ') || line.type === 'subtree' ? nodeFor(line, index) : undefined;
    const { type } = node ? now[node.index] : line;
    const isId = ids.has(label) && (!isAligned || now[index].id === label || now[index].name !== label);
    if (label !== undefined && isId) return { parent, type, id: label };
    const name = label ?? (type === 'subtree' ? (node?.info.name ?? names[index]) : undefined);
    return { parent, type, name: name === type ? undefined : name };
  });
  return [from, now];
}

/** The variable that a saved semaphore counted in: that of the task which continues it, or else the one that all semaphores have. */
export function guessPlace(
  index: number,
  fit: Fit | undefined,
  definitions: readonly AnyDefinition[],
): string | undefined {
  const successor = fit?.to.nodes[fit.origins.indexOf(index)]?.info;
  const semaphores = (successor ? [successor] : definitions.flatMap(({ tasks }) => tasks)).filter(
    ({ spec }) => builtInTypeOf(spec.taskClass) === 'semaphore',
  );
  const [name, other] = unique(
    semaphores.map(({ spec, scope }) => {
      const key = spec.options.holders as VariableKey;
      return (scope.aliases?.get(key.name) ?? key).name;
    }),
  );
  return other ? undefined : name;
}
