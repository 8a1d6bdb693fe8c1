import { unproxied } from '../../runtime/common/brand';
import type { TreeView } from '../view/tree-view';
import type { RecordedEntry } from './entries';
import { History } from './history';

/** One tree in a recording. */
export class RecordedTree {
  /** @internal The milliseconds spent in each task's own code, by id. */
  readonly costs = new Map<string, number>();
  /** @internal The view of the definition that `costs` were measured in. */
  costsOf: TreeView | undefined = undefined;

  /** @internal Once it has joined or left a squad, the names of the variables of all squads that it has been in. */
  squadVariables: Set<string> | undefined = undefined;

  /** @internal */
  constructor(
    /** How many trees its manager had spawned before it. A tree that `restoreAll` made has that of the saved one. */
    readonly serial: number,
    /** What lists of agents call it. */
    readonly label: string,
    /** @internal Those of its squads' blackboards, then that of the globals. */
    public shared: readonly History[],
    /** @internal */
    readonly history = new History(),
  ) {
    unproxied(this);
  }

  /** The name of its latest definition. */
  get name(): string {
    return this.history.now.view.name;
  }

  /** What the recording still holds, oldest first, with the changes of the shared variables that the tree can see. */
  get entries(): RecordedEntry[] {
    return [this.history, ...this.shared].flatMap(({ entries }) => entries.toArray()).sort((a, b) => a.tick - b.tick);
  }
}
