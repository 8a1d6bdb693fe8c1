// Saves variables so that the text depends on their values alone, and not on which were read or in what order.
import type { Blackboard } from '../../runtime/blackboard/blackboard';
import { Source, type Cell } from '../../runtime/blackboard/cell';
import { hasFactory, type VariableKey } from '../../runtime/blackboard/variable';
import { countUp } from '../../runtime/common/lists';
import { NOTES } from '../../runtime/common/makers';
import { isObject } from '../../runtime/common/plain-data';
import { quote } from '../../runtime/common/text';
import { formerKeys } from '../migration/variables';
import type { NamedCell } from '../state/fields';
import type { Declared } from '../state/summary';
import { isList, isMarked } from '../values/game-objects';
import { isSame, type Game } from '../values/kinds';
import { isFrom, isTuning } from '../values/tuning';
import { Mark, type SavedVariable } from './format';
import type { Packer, Where } from './pack';

export interface VariableSaver extends Packer {
  readonly game: Game;
  /** The variables that hold a copy of an initial array or object: the objects in each, and the way to save it after all. */
  readonly leftOut: [objects: object[], save: () => void][];
}

/** A variable that is still tuning is left out if its key gives it back. A load does not have the keys of a `squad`. */
export function saveVariables(
  { pack, game, leftOut }: VariableSaver,
  cells: readonly NamedCell[],
  where: Where,
  { keys, entityNames }: Declared,
  squad?: Blackboard,
): SavedVariable[] {
  const saved: SavedVariable[] = [];
  for (const [name, cell] of cells) {
    const { value } = cell;
    const key = keys.get(name) ?? cell.key ?? formerKeys.get(cell);
    const isEntity = isMarked(cell) || entityNames.includes(name);
    const isUntouched = isTuning(cell);
    const follows = isUntouched && (!key || (squad && !keys.has(name)) || isOf(key, cell, game));
    const save = (): void => {
      const packed = pack(value, () => `${where()} ${quote(name)}`, squad && !game.owns(squad) ? undefined : name);
      const source = isUntouched ? Mark.Untouched : cell.source === Source.Initial ? Mark.Changed : 0;
      const marks = (isEntity ? Mark.Entity : 0) + source + (follows ? Mark.Follows : 0);
      saved.push(marks > 0 ? [name, packed, marks] : [name, packed]);
    };
    const isRemade = key && (!hasFactory(key) || NOTES.makers.get(value as object) === 'shared');
    if (!follows || !isRemade || squad || (isEntity && holdsIds(value))) save();
    else if (isObject(value) && !hasFactory(key) && value !== key.initial) {
      const copies = new Map<object, unknown>();
      isSame(value, key.initial, copies);
      leftOut.push([Array.from(copies.keys()), save]);
    }
  }
  return saved;
}

/** Once all else is packed: saves those values that something else points into, so that they stay one object. */
export function saveLeftOut({ leftOut, indexes, origins, game }: VariableSaver): void {
  const uses = new Map<unknown, number>();
  for (const [objects] of leftOut) for (const object of objects) countUp(uses, object);
  for (const [objects, save] of leftOut) {
    if (objects.some((each) => uses.get(each)! > 1 || indexes.has(each) || origins.has(each) || game.owns(each)))
      save();
  }
}

/** A function that gives one of the game's objects looks it up, and may find another after the load. */
function isOf(key: VariableKey, { key: own = key, value }: Cell, game: Game): boolean {
  return hasFactory(key) ? hasFactory(own) && !(isObject(value) && game.owns(value)) : isFrom(key, value);
}

/** An initial id may be a real entity's. A negative or empty one stands for none. */
function holdsIds(value: unknown): boolean {
  if (isObject(value)) return isList(value) && (Array.isArray(value) ? value.length : value.size) > 0;
  return typeof value === 'string' ? value !== '' : ((value ?? -1) as number) >= 0;
}
