// Finds the definitions that a snapshot names.
import { quote } from '../../runtime/common/text';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import type { Crowd } from '../../runtime/manager/crowd';
import type { DecodeOptions } from './options';
import { currentShape, shapeOf, type Shape } from './shape';
import { SnapshotError } from './snapshot-error';

/** Returns the function that gives the definitions with a name. They are grouped at its first call. */
export function definitionFinder({ definitions = [] }: DecodeOptions): (name: string) => AnyDefinition[] {
  let byName: Map<string, AnyDefinition[]> | undefined;
  return (name) => {
    const named = (byName ??= groupDefinitions(definitions, (definition) => definition.name)).get(name);
    if (named) return named;
    throw new SnapshotError(`The snapshot needs the tree ${quote(name)}. Pass it in the definitions option.`);
  };
}

/** A definition that is listed several times counts once. */
function groupDefinitions(
  definitions: readonly AnyDefinition[],
  keyOf: (definition: AnyDefinition) => string,
): Map<string, AnyDefinition[]> {
  const groups = new Map<string, AnyDefinition[]>();
  new Set(definitions).forEach((definition) => {
    const key = keyOf(definition);
    if (!groups.get(key)?.push(definition)) groups.set(key, [definition]);
  });
  return groups;
}

/** Taking the first would silently turn a hard guard into an easy one from the same factory. */
export function onlyOne([first, ...others]: readonly AnyDefinition[]): AnyDefinition {
  if (others.every((other) => other === first)) return first;
  throw new SnapshotError(`Several definitions fit ${quote(first.name)}. Pass one, and give each tree its own name.`);
}

/** Returns the function that gives the definitions with a saved shape or, if there is none, all those with its name. */
export function candidateFinder(crowd: Crowd, options: DecodeOptions): (shape: Shape) => AnyDefinition[] {
  const definitionsNamed = definitionFinder(options);
  const byName = new Map<string, Map<string, AnyDefinition[]>>();
  const keyOf = (definition: AnyDefinition): string => JSON.stringify(shapeOf(crowd.programOf(definition)));
  return (shape) => {
    const [name] = shape;
    const named = definitionsNamed(name);
    if (named.length === 1) return named;
    if (!byName.has(name)) byName.set(name, groupDefinitions(named, keyOf));
    return byName.get(name)!.get(JSON.stringify(currentShape(shape))) ?? named;
  };
}
