import { describe } from '../../runtime/common/text';
import type { CoreManager } from '../../runtime/manager/core-manager';
import { CROWD } from '../../runtime/manager/crowd';
import { EditorLink } from './editor-link';
import { TreeFiles } from './tree-files';

// To throw would keep Vite from applying the other files of an update.
export const files = new TreeFiles((error, path) => console.error(`[ticktree] The swap of ${path} threw:`, error));
const link = new EditorLink(() => files.managers);

/**
 * Keeps a manager on the newest version of each imported `*.tree.json`: a save swaps its living trees, and an older
 * definition that it is given stands for the newest. It also offers the manager to the plugin's editor.
 * It needs the plugin of `ticktree/vite`, which removes it from a build.
 */
export function hotReload(manager: CoreManager): void {
  if (!(manager as CoreManager | undefined)?.[CROWD]) {
    throw new TypeError(`hotReload takes a BehaviorManager or a CoreManager, not ${describe(manager)}.`);
  }
  if (files.managers.at(-1) === manager) return;
  files.follow(manager);
  link.offer();
}

// The modules that the plugin writes reach them here, so that the entry has no export which users must not call.
Object.assign(hotReload, { files, link });
