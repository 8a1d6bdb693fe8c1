import { lstat, readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { quote } from '../../../runtime/common/text';
import { UsageError } from '../../disk/usage-error';
import { failure } from '../../disk/read-write';
import { endingLike, withoutEnding } from '../../editor/files/file-names';

const TREE_NAME = /\.jsonc?$/i;
/** A tree under one of these names would break other tools. */
const RESERVED = /^(package(-lock)?|[jt]sconfig(\..*)?)\.json$/i;
const MOST_FOLDERS = 2000;

/** The part of the disk that the editor may touch. Every path of a request goes through `locate`. */
export class Folder {
  private constructor(
    /** A real path. */
    readonly root: string,
    /** The file that the user named, which may have any name. */
    readonly file: string,
    /** What messages call it. */
    private readonly title = `the folder of ${quote(file)}`,
  ) {}

  static async around(file: string): Promise<Folder> {
    const real = await realPathOf(resolve(file), file);
    if (!(await stat(dirname(real)).catch(() => undefined))) {
      throw new UsageError(`Cannot edit ${quote(file)}: there is no folder ${quote(dirname(file))}. Make it first.`);
    }
    return new Folder(dirname(real), basename(real));
  }

  /** `root` is a real path, and `file` is the tree below it that is opened first. */
  static ofProject(root: string, file: string): Folder {
    return new Folder(root, file, 'the project');
  }

  /** The real path of a file, which need not exist. Throws unless a tree file may be there. */
  async locate(path: string): Promise<string> {
    const outside = new UsageError(`${quote(path)} is outside ${this.title}, and the editor stays inside it.`);
    if (isAbsolute(path) || /^[a-z]:|\\|\0/i.test(path) || path.split('/').includes('..')) throw outside;
    const real = await realPathOf(join(this.root, path), path);
    const steps = relative(this.root, real).split(sep);
    if (steps[0] === '..' || isAbsolute(steps.join(sep))) throw outside;
    if (steps.join('/') === this.file) return real;
    // One that exists is judged by its content.
    if (!TREE_NAME.test(real) && !(await exists(real))) {
      throw new UsageError(`There is no file ${quote(path)}, and the name of a new one must end in ".json".`);
    }
    if (steps.some(isPassedOver) || RESERVED.test(basename(real))) {
      throw new UsageError(`${quote(path)} is hidden or belongs to other tools, so it cannot be a tree file.`);
    }
    return real;
  }

  /** The paths that have the name of a tree file, nearest first. It does not follow links to folders. */
  async candidates(): Promise<string[]> {
    const paths = new Set([this.file]);
    const folders = [''];
    for (const folder of folders) {
      const entries = await readdir(join(this.root, folder), { withFileTypes: true }).catch(() => []);
      for (const entry of entries.filter(({ name }) => !isPassedOver(name))) {
        if (!entry.isDirectory()) {
          if (TREE_NAME.test(entry.name)) paths.add(folder + entry.name);
        } else if (folders.length < MOST_FOLDERS) folders.push(`${folder}${entry.name}/`);
      }
    }
    return Array.from(paths);
  }

  /** `guard.json`, or else `guard-2.json` and so on. It passes over those that are `promised` to other files. */
  async freePathLike(path: string, promised: readonly string[] = []): Promise<string> {
    const stem = withoutEnding(path).replace(/(?<=^|\/)\.+(?=[^/]*$)/, '');
    for (let number = 1; ; number++) {
      const candidate = `${stem}${number === 1 ? '' : `-${number}`}${endingLike(path)}`;
      if (promised.includes(candidate)) continue;
      if (!RESERVED.test(basename(candidate)) && !(await exists(join(this.root, candidate)))) return candidate;
    }
  }
}

function isPassedOver(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

/** A link counts, wherever it leads. */
export function exists(path: string): Promise<boolean> {
  return lstat(path).then(Boolean, () => false);
}

/** Resolves the links in as much of a path as exists. */
async function realPathOf(path: string, shown: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || dirname(path) === path)
      throw failure('use', shown, error);
    if (await exists(path)) throw new UsageError(`Cannot use ${quote(shown)}: it is a link that leads nowhere.`);
    return join(await realPathOf(dirname(path), shown), basename(path));
  }
}
