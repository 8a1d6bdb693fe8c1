// Finds the definitions, classes and keys that a snapshot names.
import { hasFactory, type VariableKey } from '../../runtime/blackboard/variable';
import { quote } from '../../runtime/common/text';
import { typeOf, type TaskClass } from '../../runtime/definition/task-class';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import { heldBy, successorIn } from '../migration/held-trees';
import { SnapshotError } from '../snapshot-error';

export class Definitions {
  readonly #given: readonly AnyDefinition[];
  readonly #byName: ReadonlyMap<string, AnyDefinition[]>;
  #all: AnyDefinition[] | undefined;

  /** A definition that is listed several times counts once. */
  constructor(given: readonly AnyDefinition[]) {
    this.#given = Array.from(new Set(given));
    this.#byName = groupBy(this.#given, ({ name }) => name);
  }

  /** Those that were given, and those that they hold. */
  get all(): readonly AnyDefinition[] {
    return (this.#all ??= Array.from(
      new Set(this.#given.concat(this.#given.flatMap((each) => Array.from(heldBy(each).keys())))),
    ));
  }

  with(others: readonly AnyDefinition[]): Definitions {
    return new Definitions(this.#given.concat(others));
  }

  /** At least one. Those that were given come before those that are only held. */
  named(name: string): readonly AnyDefinition[] {
    const named = this.#byName.get(name) ?? this.all.filter((each) => each.name === name);
    if (named.length > 0) return named;
    throw new SnapshotError(`The snapshot needs the tree ${quote(name)}. Pass it in the definitions option.`);
  }

  /** For a definition in a value. If another held it, it is the one that the loading game has in that place. */
  find(name: string, holder?: string, place?: string): AnyDefinition {
    const held = this.#byName.get(holder!)?.flatMap((each) => successorIn(each, name, place) ?? []) ?? [];
    const isReplaced = held.length > 0 && (held[0].name === name || !this.#byName.has(name));
    return isReplaced ? held[0] : onlyOne(this.named(name));
  }

  classOf(type: string): TaskClass | undefined {
    for (const { tasks } of this.all)
      for (const { spec } of tasks) if (typeOf(spec.taskClass) === type) return spec.taskClass;
    return undefined;
  }

  /** A key of this name that has a function for its initial value. */
  factoryOf(name: string): VariableKey | undefined {
    return this.all.map(({ summary }) => summary.variables.get(name)).find((key) => key && hasFactory(key));
  }
}

export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Taking the first would silently turn a hard guard into an easy one from the same factory. */
export function onlyOne([first, ...others]: readonly AnyDefinition[]): AnyDefinition {
  if (others.every((other) => other === first)) return first;
  throw new SnapshotError(`Several definitions fit ${quote(first.name)}. Pass one, and give each tree its own name.`);
}
