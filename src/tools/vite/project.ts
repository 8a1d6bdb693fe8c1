// A project's tasks and compiled trees, kept in step with the disk.
import { realpath, stat } from 'node:fs/promises';
import { dirname, posix, relative, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { convertPathToPattern, glob } from 'tinyglobby';
import type { ResolvedConfig } from 'vite';
import { messageOf } from '../../runtime/common/text';
import { LoadError, type Problem } from '../../data/input/load-error';
import { compileFile } from '../compile/compile-file';
import { removeDeclarations, writeDeclarations } from './declarations';
import { locate, type Mistake } from './located-error';
import { TREE_FILE, withSlashes } from './module-ids';
import { TasksLoader, type LoadedTasks, type Resolve } from './tasks-loader';

/** The text of a module, or why there is none. */
export interface Output {
  readonly code?: string;
  readonly error?: Mistake;
  /** The tree files that it is made from. */
  readonly files: readonly string[];
  readonly warnings?: readonly Problem[];
}

export interface Tree {
  readonly compiled: Output;
  readonly keys: Output;
}

/** What a change on disk did. */
export interface Change {
  /** The trees that were compiled again. */
  readonly trees: readonly string[];
  /** The modules whose imports of trees lead elsewhere now, as when the tasks have begun to import them. */
  readonly moved: readonly string[];
}

const NO_TASKS: LoadedTasks = { files: new Set(), trees: new Set(), keysImported: new Map() };
/** Vite's watcher reports a file at its first write, and drops what follows within 50 ms. */
const QUIET_MS = 60;
const MOST_WAITS = 50;

export class Project {
  private readonly trees = new Map<string, Tree>();
  private loader?: TasksLoader;
  private loaded?: LoadedTasks;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly config: ResolvedConfig,
    private readonly tasksOption: string | undefined,
    private readonly resolveInProject: Resolve,
  ) {}

  tasks(): Promise<LoadedTasks> {
    return this.inTurn(() => this.currentTasks());
  }

  /** It has compiled, or failed to. */
  tree(file: string): Promise<Tree> {
    return this.inTurn(async () => this.trees.get(file) ?? this.compile(file));
  }

  /** Known once the tasks have been asked for. */
  get tasksPath(): string | undefined {
    return this.loader?.path;
  }

  /** How a tree's module and its declarations import the tasks. TypeScript takes `.js` for `.ts` under all its settings. */
  specifierIn(file: string): string | undefined {
    if (!this.tasksPath) return undefined;
    const path = withSlashes(relative(dirname(file), this.tasksPath)).replace(/\.([cm]?)tsx?$/, '.$1js');
    return path.startsWith('../') ? path : `./${path}`;
  }

  /** Writes the declarations of the trees that nothing imports yet, too. Their mistakes are reported once something does. */
  async declareAll(): Promise<void> {
    for (const file of await this.treeFiles()) await this.tree(file);
  }

  /** Those under Vite's `root`, but for packages, public files and builds. */
  async treeFiles(): Promise<string[]> {
    const { root, publicDir, build } = this.config;
    const outputs = [publicDir, resolve(root, build.outDir)].filter((folder) => folder && relative(root, folder));
    const ignore = ['**/node_modules', ...outputs.map((folder) => convertPathToPattern(relative(root, folder)))];
    const files = await glob('**/*.tree.json', { cwd: root, absolute: true, ignore, followSymbolicLinks: false });
    return files.sort();
  }

  /** Waits until the file is written, and compiles again what it is part of. */
  update(file: string, isNew: boolean): Promise<Change> {
    let quiet: Promise<boolean> | undefined;
    // The wait starts at once, so that many files which change together wait together.
    if (this.dependsOn(file, isNew)) quiet = untilQuiet(file);
    return this.inTurn(async () => {
      if (!this.dependsOn(file, isNew)) return { trees: [], moved: [] };
      const exists = await (quiet ?? untilQuiet(file));
      const before = this.loaded ?? NO_TASKS;
      const isTasks = before.files.has(file) || before.error !== undefined;
      const isKeys = Array.from(before.trees).some((each) => this.isPartOf(file, each));
      if (this.loader && (isTasks || isKeys))
        this.loaded = await this.loader.load(before.error ? [file, ...Array.from(before.files)] : [file]);
      const after = this.loaded ?? NO_TASKS;

      const trees = Array.from(this.trees)
        .filter(([each, { compiled }]) => isTasks || after.error || compiled.error || this.isPartOf(file, each))
        .map(([each]) => each);
      for (const each of trees) await this.compile(each);
      if (TREE_FILE.test(file) && !(await this.isBehindLink(file))) {
        if (!exists) await removeDeclarations(file).catch((error: unknown) => this.warn(error));
        else if (!this.trees.has(file) && !this.isPublic(file)) await this.compile(file);
      }
      const keysOf = ({ keysImported }: LoadedTasks, each: string): string => String(keysImported.get(each) ?? '');
      const all = [...Array.from(before.files), ...Array.from(after.files)];
      return { trees, moved: all.filter((each) => keysOf(before, each) !== keysOf(after, each)) };
    });
  }

  /** Forgets all that it has read. */
  close(): Promise<void> {
    return this.inTurn(async () => {
      this.trees.clear();
      this.loaded = undefined;
      await this.loader?.close();
    });
  }

  private dependsOn(file: string, isNew: boolean): boolean {
    if (TREE_FILE.test(file) || this.loaded?.files.has(file)) return true;
    // A new file may be the one that a failed import or `ref` was looking for.
    if (isNew && this.loaded?.error && /\.[cm]?[jt]sx?$/.test(file)) return true;
    return Array.from(this.trees).some(
      ([each, { compiled }]) => this.isPartOf(file, each) || (compiled.error && file.endsWith('.json')),
    );
  }

  private isPartOf(file: string, tree: string): boolean {
    const known = this.trees.get(tree);
    return !known || known.compiled.files.includes(file) || known.keys.files.includes(file);
  }

  /** Vite's watcher follows a link to a folder, which may lead out of the project. `treeFiles` does not. */
  private async isBehindLink(file: string): Promise<boolean> {
    const paths = [this.config.root, dirname(file)];
    const [root, folder] = await Promise.all(paths.map((path) => realpath(path).catch(() => path)));
    return relative(root, folder) !== relative(paths[0], paths[1]);
  }

  private isPublic(file: string): boolean {
    return this.config.publicDir !== '' && file.startsWith(posix.join(this.config.publicDir, '/'));
  }

  private async currentTasks(): Promise<LoadedTasks> {
    if (this.tasksOption === undefined) return NO_TASKS;
    if (this.loaded) return this.loaded;
    const given = resolve(this.config.root, this.tasksOption);
    // Vite knows a module by its real path.
    const path = this.config.resolve.preserveSymlinks ? given : await realpath(given).catch(() => given);
    this.loader ??= new TasksLoader(this.config, withSlashes(path), this.resolveInProject);
    return (this.loaded = await this.loader.load([]));
  }

  private async compile(file: string): Promise<Tree> {
    const { module, error } = await this.currentTasks();
    const old = this.trees.get(file);
    const attempt = async (work: () => Promise<Output>, before: Output | undefined): Promise<Output> => {
      try {
        const output = await work();
        return { ...output, files: output.files.map(withSlashes) };
      } catch (thrown) {
        const named = thrown instanceof LoadError ? thrown.problems.flatMap((problem) => problem.file ?? []) : [];
        const files = new Set([file, ...(before?.files ?? []), ...named.map((each) => withSlashes(resolve(each)))]);
        return { error: await locate(thrown, file), files: Array.from(files) };
      }
    };
    const compiled = await attempt(async () => {
      if (error) throw error;
      const tasks = module && { module, specifier: this.specifierIn(file)! };
      const { code, declarations, files, warnings } = await compileFile(file, { language: 'js', tasks });
      if (!file.includes('/node_modules/'))
        await writeDeclarations(file, declarations).catch((failure: unknown) => this.warn(failure));
      return { code, files, warnings };
    }, old?.compiled);
    const tree = {
      compiled,
      keys: await attempt(() => compileFile(file, { language: 'js', keysOnly: true }), old?.keys),
    };
    this.trees.set(file, tree);
    return tree;
  }

  /** A folder that cannot be written to is no reason to stop a build. */
  private warn(error: unknown): void {
    this.config.logger.warnOnce(`[ticktree] ${messageOf(error)}`);
  }

  /** One thing at a time, so that an older save can never overtake a newer one. */
  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }
}

/** Resolves to whether the file exists, once it has not changed for a moment. */
async function untilQuiet(file: string): Promise<boolean> {
  const stamp = (): Promise<string> =>
    stat(file).then(
      ({ size, mtimeMs }) => `${size} ${mtimeMs}`,
      () => '',
    );
  let last = await stamp();
  for (let waits = 0; waits < MOST_WAITS; waits++) {
    await delay(QUIET_MS);
    const now = await stamp();
    if (now === last) break;
    last = now;
  }
  return last !== '';
}
