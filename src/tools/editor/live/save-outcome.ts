// Whether the latest save has reached the game.
import type { Status } from '../../../debug/remote/protocol';
import type { GameFiles } from './game-files';

/** In milliseconds: how long a save may take to arrive, and how far apart the files of one save are written at most. */
const PATIENCE = 5000;
const ONE_SAVE = 1000;

export interface Outcome {
  readonly state: 'waiting' | 'unused' | 'taken' | 'refused' | 'unheard';
  readonly text: string;
}

/** How the game stood just before a file was written. */
export interface Before {
  /** That of the latest reload. */
  readonly count: number;
  /** The selected agent and the version of its definition, if it runs the file. */
  readonly agent?: { readonly key: number; readonly version: number };
  readonly hasAgents: boolean;
}

export class SaveOutcome {
  private saved = new Map<string, Before>();
  private savedAt = -Infinity;
  /** A game that swaps its trees by itself tells of no reload, but its agent is seen to change. */
  private hasSeenSwap = false;

  noteSave(path: string, before: Before, now: number): void {
    if (now - this.savedAt > ONE_SAVE || this.saved.has(path)) this.forget();
    this.saved.set(path, before);
    this.savedAt = now;
  }

  forget(): void {
    this.saved = new Map();
    this.hasSeenSwap = false;
  }

  /** Undefined if nothing was saved. */
  outcomeIn({ reloads, selected, written }: Status, files: GameFiles, now: number): Outcome | undefined {
    const saved = Array.from(this.saved);
    if (saved.length === 0) return undefined;
    const answers = reloads.filter(({ path, parts, count }) =>
      [path, ...parts].some((inGame) => count > (this.saved.get(files.pathOf(inGame) ?? '')?.count ?? Infinity)),
    );
    const failed = answers.find(({ error }) => error !== undefined);
    if (failed) return { state: 'refused', text: `The game did not take the save. ${failed.error}` };
    const swapped = answers.reduce((sum, answer) => sum + answer.swapped, 0);
    if (swapped > 0) return taken(`${swapped.toLocaleString('en')} ${swapped === 1 ? 'agent runs' : 'agents run'} it.`);
    this.hasSeenSwap ||= saved.some(
      ([, { agent }]) => agent && agent.key === selected?.key && agent.version !== written?.version,
    );
    if (this.hasSeenSwap) return taken('');

    const hasAgents = saved.some(([, before]) => before.hasAgents);
    if (!hasAgents) return answers.length > 0 ? taken('') : { state: 'unused', text: 'Saved.' };
    if (now - this.savedAt < PATIENCE) return { state: 'waiting', text: 'Saved. Waiting for the game to take it…' };
    if (answers.length > 0) return { state: 'unheard', text: 'The game read the save, but moved no agent to it.' };
    return { state: 'unheard', text: 'The game has not taken the save. It takes saves only with hot reload.' };
  }
}

function taken(more: string): Outcome {
  return { state: 'taken', text: `The game took the save. ${more}`.trim() };
}
