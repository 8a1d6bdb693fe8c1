// The editor of a dev server's project. It has a server of its own, since Vite's may be open to the network.
import { realpath } from 'node:fs/promises';
import { relative } from 'node:path';
import type { ViteDevServer } from 'vite';
import { messageOf } from '../../runtime/common/text';
import { TaskRegistry } from '../../data/files/task-registry';
import { globalsOfExports } from '../disk/known-globals';
import { Folder } from '../server/editor/folder';
import { editorRoutes, type EditorTasks } from '../server/editor/routes';
import { TreeStore } from '../server/editor/tree-store';
import { usualPort } from '../server/editor/usual-port';
import { pageRoutes } from '../server/page-routes';
import { serve, type Site } from '../server/serve';
import { Games } from './games';
import { withSlashes } from './module-ids';
import type { Project } from './project';

/** What the editor starts on in a project that has no tree file. */
const FIRST_FILE = 'main.tree.json';

/** By Vite's `root`, the address of an editor that has closed. An open page then outlasts a restart of the dev server. */
const lastAddresses = new Map<string, { port: number; token: string }>();

/** Starts the editor when the dev server listens, and prints its address with Vite's. */
export function serveEditor(server: ViteDevServer, project: Project): void {
  const { httpServer, config, listen, printUrls } = server;
  // In middleware mode, Vite neither listens nor prints.
  if (!httpServer) return;
  const games = config.server.hmr === false ? undefined : new Games();
  if (games) server.ws.on('connection', games.admit);
  let site: Site | undefined;

  server.listen = async (...args) => {
    const listening = await listen(...args);
    try {
      const { close } = (site = await start(config.root, project, games));
      if (httpServer.listening) httpServer.once('close', close);
      else close();
    } catch (error) {
      config.logger.warn(`[ticktree] The editor cannot be served: ${messageOf(error)}`);
    }
    return listening;
  };
  server.printUrls = () => {
    printUrls();
    if (site) config.logger.info(`  ➜  Trees:   ${site.url}`);
  };
}

async function start(viteRoot: string, project: Project, games: Games | undefined): Promise<Site> {
  const root = await realpath(viteRoot);
  const store = await storeOf(
    root,
    (await project.treeFiles()).map((file) => withSlashes(relative(viteRoot, file))),
  );
  // Builds and tests need no WebSockets.
  const relay = new (await import('../server/game-relay')).GameRelay(games?.dial);
  const routes = editorRoutes(store, tasksOf(project), relay);
  const { port = usualPort(root), token } = lastAddresses.get(root) ?? {};
  lastAddresses.delete(root);
  const site = await serve(new Map([...(await pageRoutes('editor.js')), ...Object.entries(routes)]), port, {
    token,
    isBackground: true,
    upgrade: (...request) => relay.accept(...request),
  });
  const close = (): void => {
    lastAddresses.set(root, { port: site.port, token: site.token });
    relay.hangUp();
    site.close();
  };
  return { ...site, close };
}

/** It starts on the file nearest to the root that can be opened, since the others are reached from an open one. */
async function storeOf(root: string, paths: string[]): Promise<TreeStore> {
  const startingOn = (path: string): TreeStore => new TreeStore(Folder.ofProject(root, path), undefined);
  for (const path of paths.sort((a, b) => a.split('/').length - b.split('/').length)) {
    const store = startingOn(path);
    if (await store.read(path).catch(() => undefined)) return store;
  }
  return startingOn(paths[0] ?? FIRST_FILE);
}

/** While the module has a mistake, the editor keeps its last good tasks, as the game does. */
function tasksOf(project: Project): () => Promise<EditorTasks> {
  let tasks: EditorTasks = { registry: new TaskRegistry(), globals: new Map() };
  return async () => {
    const { module, exports = {} } = await project.tasks();
    if (module && module.registry !== tasks.registry) {
      tasks = { registry: module.registry, globals: globalsOfExports(exports, project.tasksPath!) };
    }
    return tasks;
  };
}
