import { journalled } from '../common/journal';
import { FunctionSubscription } from '../common/listeners';
import { Blackboard, resetCell } from './blackboard';
import { Source, type Cell } from './cell';
import { Cells, slotsOf } from './cells';
import { variableName, type VariableKey } from './variable';

/** A listener that the game or a task added with `onChange`. */
interface GameSubscription {
  readonly key: VariableKey | string;
  cell: Cell;
  entry: FunctionSubscription<unknown, unknown>;
}

/** One agent's blackboard: its own variables, with those of its squads and the globals behind them. */
export class TreeBlackboard extends Blackboard {
  /** What `spawn` was given, and `reset` goes back to. */
  startingValues: Map<string, unknown> | null = null;
  squads: readonly Blackboard[] = NO_SQUADS;
  subscriptions: Set<GameSubscription> | null = null;
  /** Its tree is destroyed, so its subscriptions are not in their cells. */
  isClosed = false;

  constructor(
    declared: ReadonlyMap<string, VariableKey>,
    readonly globals: Blackboard,
  ) {
    super(undefined, declared);
  }

  override find(key: VariableKey | string): Cell | undefined {
    const name = variableName(key);
    const own = this.cells.get(name);
    if (own?.key !== undefined) return own;
    const known = this.keyOf(name, key);
    const home = this.homeOfKnown(name, known);
    if (home !== this) return home.find(known ?? name);
    return known === undefined ? own : this.giveKey(name, known);
  }

  /** The blackboard on which a variable lives. */
  homeOf(key: VariableKey | string): Blackboard {
    const name = variableName(key);
    return this.homeOfKnown(name, this.keyOf(name, key));
  }

  private homeOfKnown(name: string, known: VariableKey | undefined): Blackboard {
    for (const squad of this.squads) if (squad.declared.has(name)) return squad;
    if (known !== undefined) return known.scope === 'global' ? this.globals : this;
    return !this.cells.get(name) && this.globals.cells.get(name) ? this.globals : this;
  }

  override onChange(key: VariableKey | string, listener: (value: unknown, previous: unknown) => void): () => void {
    const entry = new FunctionSubscription(listener);
    const subscription: GameSubscription = { key, cell: this.cell(key), entry };
    const subscriptions = (this.subscriptions ??= new Set()).add(subscription);
    subscription.cell.audience.insert(entry);
    return journalled((isOn) => {
      if (isOn) subscriptions.add(subscription);
      else subscriptions.delete(subscription);
      if (isOn && !this.isClosed) subscription.cell.audience.insert(subscription.entry);
      else subscription.entry.list?.remove(subscription.entry);
    });
  }

  override names(): string[] {
    return super.names().concat(this.squads.concat(this.globals).flatMap((board) => board.names()));
  }

  /** Puts the tree's own variables back. Those of squads and the globals stay. */
  reset(): void {
    const given = new Map(this.startingValues);
    for (const [name, cell] of this.cells.entries()) if (!given.has(name)) resetCell(cell);
    for (const [name, value] of given) this.ownCell(name).change(value, Source.Set);
  }

  /** Shared variables outlive the tree, and must not keep calling it. The list stays, since a rewind may bring the tree back. */
  unsubscribeAll(): void {
    this.isClosed = true;
    this.subscriptions?.forEach(({ entry }) => entry.list?.remove(entry));
  }
}

const NO_SQUADS: readonly Blackboard[] = [];

// These two are not methods, so that a game which uses only the core entry does not ship them.

/** After a change of squads, or a rewind that brought the tree back, puts each listener in the cell that its variable now has. */
export function resubscribe(board: TreeBlackboard): void {
  board.isClosed = false;
  board.subscriptions?.forEach((each) => {
    const { entry } = each;
    const cell = board.cell(each.key);
    if (cell === each.cell) return void (entry.list ?? cell.audience.insert(entry));
    entry.list?.remove(entry);
    each.cell = cell;
    // A call may be standing on the old entry, which therefore cannot move to another list.
    each.entry = new FunctionSubscription(entry.listener, entry.owner);
    // It keeps its turn, so that a rewind does not change the order. But it must not join a call that is in progress.
    if (cell.audience.calls === 0) each.entry.serial = entry.serial;
    cell.audience.insert(each.entry);
  });
}

/** Gives a blackboard the keys of another definition. A variable that has become global leaves. */
export function redeclare(board: TreeBlackboard, declared: ReadonlyMap<string, VariableKey>): void {
  const entries = board.cells.entries();
  board.declared = declared;
  board.cells = new Cells(slotsOf(declared));
  for (const [name, cell] of entries) if (declared.get(name)?.scope !== 'global') board.cells.set(name, cell);
}
