// Chooses the definition for a saved tree, and works out how the two relate.
import { printable, quote } from '../../runtime/common/text';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import type { Program } from '../../runtime/engine/program/program';
import type { Crowd } from '../../runtime/manager/crowd';
import { childrenIn, identitiesOf, type Identity } from '../migration/identity';
import { match, type Match } from '../migration/match';
import { requireSound, SnapshotError } from '../snapshot-error';
import { groupBy, onlyOne } from './definitions';
import type { Shape } from './format';
import type { DecodeOptions } from './options';
import { isSoundShape } from './soundness';

export interface Fit extends Match {
  /** The name that the tree had. */
  readonly name: string;
  /** It has another name or other tasks, so `ifChanged` applies. */
  readonly isEdited: boolean;
}

/** A shape of an earlier version can only be read against a program. It gives the saved tasks, and those to compare them with. */
export interface OldShape extends Shape {
  against?(program: Program): [from: readonly Identity[], now: readonly Identity[]];
}

export class Fitter {
  readonly #fits = new Map<number, Map<unknown, Fit>>();
  readonly #groups = new Map<readonly AnyDefinition[], Map<string, AnyDefinition[]>>();

  constructor(
    private readonly crowd: Crowd,
    private readonly shapes: readonly OldShape[],
    private readonly options: DecodeOptions,
  ) {}

  /** Refuses an edited tree unless `ifChanged` allows it. */
  fit(index: number, definitions: readonly AnyDefinition[]): Fit {
    if (!this.#fits.has(index)) this.#fits.set(index, new Map());
    const known = this.#fits.get(index)!;
    if (!known.has(definitions[0])) known.set(definitions[0], this.#choose(this.shapes[index], definitions));
    return known.get(definitions[0])!;
  }

  #choose(shape: OldShape, definitions: readonly AnyDefinition[]): Fit {
    const fits = this.#likely(shape, definitions).map((definition) => fitTo(shape, this.crowd.programOf(definition)));
    const whole = fits.filter(({ isEdited }) => !isEdited);
    if (whole.length === 0 && (this.options.ifChanged ?? 'refuse') === 'refuse') {
      throw new SnapshotError(`${differenceIn(fits.at(-1)!)} To load it all the same, set the ifChanged option.`);
    }
    const chosen = whole.length > 0 ? whole : fits;
    onlyOne(chosen.map(({ to }) => to.definition));
    return chosen[0];
  }

  /** Of many definitions with one name, those with just the saved tasks, if there are any. That saves matching them all. */
  #likely(shape: OldShape, definitions: readonly AnyDefinition[]): readonly AnyDefinition[] {
    if (definitions.length === 1 || shape.against) return definitions;
    if (!this.#groups.has(definitions)) {
      this.#groups.set(
        definitions,
        groupBy(definitions, (each) => linesOf(identitiesOf(this.crowd.programOf(each))).join('\n')),
      );
    }
    return this.#groups.get(definitions)!.get(linesOf(shape.tasks).join('\n')) ?? definitions;
  }
}

function fitTo(shape: OldShape, program: Program): Fit {
  const [from, now] = shape.against?.(program) ?? [shape.tasks, identitiesOf(program)];
  requireSound(typeof shape.name === 'string' && isSoundShape(from));
  const matched = match(from, now, program);
  return { ...matched, name: shape.name, isEdited: !matched.fits || shape.name !== program.definition.name };
}

function differenceIn({ name, from, now, to, origins }: Fit): string {
  if (name !== to.definition.name)
    return `The snapshot is of the tree ${quote(name)}, not ${quote(to.definition.name)}.`;
  const [saved, lines] = [linesOf(from), linesOf(now)];
  // Each line has its number of children, so trees of different sizes differ in a line that both have.
  const differing = to.nodes.filter(({ index }) => lines[index] !== saved[index]);
  const hasMoved = ({ index, children }: (typeof differing)[number]): boolean =>
    origins[index] !== index || children.length !== from.filter(({ parent }) => parent === index).length;
  const { index, info } = differing.find(hasMoved) ?? to.nodes.find(hasMoved) ?? to.nodes[0];
  return printable(
    `The snapshot is of a different tree: where it has ${saved[index]}, ${info.path} is ${lines[index]}.`,
  );
}

function linesOf(tasks: readonly Identity[]): string[] {
  const children = childrenIn(tasks);
  return tasks.map(({ type, id, name }, index) => {
    const [label, count] = [id ?? name, children[index].length];
    return (
      (type || 'a class without a type') +
      (label === undefined ? '' : ` "${label}"`) +
      (count > 0 ? ` of ${count}` : '')
    );
  });
}
