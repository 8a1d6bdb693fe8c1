import { TaskRegistry } from '../../../data';
import { AddressError } from '../../server/game-address';
import { UsageError } from '../../disk/usage-error';
import { Exit, type Command } from '../command';
import { Folder } from '../../server/editor/folder';
import { editorRoutes } from '../../server/editor/routes';
import { TreeStore } from '../../server/editor/tree-store';
import { usualPort } from '../../server/editor/usual-port';
import { TREE_OPTION } from '../open-file';
import { hostPage, PAGE_OPTIONS } from '../host-page';
import { globalsOfModule, loadTasks, TASKS_OPTION } from '../tasks-option';

const GAME_OPTION = { value: 'ADDRESS', help: 'Attach to the running game whose serveInspector has this address.' };

export const edit: Command = {
  summary: 'Open a tree, or start a new one, in the visual editor.',
  takes: 'FILE',
  options: { tasks: TASKS_OPTION, game: GAME_OPTION, ...PAGE_OPTIONS, tree: TREE_OPTION },

  async run(args, terminal) {
    const [file] = args.files;
    if (file === '-') throw new UsageError('The editor needs a file to save to, and not the standard input.');
    // No other command needs WebSockets.
    const relay = new (await import('../../server/game-relay')).GameRelay();
    try {
      relay.attach(args.values.game ?? null);
    } catch (error) {
      throw error instanceof AddressError ? new UsageError(`--game: ${error.message}`) : error;
    }
    const folder = await Folder.around(file);
    const store = new TreeStore(folder, args.values.tree);
    // What cannot be opened is better said here than in a browser.
    await store.read(folder.file);
    const registry = (await loadTasks(args.values.tasks)) ?? new TaskRegistry();
    const tasks = { registry, globals: await globalsOfModule(args.values.tasks) };
    const routes = editorRoutes(store, tasks, relay);
    terminal.signal?.addEventListener('abort', () => relay.hangUp());
    await hostPage('editor.js', routes, args, terminal, {
      usualPort: usualPort(`${folder.root}/${folder.file}`),
      upgrade: (...request) => relay.accept(...request),
    });
    return Exit.Ok;
  },
};
