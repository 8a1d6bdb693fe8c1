// Runs the project's tasks module in Node, through Vite, so that TypeScript and aliases mean what they do in the game.
import type { Plugin, ResolvedConfig, RunnableDevEnvironment } from 'vite';
import type { ModuleEvaluator } from 'vite/module-runner';
import { messageOf } from '../../runtime/common/text';
import { compileFile } from '../compile/compile-file';
import { readTaskModule, type TaskModule } from '../compile/task-module';
import { locate, placeIn, type Mistake } from './located-error';
import { idOf, parseId, TREE_FILE, withoutQuery, withSlashes } from './module-ids';
import { awaitedStandIn, standIn, withStandIns } from './stand-ins';
import { catchStrayErrors } from './stray-errors';

/** Resolves an import as the project's own plugins do. */
export type Resolve = (source: string, importer: string) => Promise<{ id: string } | null>;

export interface LoadedTasks {
  /** Undefined if there is an `error`. */
  readonly module?: TaskModule;
  readonly exports?: Record<string, unknown>;
  readonly error?: Error;
  /** The module and all that it imports, but for packages and trees. */
  readonly files: ReadonlySet<string>;
  /** The tree files that those import. */
  readonly trees: ReadonlySet<string>;
  /** Those of which a module takes only the keys, by the module's file. */
  readonly keysImported: ReadonlyMap<string, readonly string[]>;
}

const ENVIRONMENT = 'ticktree';
const STAND_IN = '\0ticktree-stand-in';
const RUNS_IN_NODE = /\.([cm]?[jt]sx?|json)$|[?&]raw\b/;
const STACK_FRAME = /^\s+at (?:async )?(?:.*? \()?(.+):(\d+):(\d+)\)?$/gm;
const RUNS_EARLY =
  'The plugin runs this code in Node, to learn the tasks. If a line needs the running game or a browser, move it into a function.';
const SECONDS_TO_LOAD = 60;

export class TasksLoader {
  private environment?: Promise<RunnableDevEnvironment>;
  /** The trees whose definition a module imports, by the module's id. */
  private readonly definitionsImported = new Map<string, readonly string[]>();

  constructor(
    private readonly config: ResolvedConfig,
    readonly path: string,
    private readonly resolveInProject: Resolve,
  ) {}

  /** Runs the modules afresh. Only those that are `changed` are read again. */
  async load(changed: Iterable<string>): Promise<LoadedTasks> {
    const environment = await (this.environment ??= this.createEnvironment());
    const { moduleGraph, runner } = environment;
    for (const file of changed) moduleGraph.onFileChange(file);
    // Keys can come from any subtree or base, and are quick to make.
    for (const [id, module] of moduleGraph.idToModuleMap) if (parseId(id)) moduleGraph.invalidateModule(module);
    runner.clearCache();
    const outcome = await withinTime(runner.import<Record<string, unknown>>(this.path)).then(
      (exports) => ({ exports }),
      (error: unknown) => ({ error }),
    );
    const imports = this.importsIn(environment);
    if ('error' in outcome) return { ...imports, error: await this.explain(outcome.error, imports.files) };
    try {
      return { ...imports, module: readTaskModule(outcome.exports), exports: outcome.exports };
    } catch (error) {
      return { ...imports, error: this.cannotLoad(messageOf(error)) };
    }
  }

  async close(): Promise<void> {
    const { environment } = this;
    this.environment = undefined;
    await (await environment)?.close();
  }

  private importsIn({ moduleGraph }: RunnableDevEnvironment): Omit<LoadedTasks, 'module' | 'error'> {
    const files = new Set([this.path]);
    const keysImported = new Map<string, string[]>();
    const modules = new Set(moduleGraph.getModulesByFile(this.path));
    const treesAmong = (some: Iterable<{ id: string | null }>): string[] =>
      Array.from(some).flatMap(({ id }) => parseId(id ?? undefined)?.file ?? []);
    // The loop also visits the modules that it adds.
    for (const { id, file, importedModules } of modules) {
      if (!id || !file || id.startsWith('\0')) continue;
      files.add(file);
      const whole = this.definitionsImported.get(id) ?? [];
      keysImported.set(
        file,
        treesAmong(importedModules).filter((tree) => !whole.includes(tree)),
      );
      for (const module of importedModules) modules.add(module);
    }
    return { files, trees: new Set(treesAmong(modules)), keysImported };
  }

  /** `files` are those whose lines the stack may name. */
  private async explain(error: unknown, files: ReadonlySet<string>): Promise<Error> {
    const { stack = '', loc, errors } = (error ?? {}) as Mistake & { errors?: Mistake[] };
    // A syntax error or a mistake in a tree has its place already. Vite 8 gives it in a list.
    const placed = loc ? (error as Mistake) : errors?.[0];
    if (placed?.loc) {
      const { message, id, frame, loc } = placed;
      return Object.assign(new Error(message), { id, frame, loc, stack: '' });
    }
    const frames = Array.from(stack.matchAll(STACK_FRAME), ([, file, line, column]) => ({
      file: withSlashes(file),
      line: Number(line),
      column: Number(column),
    }));
    const place = frames.find(({ file }) => files.has(file));
    // Under Vite 7, a stack does not name a file whose path has a space.
    const where = place ? `${place.file}:${place.line}:${place.column}: ` : '';
    const advice = place || stack.includes('<anonymous>:') ? `\n${where}${RUNS_EARLY}` : '';
    const failure = this.cannotLoad(messageOf(error) + advice);
    return place ? Object.assign(failure, await placeIn(place.file, place.line, place.column)) : failure;
  }

  private readonly warnOfStray = (error: unknown): void =>
    this.config.logger.warnOnce(
      `[ticktree] Work that ${this.path} started has failed: ${messageOf(error)}\n${RUNS_EARLY}`,
    );

  private cannotLoad(reason: string): Mistake {
    return Object.assign(new Error(`Cannot load the tasks of ${this.path}: ${reason}`), { id: this.path, stack: '' });
  }

  private async createEnvironment(): Promise<RunnableDevEnvironment> {
    const vite = await import('vite');
    const { root, mode, define, envDir, envPrefix, resolve, esbuild, oxc, tsconfig } = this.config as ResolvedConfig & {
      tsconfig?: string;
    };
    // The project's plugins are left out: they are in use, and a second config would overwrite what they know of the first.
    const config = await vite.resolveConfig(
      {
        ...{ root, mode, define, envDir, envPrefix, tsconfig },
        ...(oxc === undefined ? { esbuild } : { oxc }),
        configFile: false,
        logLevel: 'silent',
        resolve: {
          alias: resolve.alias,
          dedupe: resolve.dedupe,
          extensions: resolve.extensions,
          preserveSymlinks: resolve.preserveSymlinks,
          tsconfigPaths: resolve.tsconfigPaths,
        },
        environments: { [ENVIRONMENT]: { consumer: 'server', dev: { moduleRunnerTransform: true } } },
        plugins: this.plugins(),
      },
      'serve',
    );
    const environment = vite.createRunnableDevEnvironment(ENVIRONMENT, config, {
      hot: false,
      runnerOptions: {
        hmr: false,
        sourcemapInterceptor: 'prepareStackTrace',
        evaluator: await createEvaluator(this.warnOfStray),
      },
    });
    await environment.init();
    return environment;
  }

  private plugins(): Plugin[] {
    const { definitionsImported, resolveInProject } = this;
    return [
      {
        name: 'ticktree:tasks',
        enforce: 'pre',
        async resolveId(source, importer, options) {
          if (source === STAND_IN || parseId(source)) return source;
          if (!importer) return undefined;
          const from = parseId(importer)?.file ?? importer;
          const own = await this.resolve(source, from, options);
          const found = own ?? (await resolveInProject(source, from));
          if (!found || own?.external) return own;
          if (TREE_FILE.test(found.id)) return idOf('shared', found.id);
          // Styles, pictures, components and the virtual modules of other plugins declare no tasks.
          const isCode = RUNS_IN_NODE.test(found.id) && !/^\0|[?&](url|(shared)?worker)\b/.test(found.id);
          return isCode ? found.id : STAND_IN;
        },
        async load(id) {
          if (id === STAND_IN)
            return 'Object.setPrototypeOf(__vite_ssr_exports__, __vite_ssr_import_meta__.awaitedStandIn);';
          const file = parseId(id)?.file;
          if (!file) return undefined;
          const { code } = await compileFile(file, { language: 'js', keysOnly: true }).catch(async (error: unknown) =>
            Promise.reject(await locate(error, file)),
          );
          return `${code}\n${refuseDefinition(file)}`;
        },
      },
      {
        name: 'ticktree:tasks-imports',
        enforce: 'post',
        async transform(code, id) {
          definitionsImported.delete(id);
          if (id.startsWith('\0') || !code.includes('.tree.json')) return;
          const files: string[] = [];
          for (const source of sourcesBeyondKeys(this.parse(code))) {
            const file = parseId((await this.resolve(source, withoutQuery(id)))?.id)?.file;
            if (file) files.push(file);
          }
          definitionsImported.set(id, files);
        },
      },
    ];
  }
}

/** In the game, it would depend on the order of the imports whether the definition is there yet. */
function refuseDefinition(file: string): string {
  const message = `It reads the definition of ${file} while it loads, but that tree is made from these tasks, and so after them. Read it inside a function. Its "variables" and "events" can be read anywhere.`;
  return `Object.defineProperty(__vite_ssr_exports__, 'default', { get() { throw new Error(${JSON.stringify(message)}); } });`;
}

interface SyntaxNode {
  readonly type?: string;
  readonly source?: { readonly value?: unknown } | null;
  readonly specifiers?: readonly { readonly imported?: { name?: string }; readonly local?: { name?: string } }[];
}

/** The sources of a module's imports, but for those that take only `variables` and `events`. */
function sourcesBeyondKeys(node: unknown): string[] {
  if (typeof node !== 'object' || node === null) return [];
  const { type, source, specifiers } = node as SyntaxNode;
  if (typeof source?.value !== 'string') return Object.values(node).flatMap(sourcesBeyondKeys);
  const names = specifiers?.map(({ imported, local }) => (type === 'ImportDeclaration' ? imported : local)?.name);
  return names?.every((name) => name === 'variables' || name === 'events') ? [] : [source.value];
}

async function createEvaluator(onStrayError: (error: unknown) => void): Promise<ModuleEvaluator> {
  const { ESModulesEvaluator, ssrImportMetaKey } = await import('vite/module-runner');
  const evaluator = new ESModulesEvaluator();
  return {
    startOffset: evaluator.startOffset,
    runInlinedModule(context, code) {
      Object.assign(context[ssrImportMetaKey], { standIn, awaitedStandIn });
      const safe = withStandIns(code, `${ssrImportMetaKey}.standIn`);
      return catchStrayErrors(onStrayError, () => evaluator.runInlinedModule(context, safe));
    },
    // An engine such as Phaser needs a browser as soon as it is imported.
    runExternalModule: (file) =>
      catchStrayErrors(onStrayError, () => evaluator.runExternalModule(file)).catch(() => awaitedStandIn),
  };
}

function withinTime<Result>(work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const message = `It has not finished in ${SECONDS_TO_LOAD} seconds. If it awaits something of the browser's, move that into a function.`;
    const timer = setTimeout(() => reject(new Error(message)), SECONDS_TO_LOAD * 1000);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
