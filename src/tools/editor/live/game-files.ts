// The game and the editor name one file by different paths. This tells which of the game's paths is which file.
import { pathFrom } from '../../../data/files/references';
import type { AgentRow, Status } from '../../../debug/remote/protocol';

/** A file of the editor, and the name of its tree. */
export interface NamedFile {
  readonly path: string;
  readonly name: string | undefined;
}

/** An agent runs the file itself, or a tree that has it as a base or a subtree. */
export type Relation = 'own' | 'part';

export class GameFiles {
  private readonly found = new Map<string, string | undefined>();

  /** `folder` is absolute, and `paths` are those of its tree files, from there. */
  constructor(
    private readonly folder: string,
    private readonly paths: readonly string[],
  ) {}

  /** The editor's path for one of the game's, which may be absolute, a URL, or relative to any folder above the file. */
  pathOf(inGame: string): string | undefined {
    if (!this.found.has(inGame)) {
      const ending = `/${endingOf(inGame)}`;
      const matches = this.paths.filter((path) => `/${endingOf(`${this.folder}/${path}`)}`.endsWith(ending));
      // For "guard.json", that file is a better guess than "old/guard.json".
      this.found.set(inGame, matches.sort((a, b) => a.length - b.length)[0]);
    }
    return this.found.get(inGame);
  }

  relationOf(agent: AgentRow, sources: Status['sources'], file: NamedFile): Relation | undefined {
    const { path, parts = [] } = sources[agent.source ?? -1] ?? {};
    if (path !== undefined && this.pathOf(path) === file.path) return 'own';
    if (parts.some((part) => this.pathOf(part) === file.path)) return 'part';
    // The game may have named no file, or may have loaded a copy of it, such as one in a folder for builds.
    const isCopy =
      path === undefined || (this.pathOf(path) === undefined && fileNameOf(path) === fileNameOf(file.path));
    return isCopy && agent.tree === file.name ? 'own' : undefined;
  }
}

/** Without a URL's scheme and host, a drive, and the steps that lead up. */
function endingOf(path: string): string {
  const isUrl = /^[a-z][a-z\d+.-]+:\/\//i.test(path) && URL.canParse(path);
  const plain = isUrl ? decoded(new URL(path).pathname) : path;
  return pathFrom(undefined, plain.replaceAll('\\', '/')).replace(/^\/*(?:[a-z]:\/)?(?:\.\.\/)*/i, '');
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

function fileNameOf(path: string): string | undefined {
  return endingOf(path).split('/').at(-1);
}
