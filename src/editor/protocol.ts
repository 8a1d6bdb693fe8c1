// What `ticktree edit` and its page say to each other. Paths are relative to the opened file's folder, with `/`.
import type { JsonObject } from '../data/files/format';
import type { ParamEntry } from '../data/files/registry-entries';
import type { TaskMeta } from '../definition/task-class';
import type { TaskKind } from '../definition/task-spec';

/** A `ParamEntry` with its values written as in a tree file. `default` is left out if a file cannot hold it. */
export type PaletteParam = Omit<ParamEntry, 'default'> & { readonly default?: unknown };

/** A task type, without its class. */
export interface PaletteTask {
  readonly type: string;
  readonly kind: TaskKind;
  readonly builtIn: boolean;
  readonly meta: TaskMeta;
  readonly isParallel: boolean;
  /** Left out if there is no limit. */
  readonly maxChildren?: number;
  readonly params: readonly PaletteParam[];
}

/** The user's registry as plain data. */
export interface Palette {
  readonly tasks: readonly PaletteTask[];
  readonly functions: readonly { readonly name: string; readonly meta: TaskMeta }[];
}

/** An error or a warning of `ticktree check`. */
export interface Finding {
  readonly severity: 'error' | 'warning';
  readonly text: string;
  /** The place in `tasksOf(document)` of the task that has it. What is inside a subtree is on that subtree's task. */
  readonly task?: number;
  /** The variable whose declaration has it. */
  readonly variable?: string;
}

/** The data of a ticktree file, which may be an unfinished one. */
export type FileData = JsonObject;
