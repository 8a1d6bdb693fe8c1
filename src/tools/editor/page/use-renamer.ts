import { useEffect, useState } from 'preact/hooks';
import type { Surroundings } from '../document/shared-variables';
import type { OpenFile, Workspace } from '../files/workspace';
import type { Renamer } from '../panels';
import { renameWithVariants } from '../variants/follow-rename';

/** Loads the current file's variants once `isNeeded`, and gives nothing until then: a rename would miss them. */
export function useRenamer(workspace: Workspace, around: Surroundings, isNeeded: boolean): Renamer | undefined {
  const { current } = workspace;
  const [ready, setReady] = useState<OpenFile>();
  useEffect(() => {
    if (!isNeeded) return;
    let isCurrent = true;
    const finish = (): void => void (isCurrent && setReady(current));
    // The page says so if the command has ended, and work goes on without it.
    workspace.loadVariants().then(finish, finish);
    return () => void (isCurrent = false);
  }, [isNeeded, current]);

  // A variant cannot override anything inside an inline tree.
  if (around.inline !== undefined) return (_from, _to, edit) => edit();
  if (ready !== current) return undefined;
  return (from, to, edit) => renameWithVariants(workspace, { from, to, files: around.files }, edit);
}
