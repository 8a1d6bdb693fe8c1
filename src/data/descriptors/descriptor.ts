import type { ParamsOf } from '../../runtime/builder/options';
import type { TreeBuilder } from '../../runtime/builder/tree-builder';
import type { TaskClass } from '../../runtime/definition/task-class';
import type { Outcomes, ParamReader, TaskShape } from './outcomes';

/** The builder's methods that do not stand for one built-in task. */
type OtherMethod = 'build' | 'end' | 'use' | 'declare' | 'composite' | 'decorator';

/** The catalogue's types, as tree files name them. Each is a builder method, but `subtree` adds a second one. */
export type BuiltInType = Exclude<keyof TreeBuilder & string, OtherMethod> | 'dynamicSubtree';

/** What takes the place of a task in the editor's simulation, where there is no game to call. */
export type StandInKind =
  | 'falseTest' // Its function becomes a switch that starts off.
  | 'trueTest' // Its function becomes a switch that starts on.
  | 'score' // Its function, and each input from the game, becomes a number that the user sets.
  | 'choice' // If it calls a function, it is a 'leaf'. Otherwise it runs as in the game.
  | 'skipped' // Its function is not called.
  | 'leaf' // The user chooses the result of the whole task.
  | 'transitionTests' // The function of each transition becomes a switch: off at first for `when`, and on for `where`.
  | 'eventTest' // Its `where` function becomes a switch that starts on.
  | 'claim' // A switch says whether other agents leave its thing free.
  | 'error' // A switch says whether an error happens below it.
  | 'sync' // It copies nothing to or from an agent or another tree.
  | 'addressing'; // A switch says whether it finds another tree.

/** What the tools and the docs say about a task. */
interface Presentation<Name extends string> {
  /** One or two characters. */
  readonly icon: string;
  /** One plain sentence, for the editor, the inspector and docs/catalogue.md. */
  readonly description: string;
  /** Markdown that follows the description in docs/catalogue.md. */
  readonly details?: string;
  /** Relative to the docs folder. By default, the top of the catalogue. */
  readonly helpUrl?: string;
  /** What each param means. The types and the defaults are read from the class. */
  readonly params: Readonly<Record<Name, string>>;
  /** How long its counters and timers last, if it has any. */
  readonly stateLasts?: 'run' | 'tree' | 'until asked';
  /** For a test that can be put in words, such as `$health < 5`. It is shown only if its first word is there. */
  readonly testWords?: (params: ParamReader<Name>) => readonly (string | undefined)[];
}

/** What `findWarnings` may assume about a task. test/debug/warnings-random.test.ts checks it against the engine. */
interface Rules<Name extends string> {
  /** The results that it can end with. outcomes.ts has the common rules. */
  readonly outcomes: (task: TaskShape<Name>) => Outcomes;
  /** It is running at the end of a tick only if a child is. Conditionals and guards need not say so. */
  readonly takesNoTime?: true;
  /** For a composite that tries its children in a fixed order: what a child must do for the next to start. */
  readonly nextChildIf?: keyof Outcomes;
  /** That fixed order has the conditionals first. */
  readonly runsConditionalsFirst?: true;
  /** A composite that starts only one of its children in a run. */
  readonly runsOneChild?: true;
  /** A parallel composite that never starts the children after one that ends at once. */
  readonly endsWithFirstResult?: true;
  /** The param that keeps a decorator from ever starting its child if it is 0. */
  readonly countParam?: Name;
  /** A conditional whose answer is not checked again for an abort. */
  readonly neverAborts?: true;
}

interface Fields<T, Name extends string> extends Presentation<Name>, Rules<Name> {
  /** Given only where the kind is not that of the class. */
  readonly kind?: 'guard' | 'subtree';
  /** A decorator whose child cannot start is taken to fail, unless it says this. */
  readonly succeedsWithoutChild?: true;
  /** Given if the task needs the game, as every task with a `run` function does. */
  readonly standIn?: StandInKind;
  /** For a task that stays closed for a time: when it opens, on the tree's clock. It must not change the task. */
  readonly opensAt?: (task: T) => number;
}

/** All that the tools know about one built-in task. */
export interface Descriptor extends Fields<unknown, string> {
  readonly taskClass: TaskClass;
}

/** The descriptors under one heading, by type. */
export type Category = Partial<Record<BuiltInType, Descriptor>>;

type ParamName<T> = keyof ParamsOf<T> & string;

/** Makes the compiler refuse a param that the class lacks, also where it has none at all. */
type NoOtherParams<T> = [ParamName<T>] extends [never] ? { params: Record<string, never> } : unknown;

type StandInIfNeeded<T> = 'run' extends ParamName<T> ? { standIn: StandInKind } : unknown;

/** Makes a descriptor. The compiler checks its param names against the class. */
export function describe<T extends object>(
  taskClass: TaskClass & (new () => T),
  fields: NoInfer<Fields<T, ParamName<T>> & NoOtherParams<T> & StandInIfNeeded<T>>,
): Descriptor {
  // The table holds tasks of all classes, so it forgets `T`. A descriptor is only ever used on its own class.
  return { ...(fields as Fields<unknown, string>), taskClass };
}
