import { requireKnownOptions } from '../../runtime/common/options';
import { isThenable } from '../../runtime/common/thenable';
import { choiceProblem, typeProblem } from '../../runtime/definition/param-check';
import type { TreeDefinition } from '../../runtime/definition/tree-definition';
import type { Problem } from '../input/load-error';
import type { TreeInput } from '../input/source';
import { FileLoader, type Steps } from './file-loader';
import type { KnownGlobals } from './file-reading';
import { Placeholders } from './placeholders';
import type { AtOnce, Resolver } from './references';
import { refuseBareRegistry, requireRegistry, TaskRegistry } from './task-registry';

/** The options of `loadTree` and `loadTreeAsync`. */
export interface LoadTreeOptions<Resolve = Resolver, Agent = unknown, World = unknown> {
  /** Your classes and functions. Without it, a file can use only the built-ins. */
  registry?: TaskRegistry<Agent, World> | TaskRegistry<Agent, never>;
  /** The file's name, for messages and for `resolve`. */
  file?: string;
  /** Fetches the files that this one refers to, each once. It may be async. */
  resolve?: Resolve;
  /** With `'keep'`, unregistered types and functions become placeholders, which can be saved but not run. */
  unknown?: 'error' | 'keep';
  onWarning?: (problem: Problem) => void;
}

/**
 * Reads a tree file: its text, its bytes or its parsed data. A `LoadError` lists every problem in it.
 * With a resolver that gives promises, await the result.
 */
export function loadTree<Agent = unknown, World = unknown>(
  input: TreeInput,
  options?: LoadTreeOptions<Resolver<AtOnce>, Agent, World>,
): TreeDefinition<Agent, World>;
export function loadTree<Agent = unknown, World = unknown>(
  input: TreeInput,
  options: LoadTreeOptions<Resolver, Agent, World>,
): TreeDefinition<Agent, World> | Promise<TreeDefinition<Agent, World>>;
export function loadTree(input: TreeInput, options: LoadTreeOptions = {}): TreeDefinition | Promise<TreeDefinition> {
  if (Object.prototype.toString.call(options?.resolve) === '[object AsyncFunction]')
    return loadTreeAsync(input, options);
  const steps = start('loadTree', input, options);
  let step = steps.next();
  while (!step.done && !isThenable(step.value)) step = steps.next(step.value);
  return step.done ? step.value : finish(steps, step);
}

/** As `loadTree`, but the result is always a promise. */
export async function loadTreeAsync<Agent = unknown, World = unknown>(
  input: TreeInput,
  options: LoadTreeOptions<Resolver, Agent, World> = {},
): Promise<TreeDefinition<Agent, World>> {
  return loadAmongGlobals(input, options as LoadTreeOptions, undefined);
}

/** As `loadTreeAsync`, for the tools. It also reports each variable that has a global's name and states no scope. */
export function loadAmongGlobals(
  input: TreeInput,
  options: LoadTreeOptions,
  globals: KnownGlobals | undefined,
): Promise<TreeDefinition> {
  const steps = start('loadTreeAsync', input, options, globals);
  return finish(steps, steps.next());
}

function start(
  where: string,
  input: TreeInput,
  options: LoadTreeOptions,
  globals?: KnownGlobals,
): Steps<TreeDefinition> {
  refuseBareRegistry(where, options);
  requireKnownOptions(where, options, ['registry', 'file', 'resolve', 'unknown', 'onWarning']);
  const { registry = new TaskRegistry(), file, resolve, unknown = 'error', onWarning } = options;
  requireRegistry(where, registry);
  const problem =
    choiceProblem('unknown', ['error', 'keep'], unknown) ??
    (file === undefined ? undefined : typeProblem('file', 'string', file)) ??
    (resolve === undefined ? undefined : typeProblem('resolve', 'function', resolve)) ??
    (onWarning === undefined ? undefined : typeProblem('onWarning', 'function', onWarning));
  if (problem) throw new TypeError(`${where}: ${problem}`);
  const load = { registry, keepsUnknown: unknown === 'keep', placeholders: new Placeholders(), onWarning, globals };
  return new FileLoader(load, resolve).run(input, file);
}

async function finish(
  steps: Steps<TreeDefinition>,
  step: IteratorResult<unknown, TreeDefinition>,
): Promise<TreeDefinition> {
  while (!step.done) {
    const [outcome] = await Promise.allSettled([step.value]);
    step = outcome.status === 'fulfilled' ? steps.next(outcome.value) : steps.throw(outcome.reason);
  }
  return step.value;
}
