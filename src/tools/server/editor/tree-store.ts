import { createHash } from 'node:crypto';
import { mkdir, readFile, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { quote } from '../../../runtime/common/text';
import { saveTree, type TaskRegistry } from '../../../data';
import { formatProblem, LoadError } from '../../../data/input/load-error';
import { decodeText, MAX_BYTES, TOO_LARGE } from '../../../data/input/text';
import { openTree } from '../../../data/open-tree';
import { emptyData } from '../../editor/files/empty-data';
import type { FileContent, FileData, ProjectTree, SaveRequest, SaveResult, Stamp } from '../../editor/protocol';
import { endingLike, withoutEnding } from '../../editor/files/file-names';
import { UsageError } from '../../disk/usage-error';
import { failure } from '../../disk/read-write';
import { isRecording } from '../../disk/is-recording';
import { BUSY, retry } from '../../disk/retry';
import { create, replace } from '../../disk/write-safely';
import { claimsFormat, isBlank, parseFile, printFile, type Parsed } from '../../disk/file-data';
import type { Folder } from './folder';
import { savedFormOf } from './saved-form';
import { projectTrees, withReferences } from './project-trees';

/** Reads and writes the tree files of a folder. */
export class TreeStore {
  /** By real path, the last version that was not in the saved form. An edit that is undone brings its bytes back. */
  private readonly handWritten = new Map<string, Parsed & { bytes: Uint8Array }>();
  /** Where the opened file's import was saved. For a project, that is by the key of the tree. */
  private readonly converted = new Map<string | undefined, string>();
  private lastSave: Promise<unknown> = Promise.resolve();

  constructor(
    readonly folder: Folder,
    private readonly tree: string | undefined,
  ) {}

  async list(): Promise<string[]> {
    const paths = [];
    for (const path of await this.folder.candidates()) {
      const parsed = this.treeBytes(path).then((bytes) => bytes && parseFile(bytes, path));
      if (await parsed.catch(() => undefined)) paths.push(path);
    }
    return paths.sort();
  }

  /** Those of the opened file, if it is a behavior3 project. */
  async trees(): Promise<ProjectTree[]> {
    const bytes = await this.bytes(this.folder.file).catch(() => undefined);
    return bytes ? projectTrees(bytes).trees : [];
  }

  /** What cannot be read has a stamp too, so that the page asks for it and learns why. */
  stamp(path: string): Promise<Stamp> {
    return this.allowedBytes(path).then(stampOf, () => 'unreadable');
  }

  /** `undefined` if there is no such file. Throws for one that is not a ticktree file, and tells nothing of it. */
  async treeBytes(path: string): Promise<Uint8Array | undefined> {
    const bytes = await this.bytes(path);
    if (bytes && !claimsFormat(bytes, path)) throw notATree(path);
    return bytes;
  }

  /** A missing file reads as an empty tree. Only the opened file may be blank, or of another format. */
  async read(path: string, tree = this.tree): Promise<FileContent> {
    const isOpened = path === this.folder.file;
    const bytes = await this.allowedBytes(path);
    if (!bytes || isBlank(bytes, path))
      return { path, stamp: stampOf(bytes), data: emptyData(path), hasComments: false };
    if (isRecording(decodeText(bytes, path)))
      throw new UsageError('A recording cannot be edited. Use "ticktree view".');
    if (!claimsFormat(bytes, path)) return this.import(path, bytes, tree);
    if (isOpened && this.tree !== undefined) {
      throw new UsageError('Only a behavior3 project has trees to choose from. Leave out --tree.');
    }
    return { path, stamp: stampOf(bytes), ...parseFile(bytes, path) };
  }

  /** One at a time, so that of two pages that save at once, the second meets a conflict. */
  save(request: SaveRequest, registry: TaskRegistry): Promise<SaveResult> {
    const result = this.lastSave.then(() => this.write(request, registry));
    this.lastSave = result.catch(() => {});
    return result;
  }

  private async import(from: string, bytes: Uint8Array, wanted: string | undefined): Promise<FileContent> {
    const { trees, chosen } = projectTrees(bytes, wanted);
    const converted = this.converted.get(chosen?.key);
    if (converted) return this.read(converted);
    const warnings: string[] = [];
    const { definition } = await openTree(bytes, {
      file: from,
      tree: wanted,
      onWarning: (warning) => warnings.push(formatProblem(warning)),
    });
    const paths = await this.pathsOfTrees(from, trees, projectTrees(bytes, this.tree).chosen);
    const path = chosen ? paths.get(chosen.key)! : await this.folder.freePathLike(from);
    const whole = parseFile(saveTree(definition), path).data;
    // All of these files are in the opened file's folder, so a path is also a `ref`.
    const { data, referred } = chosen ? withReferences(whole, bytes, chosen.key, paths) : { data: whole, referred: [] };
    const parts = referred
      .filter((tree) => !this.converted.has(tree))
      .map((tree) => ({ tree, path: paths.get(tree)! }));
    const imported = { from, tree: chosen?.key, stamp: stampOf(bytes), warnings, parts };
    return { path, stamp: null, data, hasComments: false, imported };
  }

  /** By key, the file that each tree of a project was saved as, or would be. `first` gets the project's own name. */
  private async pathsOfTrees(
    from: string,
    trees: readonly ProjectTree[],
    first: ProjectTree | undefined,
  ): Promise<Map<string, string>> {
    const paths = new Map<string, string>();
    for (const tree of trees) {
      if (paths.has(tree.key)) continue;
      const wanted =
        withoutEnding(from) + (tree.key === first?.key ? '' : `-${suffixOf(tree, trees)}`) + endingLike(from);
      const promised = [...Array.from(paths.values()), ...Array.from(this.converted.values())];
      paths.set(tree.key, this.converted.get(tree.key) ?? (await this.folder.freePathLike(wanted, promised)));
    }
    return paths;
  }

  private async write(
    { path, base, asNew, importedFrom, tree, data: given }: SaveRequest,
    registry: TaskRegistry,
  ): Promise<SaveResult> {
    const { data } = parseFile(given, path);
    if (asNew) {
      await this.folder.locate(path);
      path = await this.folder.freePathLike(path);
    }
    const real = await this.folder.locate(path);
    const old = await this.bytes(path);
    if (stampOf(old) !== (asNew ? null : base)) return { conflict: true };
    const print = async (version: FileData): Promise<Uint8Array> =>
      printFile(await savedFormOf(version, path, registry, (other) => this.treeBytes(other)), path, old);

    if (old && !(path === this.folder.file && isBlank(old, path))) {
      if (!claimsFormat(old, path)) throw notATree(path);
      const parsed = parseFile(old, path);
      if (isSame(parsed.data, data)) return { path, stamp: base, hasComments: parsed.hasComments };
      if (!isDeepStrictEqual(old, await print(parsed.data))) this.handWritten.set(real, { ...parsed, bytes: old });
    }
    const earlier = this.handWritten.get(real);
    const { bytes, hasComments } =
      earlier && isSame(earlier.data, data) ? earlier : { bytes: await print(data), hasComments: false };
    // The page keeps its own order, so saving twice gets here with nothing new to write.
    if (isDeepStrictEqual(old, bytes)) return { path, stamp: base, hasComments };
    try {
      if (!old) await mkdir(dirname(real), { recursive: true });
      const isWritten = old
        ? await replace(real, bytes, async () => (await this.stamp(path)) === base)
        : await create(real, bytes);
      if (!isWritten) return { conflict: true };
    } catch (error) {
      throw failure('write', path, error);
    }
    if (importedFrom === this.folder.file) this.converted.set(tree, path);
    return { path, stamp: stampOf(bytes), hasComments };
  }

  private allowedBytes(path: string): Promise<Uint8Array | undefined> {
    return path === this.folder.file ? this.bytes(path) : this.treeBytes(path);
  }

  private async bytes(path: string): Promise<Uint8Array | undefined> {
    const real = await this.folder.locate(path);
    try {
      const found = await retry(() => stat(real), BUSY);
      // Reading a pipe would never end.
      if (!found.isFile()) throw new Error(`it is ${found.isDirectory() ? 'a folder' : 'not a plain file'}`);
      if (found.size <= MAX_BYTES) return await retry(() => readFile(real), BUSY);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw failure('read', path, error);
    }
    throw new LoadError([{ file: path, message: TOO_LARGE }]);
  }
}

/** A tree's title as part of a file's name, with its place in the project if the title does not tell it apart. */
function suffixOf(tree: ProjectTree, trees: readonly ProjectTree[]): string {
  const wordsOf = ({ title }: ProjectTree): string =>
    (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['tree']).join('-').slice(0, 40);
  const words = wordsOf(tree);
  return trees.some((other) => other !== tree && wordsOf(other) === words)
    ? `${words}_${trees.indexOf(tree) + 1}`
    : words;
}

function stampOf(bytes: Uint8Array | undefined): Stamp {
  return bytes ? createHash('sha256').update(bytes).digest('base64url') : null;
}

/** The order of keys counts, since that of variables is the user's to choose. */
function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

function notATree(path: string): UsageError {
  return new UsageError(`${quote(path)} is not a ticktree file, so the editor leaves it alone.`);
}
