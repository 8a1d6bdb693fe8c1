// Which drafts come back when a page opens, and how a draft comes back with the new files that it refers to.
import type { Draft, DraftImport } from '../protocol';
import type { Drafts } from './drafts';
import { OLD_TAB } from './old-drafts';
import type { OpenFile } from './open-file';
import { isOn, type OpenFiles } from './open-files';
import { pathsReferredBy, redirected } from './referred-paths';

/** The drafts to restore without asking, in a page that starts with the file `first`. All others are offered. */
export function draftsToResume(drafts: Drafts, first: OpenFile): Draft[] {
  // A tab that is reloaded has already been shown the work of others, and did not take it.
  if (drafts.isAfterReload) return drafts.beforeReload;
  // Work on other files is only offered, so that a save never writes what the user has not seen.
  const found = drafts.others.filter((draft) => isOn(draft, first));
  if (found.length !== 1 || found[0].tab === OLD_TAB) return [];
  // If the file was saved since, the draft would stand as "mine" against newer work.
  return first.stamp === null || first.stamp === found[0].base ? found : [];
}

export function noteOnRestoring(files: readonly OpenFile[], restored: readonly Draft[], here: string): string {
  const told = `Your unsaved work on ${files.map(({ path }) => path).join(', ')} was restored.`;
  return [told, noteOnPorts(restored, here)].filter(Boolean).join(' ');
}

/** For drafts that a page on another port wrote. A browser keeps what the command did not get by port. */
export function noteOnPorts(restored: readonly Draft[], here: string): string | undefined {
  const ports = new Set(restored.flatMap(({ port }) => (port && port !== here ? [port] : [])));
  if (ports.size === 0) return undefined;
  const where = Array.from(ports, (port) => `port ${port}`).join(' and ');
  return `This work lacks any edits that were made while the command was stopped. To get those, open the editor on ${where}, in the browser that made them.`;
}

/** Also restores the unsaved new files that the draft refers to, as its own tab had them. */
export async function restoreWithParts(draft: Draft, open: OpenFiles, drafts: Drafts): Promise<OpenFile> {
  const files = new Map<Draft | DraftImport, OpenFile>([[draft, await open.fileFor(draft)]]);
  const distance = ({ time }: Draft): number => Math.abs(time - draft.time);
  const made = drafts.all.filter(({ tab, base }) => tab === draft.tab && base === null);
  made.sort((a, b) => distance(a) - distance(b));
  const candidates = [...made, ...[draft, ...made].flatMap(({ imports = [] }) => imports)];
  for (const [{ data, path: from }] of files) {
    for (const path of pathsReferredBy(from, data)) {
      const part = candidates.find((one) => one.path === path);
      if (part && !files.has(part)) files.set(part, await open.fileFor(part));
    }
  }
  // The trees of a project may have other file names in this run.
  const moves = new Map(Array.from(files, ([{ path }, file]) => [path, file.path]));
  for (const [one, file] of files) {
    const data = redirected(one.path, one.data, moves);
    if ('id' in one) {
      if (!file.holds(data)) drafts.setAside(file);
      file.restore({ ...one, data });
    } else if (file.stamp === null && !file.imported && !file.own.root) {
      // This run cannot import the tree, so the draft's copy of it is used.
      file.replaceWith(data, 'Restore unsaved work');
    } else continue;
    if (one !== draft && file.stamp === null && !file.imported) file.extracted = file.own;
  }
  return files.get(draft)!;
}
