// Chooses the definition for a saved tree, and works out how the two relate.
import { cached, getOrMake } from '../../runtime/common/cached';
import { groupBy } from '../../runtime/common/lists';
import { printable, quote } from '../../runtime/common/text';
import type { Program } from '../../runtime/engine/program/program';
import type { Crowd } from '../../runtime/manager/crowd';
import { childrenIn, identitiesOf, type Identity } from '../migration/identity';
import { match, type Match } from '../migration/match';
import { refuse, requireSound } from '../snapshot-error';
import { onlyOne, type Definitions } from './definitions';
import type { Shape } from './format';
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

/** Fits the shape with this index to one of several definitions that have one name. */
export type Fitter = (index: number, definitions: Definitions) => Fit;

/** Unless it `isLenient`, it refuses an edited tree. */
export function createFitter(crowd: Crowd, shapes: readonly OldShape[], isLenient: boolean): Fitter {
  const byLines = cached((definitions: Definitions) =>
    groupBy(definitions, (each) => linesOf(identitiesOf(crowd.programOf(each))).join()),
  );
  const choose = (shape: OldShape, definitions: Definitions): Fit => {
    // Of many definitions with one name, those with just the saved tasks are tried, if there are any. That saves matching them all.
    const likely = definitions.length > 1 && byLines(definitions).get(linesOf(shape.tasks).join());
    const fits = (likely || definitions).map((definition) => fitTo(shape, crowd.programOf(definition)));
    const whole = fits.filter(({ isEdited }) => !isEdited);
    if (whole.length === 0 && !isLenient) refuse(`${differenceIn(fits.at(-1)!)} To load it, set the ifChanged option.`);
    const chosen = whole.length > 0 ? whole : fits;
    onlyOne(chosen.map(({ to }) => to.definition));
    return chosen[0];
  };
  const fitsOf = cached<OldShape, Map<unknown, Fit>>(() => new Map());
  return (index, definitions) =>
    getOrMake(fitsOf(shapes[index]), definitions[0], () => choose(shapes[index], definitions));
}

function fitTo(shape: OldShape, program: Program): Fit {
  const [from, now] = shape.against?.(program) ?? [shape.tasks, identitiesOf(program)];
  requireSound(typeof shape.name === 'string' && isSoundShape(from));
  const matched = match(from, now, program);
  return Object.assign(matched, {
    name: shape.name,
    isEdited: !matched.fits || shape.name !== program.definition.name,
  });
}

function differenceIn({ name, from, now, to, origins, formerChildren }: Fit): string {
  if (name !== to.definition.name)
    return `The snapshot is of the tree ${quote(name)}, not ${quote(to.definition.name)}.`;
  const [saved, lines] = [linesOf(from), linesOf(now)];
  // Each line has its number of children, so trees of different sizes differ in a line that both have.
  const moved = to.nodes.filter(
    ({ index, children }) => origins[index] !== index || children.length !== formerChildren[index].length,
  );
  const { index, info } = moved.find(({ index }) => lines[index] !== saved[index]) ?? moved[0] ?? to.nodes[0];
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
