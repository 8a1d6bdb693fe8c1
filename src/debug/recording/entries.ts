import type { TreeState } from '../../runtime/common/status';
import type { TreeView } from '../view/tree-view';
import type { Drawing } from './gizmos/drawing';
import type { Ranking } from './ranking-tap';

/** When something happened. */
export interface Stamp {
  /** The manager's tick, counted from 1 at the start of the recording. What happens between two belongs to the later. */
  readonly tick: number;
  /** The seconds on the tree's clock. */
  readonly time: number;
}

/** What a task was doing when the recorder first saw it. */
export type FoundTask = readonly [task: string, status: 'running' | 'success' | 'failure'];

/** A tree that holds what a claim wants. */
export type Holder = readonly [serial: number, label: string];

/** What happened. Tasks are given by id, and values as short texts. */
export type Happening =
  /**
   * The recorder begins to follow the tree, the tree has swapped its definition, or it was `rewound`.
   * With `grafted`, only the tree inside a dynamic subtree has changed, and the other tasks go on as they were.
   */
  | {
      readonly type: 'sync';
      readonly view: TreeView;
      readonly tasks: readonly FoundTask[];
      readonly rewound?: boolean;
      readonly grafted?: boolean;
    }
  | { readonly type: 'state'; readonly state: TreeState }
  /** While the tree runs, its clock is this many seconds behind the manager's. */
  | { readonly type: 'clock'; readonly lag: number }
  | { readonly type: 'start'; readonly task: string }
  /** `opensAt` is there for a cooldown that was closed. */
  | { readonly type: 'end'; readonly task: string; readonly status: 'success' | 'failure'; readonly opensAt?: number }
  /** `by` is a conditional, a guard or a parent. Without it, the tree stopped, failed or was swapped. */
  | { readonly type: 'abort'; readonly task: string; readonly by?: string }
  /** A watch fired, with this answer. The aborts that it causes follow. */
  | { readonly type: 'fire'; readonly task: string; readonly status: 'success' | 'failure' }
  /** The watches that are live from now on. */
  | { readonly type: 'watches'; readonly tasks: readonly string[] }
  /** The tasks that were to run in the latest tick and could not. */
  | { readonly type: 'waiting'; readonly tasks: readonly (readonly [task: string, why: 'budget' | 'slowAbort'])[] }
  /** With `isTracked`, the value is an object whose later changes are recorded too. */
  | { readonly type: 'variable'; readonly name: string; readonly value: string; readonly isTracked?: boolean }
  /**
   * What a task has said with `context.because`. Without a `text`, it has answered again and given no reason.
   * With `parts`, one of its expressions has come out otherwise than before, and `text` is as it was.
   */
  | {
      readonly type: 'reason';
      readonly task: string;
      readonly text?: string;
      readonly parts?: readonly [expression: string, sentence: string];
      /** For a claim that is kept from its thing. */
      readonly holders?: readonly Holder[];
    }
  /** The priorities or utilities that have changed, to four digits. */
  | { readonly type: 'scores'; readonly tasks: readonly (readonly [task: string, score: number])[] }
  /** How a `pickBest` or a `utility` has scored, if that differs from the last time. */
  | { readonly type: 'ranking'; readonly task: string; readonly ranking: Ranking }
  /** What a task draws from now on. Only with the option `gizmos`. */
  | ({ readonly type: 'drawing'; readonly task: string } & Drawing)
  /** The tasks that a debugger answers for from now on. */
  | { readonly type: 'forced'; readonly tasks: readonly (readonly [task: string, result: 'success' | 'failure'])[] }
  | { readonly type: 'event'; readonly name: string; readonly args: readonly string[] }
  /** It halted the tree, unless it was `caughtBy` a `catchError`. */
  | { readonly type: 'error'; readonly task?: string; readonly message: string; readonly caughtBy?: string }
  /** The recorder no longer follows the tree. */
  | { readonly type: 'detach' };

/** One thing that happened to a recorded tree, and when. */
export type RecordedEntry = Stamp & Happening;
