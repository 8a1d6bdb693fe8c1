import type { TreeState } from '../../runtime/common/status';
import type { RecordedTree } from '../../debug/recording/recorded-tree';
import type { Recording } from '../../debug/recording/recording';
import type { TreeView } from '../../debug/view/tree-view';
import type { LiveTree } from './live/live-tree';
import type { Probes } from './live/probes';
import type { Transport } from './live/transport';

/** What a page has besides its source when trees are running: in a game, or in a simulation. */
export interface Game {
  /** Left out while the game cannot be paused, and then `mode` says why. */
  readonly transport: Transport | undefined;
  readonly mode?: string;
  readonly tree: LiveTree | undefined;
  readonly probes?: Probes;
  /** Shown above the graph, such as that the connection is lost. */
  readonly notice?: string;
}

/** Where the page gets its agents: a running game, a saved recording, or a tree that has none. */
export interface Source<Agent extends object = object> {
  /** The same array until an agent comes or goes. */
  readonly agents: readonly Agent[];
  readonly selected: Agent | undefined;
  readonly recording?: Recording;
  /** The selected agent's history. */
  readonly recorded?: RecordedTree;
  /** What to draw where the history does not reach. */
  readonly view: TreeView | undefined;
  select(agent: Agent): void;
  describe(agent: Agent): { serial?: number; label: string; tree: string; state: TreeState };
}
