// Gives saved entity ids their new values, through the `mapEntity` option.
import type { Cell } from '../../runtime/blackboard/cell';
import { isKey } from '../../runtime/blackboard/variable';
import { isObject } from '../../runtime/common/plain-data';
import type { Holdings } from '../../runtime/definition/private-hooks';
import { blackboardOf } from '../../runtime/engine/context';
import { outermostOf } from '../../runtime/engine/embedded-tree';
import type { Node } from '../../runtime/engine/program/node';
import type { Runner } from '../../runtime/engine/state/runner';
import { summaryOf } from '../state/summary';
import { isList, isMarked } from '../values/game-objects';
import type { Load } from './load';

const isId = (id: unknown): boolean => id !== undefined && id !== null;

export function mapId({ options }: Load, id: unknown): unknown {
  return options.mapEntity && isId(id) && Object(id) !== id ? options.mapEntity(id) : id;
}

/** Whether `mapEntity` gave an id no new one. */
export function isGone(id: unknown, mapped: unknown): boolean {
  return isId(id) && !isId(mapped);
}

/**
 * A list that the restore has made is changed in place, once, so that all who hold it still share it.
 * An id that is gone leaves a set or a map.
 */
export function mapIds(load: Load, value: unknown): unknown {
  if (!isObject(value)) return mapId(load, value);
  if (!load.options.mapEntity || !isList(value) || !load.isCopy(value) || load.mapped.has(value)) return value;
  const list = Array.isArray(value) && Object.isFrozen(value) ? value.slice() : value;
  load.mapped.add(list);
  if (Array.isArray(list)) list.forEach((id, at) => (list[at] = mapIds(load, id)));
  else {
    const entries = Array.from<[unknown, unknown]>(list.entries());
    list.clear();
    for (const [id, item] of entries) {
      const mapped = mapIds(load, id);
      if (isGone(id, mapped)) continue;
      if ('add' in list) list.add(mapped);
      else list.set(mapped, item);
    }
  }
  return list;
}

/** For the `HOLDINGS` hook of one task. */
export function mappedHoldings(load: Load, runner: Runner, node: Node): Holdings {
  const { entityNames } = summaryOf(outermostOf(runner).program);
  const holdsIds = (cell: Cell): boolean => isMarked(cell) || entityNames.includes(cell.key!.name);
  return {
    entity: (value) => mapId(load, value),
    ofVariable: (key, value) =>
      isKey(key) && (key.entity || holdsIds(blackboardOf(runner, node).cell(key))) ? mapIds(load, value) : value,
    place: () => {},
  };
}
