import type { ParamType } from '../blackboard/value-types';
import { brand } from '../common/brand';
import { describe, quote } from '../common/text';

export type { ParamType };

/** Describes a param to the builder's checks and to the editor. */
export interface ParamOptions {
  /** By default the type of the initial value, if that is a boolean, a number or a string. */
  readonly type?: ParamType;
  /** The only values allowed. */
  readonly choices?: readonly unknown[];
  readonly description?: string;
}

/** A task's input. The builder sets it to a constant or to a variable. */
export interface Param<T, Required extends boolean = false> {
  readonly value: T;
  /** For the type checker only. */
  readonly '~param': { use: 'input'; type: T; required: Required };
}

/** A task's output. The builder may bind it to a variable. */
export interface OutputParam<T> {
  get value(): T | undefined;
  set value(value: T);
  /** For the type checker only. */
  readonly '~param': { use: 'output'; type: T; required: false };
}

/** A variable that a task both reads and writes. */
export interface InOutParam<T, Required extends boolean = false> {
  value: T;
  /** For the type checker only. */
  readonly '~param': { use: 'inOut'; type: T; required: Required };
}

/** Another task of the same tree instance. The builder sets it to that task's `id`. */
export interface TaskRef<T> {
  readonly value: T;
  /** For the type checker only. */
  readonly '~param': { use: 'task'; type: T; required: true };
}

/** Other tasks of the same tree instance. The builder sets it to an array of their ids. */
export interface TaskRefs<T> {
  readonly value: readonly T[];
  /** For the type checker only. */
  readonly '~param': { use: 'tasks'; type: T; required: true };
}

interface FieldOptions extends ParamOptions {
  /** It was made by `taskRefs`. */
  readonly isList?: boolean;
  /** Takes the place of the usual checks of what the builder was given. */
  readonly check?: (name: string, value: unknown) => string | undefined;
}

/** How a task uses a param: reads it, writes it, does both, or reaches another task through it. */
export type ParamUse = 'input' | 'output' | 'inOut' | 'task';

/** What a field holds until the engine binds it, and afterwards if the builder left it alone. */
export class ParamField {
  constructor(
    /** For a task reference, the class that the task must have. */
    public value: unknown,
    readonly use: ParamUse,
    readonly required: boolean,
    readonly options: FieldOptions | undefined,
  ) {}
}
brand(ParamField, 'param');

function field<Declared>(initial: unknown, use: ParamUse, required: boolean, options?: FieldOptions): Declared {
  return new ParamField(initial, use, required, options) as Declared;
}

interface ParamFactory {
  /** An input with a default. */
  <T>(initial: T, options?: ParamOptions): Param<T>;
  /** An input that the builder must be given. */
  required<T>(options?: ParamOptions): Param<T, true>;
  /** An output, written through `.value`. */
  output<T>(options?: ParamOptions): OutputParam<T>;
  /** A variable to read and write, which the builder must be given. */
  inOut<T>(): InOutParam<T, true>;
  /** A variable to read and write. Left unbound, it is the task's own, and starts at `initial`. */
  inOut<T>(initial: T, options?: ParamOptions): InOutParam<T>;
}

/** Declares a task field that the builder's options can set: `speed = param(2)`. Read it through `.value`. */
export const param: ParamFactory = Object.assign(
  <T>(initial: T, options?: ParamOptions): Param<T> => field(initial, 'input', false, options),
  {
    required: <T>(options?: ParamOptions): Param<T, true> => field(undefined, 'input', true, options),
    output: <T>(options?: ParamOptions): OutputParam<T> => field(undefined, 'output', false, options),
    inOut: (...args: [unknown?, ParamOptions?]): never => field(args[0], 'inOut', args.length === 0, args[1]),
  },
);

/** Declares a field that points at another task: `door = taskRef(OpenDoor)`, bound with `{ door: 'its id' }`. */
export function taskRef<T extends object>(Class: abstract new () => T): TaskRef<T> {
  return field(Class, 'task', true);
}

/** Declares a field that points at a list of tasks: `doors = taskRefs(OpenDoor)`, bound with `{ doors: ['front', 'back'] }`. */
export function taskRefs<T extends object>(Class: abstract new () => T): TaskRefs<T> {
  return field(Class, 'task', true, { isList: true, check: idsProblem });
}

/** It comes with the field, so that a game without `taskRefs` does not ship it. */
function idsProblem(name: string, value: unknown): string | undefined {
  const isIds = Array.isArray(value) && Array.from(value).every((id) => typeof id === 'string');
  return isIds ? undefined : `${quote(name)} takes an array of task ids, not ${describe(value)}.`;
}
