// A tree file in the editor, and a game in the test's own process that runs it.
import { BehaviorManager } from 'ticktree';
import { loadTree } from 'ticktree/data';
import { serveInspector } from 'ticktree/serve';
import { onTestFinished } from 'vitest';
import { startEditor } from './editor-server';

export const guardFile = {
  format: 'ticktree',
  version: 1,
  name: 'Guard',
  variables: { alarm: { initial: 0 } },
  root: {
    type: 'selector',
    name: 'Choose',
    children: [
      {
        type: 'guard',
        name: 'Alarmed',
        abort: 'both',
        params: { run: { $expr: 'alarm > 0' } },
        children: [{ type: 'idle', name: 'Fight' }],
      },
      { type: 'wait', name: 'Rest', params: { seconds: 1000 } },
    ],
  },
};

/** The game has an agent of each name. `reload` swaps them to what the file says now. */
export async function startLiveGuard(names: string[]) {
  const editor = await startEditor({ files: { 'guard.json': guardFile } });
  const load = () => loadTree(editor.read('guard.json'), { file: `${editor.folder}/guard.json` });
  const manager = new BehaviorManager();
  const definition = load();
  const trees = names.map((name) => manager.spawn(definition, { name }));
  const loop = setInterval(() => manager.update(0.05), 50);
  onTestFinished(() => clearInterval(loop));
  async function serve(options = {}) {
    const inspector = await serveInspector(manager, options);
    onTestFinished(inspector.close);
    return inspector;
  }
  return { editor, manager, trees, serve, reload: () => manager.swap(trees[0].definition, load()) };
}
