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
  readonly index: number;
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
    lines.push({ index, parent, type: currentType(type), label });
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
  // A class may have been given its type since the save.
  const keyOfNode = ({ info: { kind, spec }, index }: Node): string => {
    const isKnown = types.has(now[index].type) || builtInTypeOf(spec.taskClass) !== undefined;
    return JSON.stringify([isKnown ? now[index].type : `custom ${kind}`, spec.options.id ?? spec.options.name]);
  };
  const keyOfLine = ({ type, label }: Line): string => JSON.stringify([type, label]);
  const [nodesByKey, linesByKey] = [groupBy(nodes, keyOfNode), groupBy(lines, keyOfLine)];
  const byClassName = groupBy(
    nodes,
    (node) => keyOfNode(node) + (node.info.kind === 'subtree' ? node.info.name : node.info.spec.taskClass.name),
  );

  /** The node that a line most likely stands for. */
  const nodeFor = (line: Line): Node | undefined => {
    const key = keyOfLine(line);
    const [peers = [], twins = []] = [nodesByKey.get(key), linesByKey.get(key)];
    const className = line.label === undefined ? names[line.index] : undefined;
    const named = className ? byClassName.get(key + className)?.[0] : undefined;
    // A minifier hands out its short names anew in each build, so those tell less than a place does.
    if (named && className!.length > 3) return named;
    if (isAligned && keyOfNode(nodes[line.index]) === key) return nodes[line.index];
    // Tasks that only their order tells apart cannot be known if any has come or gone.
    return (
      named ??
      (peers.length === twins.length ? peers[twins.indexOf(line)] : line.label === undefined ? undefined : peers[0])
    );
  };

  const from = lines.map((line): Identity => {
    const { index, parent, label } = line;
    const node = line.type.startsWith('custom ') || line.type === 'subtree' ? nodeFor(line) : undefined;
    const type = node ? now[node.index].type : line.type;
    if (
      label !== undefined &&
      (isAligned ? now[index].id === label || (ids.has(label) && now[index].name !== label) : ids.has(label))
    )
      return { parent, type, id: label };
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
