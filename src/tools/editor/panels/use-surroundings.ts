import { useEffect, useState } from 'preact/hooks';
import type { JsonObject } from '../../../data/files/format';
import { inlineTreeOf } from '../document/inline-trees';
import { lineOf } from '../document/shape-edits';
import type { Surroundings } from '../document/shared-variables';
import { clientOf } from '../files/client';
import type { Workspace } from '../files/workspace';
import { wholeFiles } from '../variants/whole-files';

/**
 * The tree files at `paths`, as they are in the page or else on disk. They are read again each time that `isNeeded`
 * turns true, and are not opened in the workspace. `inline` has the keys that lead to the tree on the canvas.
 */
export function useSurroundings(
  workspace: Workspace,
  paths: readonly string[],
  inline: readonly string[],
  isNeeded: boolean,
): Surroundings {
  const [onDisk, setOnDisk] = useState<(readonly [string, JsonObject])[]>([]);
  useEffect(() => {
    if (!isNeeded) return;
    let isCurrent = true;
    const call = clientOf(location.href);
    const reads = paths
      .filter((path) => !workspace.file(path))
      .map(async (path) => [path, (await call('read', { path })).data] as const);
    // The checks report a subtree file that cannot be read.
    void Promise.allSettled(reads).then((results) => {
      if (isCurrent) setOnDisk(results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : [])));
    });
    return () => void (isCurrent = false);
  }, [isNeeded, paths.join('\n')]);

  const host = inline.slice(0, -1).reduce((tree, key) => inlineTreeOf(tree, key)!, workspace.document);
  return {
    path: workspace.current.path,
    inline: lineOf(host, inline.at(-1)).at(-1)?.fields.tree,
    files: wholeFiles(new Map([...onDisk, ...workspace.files.map(({ path, data }) => [path, data] as const)])),
  };
}
