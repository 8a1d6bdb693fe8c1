import type { KnownGlobals } from '../../data/files/file-reading';
import type { TaskModule } from './task-module';

export interface CompileOptions {
  readonly language: 'js' | 'ts';
  /** `specifier` is what the module writes in its import of the tasks. */
  readonly tasks?: { readonly module: TaskModule; readonly specifier: string };
  /**
   * Writes only `variables` and `events`. That needs no tasks, and the module imports none, so it can stand in for the
   * tree's module while a tasks module that imports it is being loaded.
   */
  readonly keysOnly?: boolean;
  /** The game's globals, besides those of the tree's own files. A variable with one of these names must state its scope. */
  readonly globals?: KnownGlobals;
}
