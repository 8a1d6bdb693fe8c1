// Gives saved entity ids their new values, through the `mapEntity` option.
import type { Cell } from '../../runtime/blackboard/cell';
import { isVariable } from '../../runtime/blackboard/variable';
import { isObject } from '../../runtime/common/plain-data';
import type { Holdings } from '../../runtime/definition/private-hooks';
import { blackboardOf } from '../../runtime/engine/context';
import { outermostOf } from '../../runtime/engine/embedded-tree';
import type { Node } from '../../runtime/engine/program/node';
import type { Runner } from '../../runtime/engine/state/runner';
import { summaryOf } from '../state/summary';
import { isList, isMarked } from '../values/game-objects';
import type { DecodeOptions } from './options';

export class EntityMap {
  readonly #mapped = new Set<unknown>();

  /** `copies` are the lists that the restore made, and so may change. */
  constructor(
    private readonly options: DecodeOptions,
    private readonly copies: ReadonlySet<unknown>,
  ) {}

  one(id: unknown): unknown {
    const { options } = this;
    return options.mapEntity && id !== null && id !== undefined && Object(id) !== id ? options.mapEntity(id) : id;
  }

  /** A list is changed in place, once, so that all who hold it still share it. An id that is gone leaves a set or a map. */
  all(value: unknown): unknown {
    if (!isObject(value)) return this.one(value);
    if (!this.options.mapEntity || !isList(value) || !this.copies.has(value) || this.#mapped.has(value)) return value;
    const list = Array.isArray(value) && Object.isFrozen(value) ? value.slice() : value;
    this.#mapped.add(list);
    if (Array.isArray(list)) list.forEach((id, at) => (list[at] = this.all(id)));
    else {
      const entries = Array.from<[unknown, unknown]>(list.entries());
      list.clear();
      for (const [id, item] of entries) {
        const mapped = this.all(id);
        if ((mapped ?? null) === null && mapped !== id) continue;
        if ('add' in list) list.add(mapped);
        else list.set(mapped, item);
      }
    }
    return list;
  }

  /** For the `HOLDINGS` hook of one task. */
  holdingsOf(runner: Runner, node: Node): Holdings {
    const { entityNames } = summaryOf(outermostOf(runner).program);
    const holdsIds = (cell: Cell): boolean => isMarked(cell) || entityNames.includes(cell.key!.name);
    return {
      entity: (value) => this.one(value),
      ofVariable: (key, value) =>
        isVariable(key) && (key.entity || holdsIds(blackboardOf(runner, node).cell(key))) ? this.all(value) : value,
      place: () => {},
    };
  }
}
