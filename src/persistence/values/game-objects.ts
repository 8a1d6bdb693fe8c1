// Finds the objects that are the game's: the world, the agents, what is claimed or perceived, what a variable marked
// `entity` holds, and whatever `encode` names.
import type { Blackboard } from '../../runtime/blackboard/blackboard';
import type { Cell } from '../../runtime/blackboard/cell';
import { isVariable } from '../../runtime/blackboard/variable';
import { hasClass, NOTES } from '../../runtime/common/makers';
import { isObject } from '../../runtime/common/plain-data';
import { HOLDINGS, type Holdings } from '../../runtime/definition/private-hooks';
import type { Runner } from '../../runtime/engine/state/runner';
import type { Crowd } from '../../runtime/manager/crowd';
import { findTrees } from '../../runtime/manager/find-trees';
import { ownInstanceOf } from '../state/fields';
import { summaryOf } from '../state/summary';
import { Form, formOf, type Game } from './kinds';

export type Encode = (value: unknown) => unknown;

/** The cells that a snapshot marked as holding entities. They may be saved again before their key is next used. */
export const markedCells = new WeakSet<Cell>();

export function isMarked(cell: Cell): boolean {
  return !!cell.key?.entity || markedCells.has(cell);
}

/** Whether a marked variable's value is a list of entities, and not one itself. */
export function isList(value: object): value is unknown[] | Set<unknown> | Map<unknown, unknown> {
  const form = formOf(value);
  return form === Form.Array || form === Form.Set || form === Form.Map;
}

/** Games and tasks use the same class of vector, so one that is the game's says nothing about the others. */
function isVector(object: object): boolean {
  return 'x' in object && Object.keys(object).every((name) => /^(_?[wxyz]|_?is[A-Z].*)$/.test(name));
}

export class GameObjects implements Game, Holdings {
  /** The count in which each object was last found. Unlike a set, it need not be emptied, which would allocate. */
  readonly #found = new WeakMap<object, number>();
  readonly #classes = new WeakSet<object>();
  #count = 0;
  #encode: Encode | undefined;
  /** The crowd, if only some of its trees were counted. */
  #rest: Crowd | null = null;

  /** Begins a count, with the world, the globals and these trees. The count before it is over. */
  count(crowd: Crowd, runners: readonly (Runner | null)[], encode: Encode | undefined): this {
    this.#count++;
    this.#encode = encode;
    this.#rest = runners.length < crowd.treeCount ? crowd : null;
    this.#add(crowd.world);
    this.addFromBoard(crowd.globals);
    for (const runner of runners) if (runner !== null) this.#addFrom(runner);
    return this;
  }

  owns(object: object): boolean {
    return (
      this.#found.get(object) === this.#count ||
      this.encode(object) !== undefined ||
      (this.#rest !== null && findTrees(this.#rest, { agent: object }, 1).length > 0)
    );
  }

  hasClassOf(object: object): boolean {
    return this.#classes.has(Object.getPrototypeOf(object));
  }

  encode(value: unknown): unknown {
    const encoded = this.#encode?.call(undefined, value);
    return encoded === value ? undefined : encoded;
  }

  #add(value: unknown): void {
    if (!isObject(value)) return;
    if (!this.#found.has(value) && hasClass(value) && !isVector(value)) this.#classes.add(Object.getPrototypeOf(value));
    this.#found.set(value, this.#count);
  }

  /** Adds all that a tree holds of the game, its dynamic subtrees included. */
  #addFrom(runner: Runner): void {
    const { entityNames, holders, bound } = summaryOf(runner.program);
    const { board } = runner;
    this.#add(runner.agent);
    if (board) {
      this.addFromBoard(board);
      for (const squad of board.squads) this.addFromBoard(squad);
      for (const name of entityNames) this.#addEntities(board.homeOf(name).cells.get(name)?.value);
    } else if (entityNames.length > 0 && !runner.host.outer) {
      for (const [name, slot] of bound)
        if (entityNames.includes(name)) this.#addEntities((runner.slots[slot] as Cell).value);
    }
    for (const node of holders) ownInstanceOf(runner, node)?.[HOLDINGS]!(this);
    runner.embedded?.forEach(this.#addFrom, this);
  }

  addFromBoard({ cells }: Blackboard): void {
    for (const cell of cells.slotted) if (cell !== undefined) this.#addFromCell(cell);
    cells.others?.forEach(this.#addFromCell, this);
  }

  entity(value: unknown): unknown {
    if (isObject(value) && NOTES.makers.get(value) !== 'library') this.#add(value);
    return value;
  }

  ofVariable(key: unknown, value: unknown): unknown {
    if (isVariable(key) && key.entity) this.#addEntities(value);
    return value;
  }

  place(): void {}

  #addFromCell(cell: Cell): void {
    if (isObject(cell.value) && isMarked(cell)) this.#addEntities(cell.value);
  }

  #addEntities(value: unknown): void {
    if (!isObject(value)) return;
    if (!isList(value)) return void this.entity(value);
    // All the trees may have one list.
    if (Math.abs(this.#found.get(value)!) === this.#count) return;
    this.#found.set(value, -this.#count);
    for (const member of Array.isArray(value) ? Object.values(value) : value.keys()) this.#addEntities(member);
  }
}
