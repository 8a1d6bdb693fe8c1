import type { InFlight } from '../../runtime/base-tasks/work';
import type { Blackboard } from '../../runtime/blackboard/blackboard';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import type { SpawnedTree } from '../../runtime/manager/core-manager';

/** The options of `tree.snapshot` and `manager.snapshot`. */
export interface SnapshotOptions {
  /**
   * Is offered every object, function and symbol. For a game object, return something JSON-safe that `decode`
   * can find it by. For anything else return `undefined`.
   */
  encode?: (value: unknown) => unknown;
  /**
   * What a promise, a generator or a callback that is under way does after the load, unless its task has made its own
   * choice. Without a choice, a tree that has such a task is refused.
   */
  inFlight?: InFlight;
}

/** The options of `manager.restoreAll`: how to find what a snapshot only refers to, and what to do if the game has changed. */
export interface DecodeOptions {
  /** Gives back the game object for what `encode` returned. */
  decode?: (saved: unknown) => unknown;
  /** The definitions that the snapshot refers to. They are found by name, and so are those that they hold. */
  definitions?: readonly AnyDefinition[];
  /**
   * For a tree that has been edited since the save. `'adapt'` goes on by the rules of `swap`, and `'restart'` keeps the
   * variables and starts that tree afresh. The default is `'refuse'`.
   */
  ifChanged?: 'refuse' | 'adapt' | 'restart';
  /** Hears of each piece of saved state that found no place, once the trees are restored. Without it, the manager's logger does. */
  onDropped?: (dropped: DroppedState) => void;
  /** Gives the new id for a saved one: of an agent in `restoreAll`, and in each variable made with `entity: true`. */
  mapEntity?(id: unknown): unknown;
}

/** The options of `manager.restore`. */
export interface RestoreOptions extends DecodeOptions {
  /** The squad blackboards to join. One tree's snapshot does not hold them, nor the globals. */
  share?: readonly Blackboard[];
}

/** Saved state that a restore had no place for. */
export interface DroppedState {
  /** The restored tree. */
  readonly tree: SpawnedTree;
  /**
   * `'agent'`: `mapEntity` gave its agent no id, so it is destroyed. `'tree'`: it was restarted. `'task'`: a task lost
   * its run or its fields. `'field'`: a class no longer has a field. `'class'`: an instance is plain data now,
   * since no task or variable makes one like it. `'variable'`: a tree's own variable is global now.
   */
  readonly kind: 'agent' | 'tree' | 'task' | 'field' | 'class' | 'variable';
  /** The tree's name, then each task down to the one concerned. */
  readonly path: string;
  /** The field's name, if the kind is `'field'`. */
  readonly field?: string;
  readonly message: string;
}
