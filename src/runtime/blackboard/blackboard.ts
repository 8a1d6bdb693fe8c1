import { brand } from '../common/brand';
import { atWork, type Journalled } from '../common/journal';
import type { Listeners } from '../common/listeners';
import { unique } from '../common/lists';
import { awaitingKey, Cell, Source } from './cell';
import { Cells, slotsOf } from './cells';
import { initialValueOf, isKey, variableName, type Readable, type VariableKey, type Writable } from './variable';

/**
 * Holds the values of variables. Each tree has one, the manager has one for globals, and `new Blackboard([keys])`
 * makes one for a squad: the trees that `join` it, or are spawned with `{ share: [board] }`, share those keys.
 * A name works in place of a key, untyped.
 */
export class Blackboard {
  /** @internal The variables that live here. */
  cells: Cells;
  /** @internal The keys that are known before their first use. */
  declared: ReadonlyMap<string, VariableKey>;
  /** @internal For a squad or the globals: the crowd whose trees have shared it. */
  declare sharedBy?: Journalled;
  /** @internal They hear of each cell that is made here, and again when it gets its initial value. */
  cellListeners: Listeners<string, Cell> | null = null;

  constructor(keys?: readonly VariableKey[]);
  /** @internal */
  constructor(keys: undefined, declared: ReadonlyMap<string, VariableKey>);
  constructor(keys: readonly VariableKey[] = [], declared?: ReadonlyMap<string, VariableKey>) {
    if (!Array.isArray(keys) || !keys.every(isKey)) {
      throw new TypeError('A Blackboard takes an array of keys made by variable().');
    }
    this.declared = declared ?? (keys.length > 0 ? new Map(keys.map((key) => [key.name, key])) : NO_KEYS);
    this.cells = new Cells(slotsOf(this.declared));
  }

  get<T>(key: Readable<T>): T;
  get(name: string): unknown;
  get(key: VariableKey | string): unknown {
    return this.find(key)?.value;
  }

  set<T>(key: Writable<T>, value: NoInfer<T>): void;
  set(name: string, value: unknown): void;
  set(key: VariableKey | string, value: unknown): void {
    this.cell(key).value = value;
  }

  /** Whether the value is neither `null` nor `undefined`. */
  isSet(key: VariableKey | string): boolean {
    const value = this.find(key)?.value;
    return value !== null && value !== undefined;
  }

  /** Unsets a variable: to `null` if that is its initial value, and otherwise to `undefined`. */
  clear(key: VariableKey | string): void {
    const cell = this.cell(key);
    cell.value = cell.key?.initial === null ? null : undefined;
  }

  /** The names of the variables that are declared or have a value, sorted. A tree's include those that it shares. */
  keys(): string[] {
    return unique(this.names()).sort();
  }

  /** @internal The same, in any order and with repeats. */
  names(): string[] {
    return Array.from(this.declared.keys()).concat(
      this.cells.entries().flatMap(([name, cell]) => (cell.hasValue ? name : [])),
    );
  }

  /** Calls `listener` at once whenever the variable gets a different value. Returns the function that stops this. */
  onChange<T>(key: Readable<T>, listener: (value: T, previous: T) => void): () => void;
  onChange(name: string, listener: (value: unknown, previous: unknown) => void): () => void;
  onChange(key: VariableKey | string, listener: (value: unknown, previous: unknown) => void): () => void {
    return this.cell(key).audience.subscribe(listener);
  }

  /** @internal The variable's cell. Only a name that nothing here knows has none. */
  find(key: VariableKey | string): Cell | undefined {
    (this.sharedBy ?? atWork.crowd ?? atWork.listening)?.journal?.noteSquad(this);
    const name = variableName(key);
    const cell = this.cells.get(name);
    if (cell?.key !== undefined) return cell;
    const known = this.keyOf(name, key);
    return known === undefined ? cell : this.giveKey(name, known);
  }

  /** @internal A declared key comes before the one that was passed. */
  protected keyOf(name: string, key: VariableKey | string): VariableKey | undefined {
    return this.declared.get(name) ?? (typeof key === 'string' ? undefined : key);
  }

  /** @internal For the first use of a variable's key, which brings its initial value. */
  protected giveKey(name: string, key: VariableKey): Cell {
    const cell = this.ownCell(name);
    if (cell.hasValue) awaitingKey.get(cell)?.((cell.key = key));
    else cell.fill(initialValueOf(key), Source.Initial);
    cell.key = key;
    this.cellListeners?.call(name, cell);
    return cell;
  }

  /** @internal The variable's cell, made now if need be. */
  cell(key: VariableKey | string): Cell {
    return this.find(key) ?? this.ownCell(variableName(key));
  }

  /** @internal */
  ownCell(name: string): Cell {
    let cell = this.cells.get(name);
    if (!cell) {
      this.cells.set(name, (cell = new Cell()));
      this.cellListeners?.call(name, cell);
    }
    return cell;
  }
}
brand(Blackboard, 'blackboard');

const NO_KEYS: ReadonlyMap<string, VariableKey> = new Map();

/** @internal Gives a variable its initial value, or none if its key is not known. Listeners hear of it. */
export function resetCell(cell: Cell): void {
  cell.change(cell.key && initialValueOf(cell.key), cell.key ? Source.Initial : Source.None);
}
