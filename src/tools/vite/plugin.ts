import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { stripVTControlCharacters as withoutColours } from 'node:util';
import type { DevEnvironment, EnvironmentModuleNode, Plugin, ResolvedConfig, ViteDevServer } from 'vite';
import { getOrMake } from '../../runtime/common/cached';
import { unique } from '../../runtime/common/lists';
import { checkOptions, must } from '../../runtime/definition/option-check';
import { formatProblem } from '../../data/input/load-error';
import {
  entryCode,
  hotEntryCode,
  MISTAKE_EVENT,
  mistakeCode,
  PART_PREFIX,
  partsCode,
  RESTART_EVENT,
  sharedCode,
} from './glue';
import { idOf, parseId, TREE_FILE, withoutQuery, withSlashes, type Part } from './module-ids';
import { Project, type Change } from './project';
import { serveEditor } from './serve-editor';
import type { Resolve } from './tasks-loader';

/** The options of the Vite plugin. */
export interface TicktreeOptions {
  /** The path of the module that exports the game's tasks, from Vite's `root`. Trees of built-in tasks need none. */
  tasks?: string;
  /** With `false`, the dev server does not serve the editor. */
  editor?: boolean;
}

/** A plugin for Vite's `plugins`. It is not Vite's own type, so that it fits every version of Vite. */
export interface TicktreePlugin {
  readonly name: string;
}

/** What the plugins of a project and of its workers have in common. */
interface Session {
  readonly config: ResolvedConfig;
  readonly project: Project;
  /** The tree files that a module has imported. A request cannot name any other. */
  readonly imported: Set<string>;
  /** By environment, those whose mistake has been served, and so may have kept a game from starting. */
  readonly broken: Map<string, Set<string>>;
  readonly hasEditor: boolean;
  server?: ViteDevServer;
}

const NO_HOT_RELOAD = '\0ticktree-no-hot-reload';

/**
 * A Vite plugin that compiles each imported `*.tree.json`, writes its types beside it, and sends saves to the running game.
 * The dev server also serves the editor, to this machine alone.
 */
export function ticktree(options: TicktreeOptions = {}): TicktreePlugin {
  checkOptions('ticktree', options, {
    tasks: must('the path of a module', (value) => typeof value === 'string'),
    editor: must('true or false', (value) => typeof value === 'boolean'),
  });
  let session: Session;
  let resolveInProject: Resolve = async () => null;
  let declaring: Promise<void> | undefined;
  const changes = new Map<string, Promise<Change>>();

  const plugin: Plugin = {
    ...modulesPlugin(() => session),

    config: () => ({
      // Otherwise a save that first uses another entry, such as `ticktree/spatial`, makes Vite bundle it and reload the page.
      optimizeDeps: { exclude: ['ticktree'] },
      // A build gives workers none of the project's plugins.
      worker: { plugins: () => [modulesPlugin(() => session)] },
    }),

    configResolved(config) {
      const project = new Project(config, options.tasks, (source, importer) => resolveInProject(source, importer));
      const isVitest = config.plugins.some(({ name }) => /^vitest(:|$)/.test(name));
      const hasEditor = options.editor !== false && !isVitest && !config.server.middlewareMode;
      session = { config, project, imported: new Set(), broken: new Map(), hasEditor };
    },

    configureServer(server) {
      session.server = server;
      if (session.hasEditor) serveEditor(server, session.project);
      for (const environment of Object.values(server.environments)) {
        environment.hot.on(
          MISTAKE_EVENT,
          (data?: { id?: unknown }) => void showMistake(environment, session, data?.id),
        );
        environment.hot.on(
          RESTART_EVENT,
          (data?: { file?: unknown }) => void restart(environment, session, data?.file),
        );
      }
    },

    async buildStart() {
      resolveInProject = (source, importer) => this.resolve(source, importer);
      const { config, project } = session;
      declaring = project.declareAll().catch((error: unknown) => config.logger.warn(`[ticktree] ${String(error)}`));
      if (config.command === 'build') await declaring;
    },

    // Vite awaits this before `hotUpdate`. Vitest and `vite build --watch` call only this.
    async watchChange(id, { event }) {
      const change = session.project.update(withSlashes(id), event === 'create');
      if (session.server) changes.set(id, change);
      // Vite 7 does not catch what this hook throws. `hotUpdate` throws it again, into the overlay.
      await change.catch(() => {});
    },

    async hotUpdate({ file, modules }) {
      const change = await changes.get(file);
      return change && modulesToUpdate(this.environment, change, modules);
    },

    async closeBundle() {
      await declaring;
      await session.project.close();
    },
  };
  return plugin;
}

/** The hooks that turn imports of tree files into modules. */
function modulesPlugin(sessionOf: () => Session): Plugin {
  return {
    name: 'ticktree',
    enforce: 'pre',

    async resolveId(source, importer, options) {
      const { config, project, imported } = sessionOf();
      if (config.command === 'build' && source === afterAliases('ticktree/hot', config)) return NO_HOT_RELOAD;
      const own = parseId(source);
      if (own) return imported.has(own.file) ? source : undefined;

      const from = parseId(importer);
      if (from && imported.has(from.file)) {
        if (source.startsWith(PART_PREFIX)) return idOf(source.slice(PART_PREFIX.length) as Part, from.file);
        // These are the files that it watches.
        if (source.endsWith('.json')) return undefined;
        return this.resolve(
          source === project.specifierIn(from.file) ? project.tasksPath! : source,
          from.file,
          options,
        );
      }

      if (!TREE_FILE.test(source)) return undefined;
      // Vite names the page as the importer of a URL that is merely requested. Its own rules say who may read that file.
      if (this.environment.config.consumer === 'client' && importer?.endsWith('.html')) return undefined;
      const found = await this.resolve(source, importer, options);
      if (!found || !TREE_FILE.test(found.id) || !existsSync(found.id)) return found;
      const file = withSlashes(found.id);
      imported.add(file);
      const { keysImported } = await project.tasks();
      return idOf(
        keysImported.get(withSlashes(withoutQuery(importer ?? '')))?.includes(file) ? 'shared' : 'entry',
        file,
      );
    },

    async load(id) {
      const { config, project, imported, broken, hasEditor, server } = sessionOf();
      if (id === NO_HOT_RELOAD) return 'export function hotReload() {}';
      const { part, file } = parseId(id) ?? {};
      if (!file || !imported.has(file)) return undefined;
      // `ssrLoadModule` takes no hot updates. It runs the importers of a changed module again.
      const isHot = server !== undefined && server.config.server.hmr !== false && this.environment.name !== 'ssr';
      if (part === 'shared') return sharedCode(file, isHot);
      const tasks = await project.tasks();
      const fromRoot = (path: string): string => withSlashes(relative(config.root, path));
      if (part === 'entry') {
        if (!isHot) return entryCode(tasks.trees.has(file));
        return hotEntryCode(file, fromRoot(file), hasEditor && this.environment.name === 'client');
      }

      const { code, error, files, warnings = [] } = (await project.tree(file))[part as 'compiled' | 'keys'];
      // Without an importer, a save of the tasks would reload the page. This gives them one, whatever the tree uses.
      const needed = part === 'compiled' && project.tasksPath ? [project.tasksPath, ...files] : files;
      const sources = Array.from(tasks.files).filter((each) => !each.includes('/node_modules/'));
      for (const each of server ? needed : [...files, ...sources]) if (existsSync(each)) this.addWatchFile(each);
      server?.watcher.add([...files, ...sources].filter((each) => !each.startsWith(`${config.root}/`)));
      if (error && isHot) {
        if (part === 'compiled') config.logger.error(`[ticktree] ${error.message}`, { timestamp: true });
        getOrMake(broken, this.environment.name, () => new Set<string>()).add(file);
        return mistakeCode(id, error.message);
      }
      // Vite adds to the error that it is given, and this one may be thrown again.
      if (error) throw Object.assign(new Error(error.message), error, { stack: error.stack, plugin: 'ticktree' });
      for (const warning of warnings) this.warn(formatProblem(warning));
      const parts = isHot && part === 'compiled' ? partsCode(files.filter((each) => each !== file).map(fromRoot)) : '';
      return { code: code! + parts, map: { mappings: '' }, moduleSideEffects: false };
    },
  };
}

/** Vite applies the project's aliases before any plugin sees an import. */
function afterAliases(source: string, { resolve }: ResolvedConfig): string {
  const alias = resolve.alias.find(({ find }) =>
    typeof find === 'string' ? `${source}/`.startsWith(`${find}/`) : find.test(source),
  );
  return alias ? source.replace(alias.find, alias.replacement) : source;
}

/** Answers a page or a worker that has run a module which stands for a mistake, unless that is mended by now. */
async function showMistake({ hot }: DevEnvironment, { project, imported }: Session, id: unknown): Promise<void> {
  const { part, file } = parseId(typeof id === 'string' ? id : undefined) ?? {};
  if (!file || !imported.has(file)) return;
  const error = (await project.tree(file))[part === 'keys' ? 'keys' : 'compiled'].error;
  if (!error) return;
  const { message, stack = '', frame, loc } = error;
  // It goes to all, since a worker has no overlay of its own.
  hot.send({
    type: 'error',
    err: {
      message: withoutColours(message),
      stack: withoutColours(stack),
      id: error.id,
      frame: frame && withoutColours(frame),
      loc,
      plugin: 'ticktree',
    },
  });
}

/** Any client of the socket can ask, so it reloads the games only once for each mistake that has been mended. */
async function restart({ hot, name }: DevEnvironment, { project, broken }: Session, file: unknown): Promise<void> {
  const files = broken.get(name);
  if (typeof file !== 'string' || !files?.has(file) || (await project.tree(file)).compiled.error) return;
  if (files.delete(file)) hot.send({ type: 'full-reload' });
}

/** Adds the trees that were compiled again, since a mistake can be mended in a file that Vite does not know they need. */
function modulesToUpdate(
  { moduleGraph }: DevEnvironment,
  { trees, moved }: Change,
  modules: readonly EnvironmentModuleNode[],
): EnvironmentModuleNode[] {
  for (const file of moved) moduleGraph.onFileChange(file);
  const parts = trees.flatMap((file) => [idOf('keys', file), idOf('compiled', file)]);
  // A file that no tree refers to any longer is still in the graph. With no importer, Vite would reload the page for it.
  const used = modules.filter(({ id, importers }) => importers.size > 0 || !id?.endsWith('.json'));
  return unique([...used, ...parts.flatMap((id) => moduleGraph.getModuleById(id) ?? [])]);
}
