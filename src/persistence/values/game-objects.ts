// Finds the objects that are the game's: the world, the agents, what is claimed or perceived, what a variable marked
// `entity` holds, and whatever `encode` names.
import type { Blackboard } from '../../runtime/blackboard/blackboard';
import type { Cell } from '../../runtime/blackboard/cell';
import { holdsEntity } from '../../runtime/blackboard/variable';
import { hasClass, NOTES } from '../../runtime/common/makers';
import { isObject } from '../../runtime/common/plain-data';
import { HOLDINGS, type Holdings } from '../../runtime/definition/private-hooks';
import type { Runner } from '../../runtime/engine/state/runner';
import { instanceOf } from '../../runtime/engine/state/task-state';
import type { Crowd } from '../../runtime/manager/crowd';
import { summaryOf } from '../state/summary';
import { Form, formOf, type Game } from './kinds';

export type Encode = (value: unknown) => unknown;

/** The cells that a snapshot marked as holding entities. They may be saved again before their key is next used. */
export const markedCells = new WeakSet<Cell>();

export function isMarked(cell: Cell): boolean {
  return cell.key?.entity === true || markedCells.has(cell);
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

  /** Begins a count, with the world, the globals and these trees. The count before it is over. */
  count(crowd: Crowd, runners: readonly (Runner | null)[], encode: Encode | undefined): this {
    this.#count++;
    this.#encode = encode;
    this.add(crowd.world);
    this.addFromBoard(crowd.globals);
    for (const runner of runners) if (runner !== null) this.#addFrom(runner);
    return this;
  }

  owns(object: object): boolean {
    return this.#found.get(object) === this.#count || this.encode(object) !== undefined;
  }

  hasClassOf(object: object): boolean {
    return this.#classes.has(Object.getPrototypeOf(object));
  }

  /** Undefined for a value that the game does not name. */
  encode(value: unknown): unknown {
    const encoded = this.#encode?.call(undefined, value);
    return encoded === value ? undefined : encoded;
  }

  add(value: unknown): void {
    if (!isObject(value)) return;
    if (!this.#found.has(value) && hasClass(value) && !isVector(value)) this.#classes.add(Object.getPrototypeOf(value));
    this.#found.set(value, this.#count);
  }

  /** Adds all that a tree holds of the game, its dynamic subtrees included. */
  #addFrom(runner: Runner): void {
    const { entityNames, holders } = summaryOf(runner.program);
    const { variables } = runner;
    this.add(runner.agent);
    if (variables !== null) {
      this.addFromBoard(variables);
      for (const squad of variables.squads) this.addFromBoard(squad);
    }
    for (const name of entityNames) this.#addEntities(variables?.homeOf(name).cells.get(name)?.value);
    for (const node of holders) instanceOf(runner, node)[HOLDINGS]!(this);
    runner.embedded?.forEach(this.#addFrom, this);
  }

  addFromBoard({ cells }: Blackboard): void {
    for (const cell of cells.slotted) if (cell !== undefined) this.#addFromCell(cell);
    cells.others?.forEach(this.#addFromCell, this);
  }

  entity(value: unknown): unknown {
    if (isObject(value) && NOTES.makers.get(value) !== 'library') this.add(value);
    return value;
  }

  ofVariable(key: unknown, value: unknown): unknown {
    if (holdsEntity(key)) this.#addEntities(value);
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
    if (this.#found.get(value) === -this.#count || this.#found.get(value) === this.#count) return;
    this.#found.set(value, -this.#count);
    for (const member of Array.isArray(value) ? Object.values(value) : value.keys()) this.#addEntities(member);
  }
}
