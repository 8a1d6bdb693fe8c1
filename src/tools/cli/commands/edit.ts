import { createHash } from 'node:crypto';
import { TaskRegistry } from '../../../data';
import { Exit, UsageError, type Command } from '../command';
import { Folder } from '../edit/folder';
import { editorRoutes } from '../edit/routes';
import { TreeStore } from '../edit/tree-store';
import { TREE_OPTION } from '../open-file';
import { hostPage, PAGE_OPTIONS } from '../host-page';
import { globalsOfModule } from '../known-globals';
import { loadTasks, TASKS_OPTION } from '../tasks-option';

export const edit: Command = {
  summary: 'Open a tree, or start a new one, in the visual editor.',
  takes: 'FILE',
  options: { tasks: TASKS_OPTION, ...PAGE_OPTIONS, tree: TREE_OPTION },

  async run(args, terminal) {
    const [file] = args.files;
    if (file === '-') throw new UsageError('The editor needs a file to save to, and not the standard input.');
    const folder = await Folder.around(file);
    const store = new TreeStore(folder, args.values.tree);
    // What cannot be opened is better said here than in a browser.
    await store.read(folder.file);
    const registry = (await loadTasks(args.values.tasks)) ?? new TaskRegistry();
    const routes = editorRoutes(store, registry, await globalsOfModule(args.values.tasks));
    await hostPage('editor.js', routes, args, terminal, usualPort(folder));
    return Exit.Ok;
  },
};

/**
 * Edits made while the command is stopped wait in the browser, which stores by port, so a file gets the same port in
 * each run. It is below those that systems hand out.
 */
function usualPort({ root, file }: Folder): number {
  return 20_000 + (createHash('sha256').update(`${root}/${file}`).digest().readUInt32BE() % 12_000);
}
