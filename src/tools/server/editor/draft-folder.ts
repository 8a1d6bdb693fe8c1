import { dirname, join } from 'node:path';
import envPaths from 'env-paths';

/** Where this user's drafts are written, whichever project they are of. */
export function draftFolder(): string {
  return join(process.env.TICKTREE_STATE_DIR || envPaths('ticktree', { suffix: '' }).data, 'drafts');
}

/** Where earlier releases wrote them, if that is another folder. Drafts there are still offered. */
export function formerDraftFolder(): string | undefined {
  if (process.env.TICKTREE_STATE_DIR || process.platform === 'darwin') return undefined;
  const { data, log } = envPaths('ticktree', { suffix: '' });
  // These are %LOCALAPPDATA%\ticktree and $XDG_STATE_HOME/ticktree.
  return join(process.platform === 'win32' ? dirname(data) : log, 'drafts');
}
