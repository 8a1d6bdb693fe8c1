import { quote } from '../../../runtime/common/text';
import type { Draft, FileContent } from '../protocol';
import type { Call } from './client';
import { emptyData } from './empty-data';
import { OpenFile } from './open-file';
import { redirected } from './referred-paths';

/** Every file that the page has loaded or made, with those that only an undo or a redo needs. */
export class OpenFiles {
  /** The first is the command's file. */
  all: readonly OpenFile[] = [];

  constructor(
    readonly call: Call,
    /** The file that the command was given. No other can be imported. */
    private readonly opened: string,
  ) {}

  find(path: string): OpenFile | undefined {
    return this.all.find((file) => file.path === path);
  }

  /** Gives the open file at that path, or else opens `content`. */
  adopt(content: FileContent): OpenFile {
    let file = this.find(content.path);
    if (!file) this.all = [...this.all, (file = new OpenFile(content, (path) => this.find(path)))];
    return file;
  }

  /** Opens a ticktree file that is on disk. Rejects with a message for the user. */
  async read(path: string): Promise<OpenFile> {
    const content = await this.call('read', { path });
    if (content.imported) throw new Error(`${quote(path)} is not a ticktree file.`);
    if (content.stamp === null) throw new Error(`There is no file ${quote(path)}.`);
    return this.adopt(content);
  }

  remove(file: OpenFile): void {
    this.all = this.all.filter((other) => other !== file);
  }

  /** Opens the unsaved trees that an import runs. Gives its content with references to those open files. */
  async withPartsLoaded(content: FileContent): Promise<FileContent> {
    const moves = new Map<string, string>();
    for (const { tree, path } of content.imported?.parts ?? []) moves.set(path, (await this.loadImport(tree)).path);
    return moves.size > 0 ? { ...content, data: redirected(content.path, content.data, moves) } : content;
  }

  /** A tree of the command's file, or the file that it was saved as. Rejects with a message for the user. */
  async loadImport(tree: string | undefined): Promise<OpenFile> {
    const known = this.all.find(({ imported }) => imported && imported.tree === tree);
    if (known) return known;
    const content = await this.call('read', { path: this.opened, tree });
    const file = this.adopt(await this.withPartsLoaded(content));
    if (content.imported && (!file.imported || file.imported.tree !== content.imported.tree)) {
      const name = quote(String(content.data.name));
      throw new Error(`The tree ${name} needs the name ${quote(file.path)}, which an open file has. Save that first.`);
    }
    return file;
  }

  /** Work must be reachable even if its file no longer is. The next look at the disk says what is wrong. */
  async fileFor({ path, source }: Pick<Draft, 'path' | 'source'>): Promise<OpenFile> {
    const imported = source?.from === this.opened && (await this.loadImport(source.tree).catch(() => undefined));
    const known = imported || this.find(path);
    if (known) return known;
    const content = await this.call('read', { path }).catch(() => missing(path));
    const file = this.adopt(content);
    if (file.stamp === null && !file.imported) file.rebase(content, undefined);
    return file;
  }

  /** The version that restoring the draft would replace. It opens nothing. */
  async versionUnder(draft: Draft): Promise<Pick<FileContent, 'stamp' | 'data' | 'imported'>> {
    const { path, source } = draft;
    const isImport = source?.from === this.opened;
    const known = this.all.find((file) => isOn(draft, file));
    if (known) return known;
    const content = await this.call('read', isImport ? { path: this.opened, tree: source.tree } : { path });
    return this.find(content.path) ?? content;
  }
}

/** An import is known by its source, since the name of its new file may differ from run to run. */
export function isOn({ path, source }: Draft, { path: filePath, imported }: OpenFile): boolean {
  if (!source || !imported) return !source && !imported && path === filePath;
  return source.from === imported.from && source.tree === imported.tree;
}

export function missing(path: string): FileContent {
  return { path, stamp: null, data: emptyData(path), hasComments: false };
}
