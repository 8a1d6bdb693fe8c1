import { readFileSync, realpathSync, statSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { requireKnownOptions } from '../../runtime/common/options';
import { describe, messageOf } from '../../runtime/common/text';
import { typeProblem } from '../../runtime/definition/param-check';
import type { TreeDefinition } from '../../runtime/definition/tree-definition';
import type { CoreManager } from '../../runtime/manager/core-manager';
import { CROWD } from '../../runtime/manager/crowd';
import { loadTree, type LoadTreeOptions } from '../../data/files/load-tree';
import { refuseBareRegistry } from '../../data/files/task-registry';
import { TreeFiles } from '../hot/tree-files';

/** The options of `watchTrees`. `registry` and `onWarning` are those of `loadTree`. */
export interface WatchOptions<Agent = unknown, World = unknown> extends Pick<
  LoadTreeOptions<never, Agent, World>,
  'registry' | 'onWarning'
> {
  /** Hears why a save could not be loaded or swapped in. The default prints it. */
  onError?: (error: unknown) => void;
}

/** What `watchTrees` gives. */
export interface TreeWatcher<Agent = unknown, World = unknown> {
  /**
   * The newest definition of a tree file, by its path or its `URL`. The first call reads it with its subtrees and bases,
   * and throws for a mistake.
   */
  // `URL` itself is not declared in a project without the types of Node or the DOM.
  load(file: string | { readonly href: string; readonly protocol: string }): TreeDefinition<Agent, World>;
  /** Stops watching. The agents keep the trees that they have. */
  close(): void;
}

interface Watched {
  readonly first: TreeDefinition;
  /** The name by which the editor knows it. */
  readonly path: string;
  /** Each file that its last load asked for, as it was just before that. */
  stamps: Stamps;
  /** What the last look found, if that was a change. */
  changed?: string;
}

type Stamps = Map<string, string>;

/** The files are polled, since `fs.watch` loses a file or a folder that is replaced, and hears nothing in many containers. */
const LOOK_MILLISECONDS = 100;

/**
 * Loads tree files for a manager, and swaps its agents whenever a file, a subtree or a base is saved. An older definition
 * that the manager is given stands for the newest. It does not keep the process alive.
 */
export function watchTrees<Agent = unknown, World = unknown>(
  manager: CoreManager,
  options: WatchOptions<Agent, World> = {},
): TreeWatcher<Agent, World> {
  if (!(manager as CoreManager | undefined)?.[CROWD]) {
    throw new TypeError(`watchTrees takes a BehaviorManager first, not ${describe(manager)}.`);
  }
  refuseBareRegistry('watchTrees', options);
  requireKnownOptions('watchTrees', options, ['registry', 'onWarning', 'onError']);
  const { onError = printError, ...loadOptions } = options as WatchOptions;
  const problem = typeProblem('onError', 'function', onError);
  if (problem) throw new TypeError(`watchTrees: ${problem}`);
  const files = new TreeFiles((error) => onError(error));
  const watched = new Map<string, Watched>();
  files.follow(manager);

  /** Fills `stamps` even if it throws, so that a mistake can be mended in any file that was asked for. */
  function read(file: string, stamps: Stamps): TreeDefinition {
    const bytesOf = (path: string): Uint8Array => {
      stamps.set(path, stampOf(path));
      return readFileSync(path);
    };
    return loadTree(bytesOf(file), { ...loadOptions, file, resolve: (_ref, _from, path) => bytesOf(path) });
  }

  function publish({ path, stamps }: Watched, definition: TreeDefinition): void {
    files.publish({ path, parts: Array.from(stamps.keys(), realPathOf).slice(1) }, definition);
  }

  function look(tree: Watched, file: string): void {
    const now = Array.from(tree.stamps.keys(), stampOf).join();
    const before = tree.changed;
    tree.changed = now === Array.from(tree.stamps.values()).join() ? undefined : now;
    // A file that is still changing may be half written.
    if (tree.changed === undefined || tree.changed !== before) return;
    let definition;
    try {
      definition = read(file, (tree.stamps = new Map()));
    } catch (error) {
      files.refuse(tree.path, messageOf(error));
      return onError(error);
    }
    publish(tree, definition);
  }

  const timer = setInterval(() => watched.forEach(look), LOOK_MILLISECONDS).unref();
  return {
    load(given) {
      if (typeof given !== 'string' && !(given instanceof URL)) {
        throw new TypeError(`load takes the path of a tree file, not ${describe(given)}.`);
      }
      const file = withSlashes(given instanceof URL ? fileURLToPath(given) : resolve(given));
      let tree = watched.get(file);
      if (!tree) {
        const stamps: Stamps = new Map();
        tree = { first: read(file, stamps), path: realPathOf(file), stamps };
        watched.set(file, tree);
        publish(tree, tree.first);
      }
      return files.latestOf(tree.first) as TreeDefinition<Agent, World>;
    },
    close: () => clearInterval(timer),
  };
}

function printError(error: unknown): void {
  console.error(`[ticktree] ${messageOf(error)}`);
}

function withSlashes(path: string): string {
  return path.replaceAll(sep, '/');
}

/** The editor knows a file by its real path. */
function realPathOf(path: string): string {
  try {
    return withSlashes(realpathSync(path));
  } catch {
    return path;
  }
}

/** Empty for a file that is missing, or cannot be reached. */
function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return '';
  }
}
