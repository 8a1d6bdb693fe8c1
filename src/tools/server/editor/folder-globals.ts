import { stat } from 'node:fs/promises';
import type { KnownGlobals } from '../../../data/files/file-reading';
import type { FileData } from '../../editor/protocol';
import { globalsIn } from '../../disk/known-globals';
import { parseFile } from '../../disk/file-data';
import type { TreeStore } from './tree-store';

/** The globals of the editor's folder. It is asked after each edit, so it reads a file again only if that has changed. */
export class FolderGlobals {
  private readonly byPath = new Map<string, { version: string; names: readonly string[] }>();

  constructor(private readonly store: TreeStore) {}

  /** `inPage` has the files, by path, for which the page's data counts and not the disk's. */
  async with(ofModule: KnownGlobals, inPage: Readonly<Record<string, FileData>>): Promise<KnownGlobals> {
    const globals = new Map(ofModule);
    for (const path of new Set([...Object.keys(inPage), ...(await this.store.folder.candidates())])) {
      const names = Object.hasOwn(inPage, path) ? globalsIn(inPage[path]) : await this.onDisk(path).catch(() => []);
      for (const name of names) if (!globals.has(name)) globals.set(name, path);
    }
    return globals;
  }

  private async onDisk(path: string): Promise<readonly string[]> {
    const { ino, size, ctimeMs } = await stat(await this.store.folder.locate(path));
    const version = `${ino} ${size} ${ctimeMs}`;
    const known = this.byPath.get(path);
    if (known?.version === version) return known.names;
    // Other JSON files, and broken trees, declare nothing.
    const names = await this.store
      .treeBytes(path)
      .then((bytes) => (bytes ? globalsIn(parseFile(bytes, path).data) : []))
      .catch(() => []);
    this.byPath.set(path, { version, names });
    return names;
  }
}
