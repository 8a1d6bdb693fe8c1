// What a rewind has to undo and cannot find from the trees: listeners that tasks added or removed, and squads without members.
import type { Blackboard } from '../../runtime/blackboard/blackboard';
import type { Journal } from '../../runtime/common/journal';
import { Tape } from '../../runtime/common/tape';
import { quote } from '../../runtime/common/text';
import type { Crowd } from '../../runtime/manager/crowd';
import type { GameObjects } from '../values/game-objects';
import { copyBoard, putBoardBack } from './boards';
import { ContentCopier, putContentsBack } from './contents';
import { refuse } from './trees';

/**
 * The listeners at one time. Each moment says how it differs from one that is nearer to the present, and the present points
 * at none. So the history is kept for just as long as a checkpoint needs it.
 */
export interface Moment {
  step: { turn(isOn: boolean): void; isOn: boolean; toward: Moment } | null;
}

/** One squad's variables, and the data that they lead to. */
class SquadCopy {
  readonly variables = new Tape();
  readonly contents = new Tape();
  checkpoint = 0;

  /** Returns the name of a variable that holds what the copier has refused. */
  take(squad: Blackboard, copier: ContentCopier): string | undefined {
    this.variables.rewind();
    copier.begin(this.contents);
    const refused = copyBoard(squad, this.variables, copier);
    this.variables.finish();
    copier.finish();
    return refused;
  }

  putBack(squad: Blackboard): void {
    this.variables.rewind();
    putBoardBack(squad, this.variables);
    putContentsBack(this.contents);
  }
}

/** A checkpoint's copies of the empty squads. It holds them weakly, or no squad would ever be collected. */
export class SquadCopies {
  readonly bySquad = new WeakMap<Blackboard, SquadCopy>();
  checkpoint = 0;
}

interface KnownSquad {
  /** The latest checkpoint that found it through a member. */
  coveredBy: number;
  /** The squad as it was before its first use, and the latest checkpoint from before that. */
  readonly first: SquadCopy;
}

export class History implements Journal {
  now: Moment = { step: null };
  readonly #crowd: Crowd;
  readonly #game: GameObjects;
  readonly #copier: ContentCopier;
  readonly #known = new WeakMap<Blackboard, KnownSquad>();
  readonly #squads = new Set<WeakRef<Blackboard>>();
  /** Counts checkpoints. */
  #checkpoint = 0;

  constructor(crowd: Crowd, game: GameObjects) {
    this.#crowd = crowd;
    this.#game = game;
    this.#copier = new ContentCopier(game);
  }

  noteSwitch(turn: (isOn: boolean) => void, isOn: boolean): void {
    const next: Moment = { step: null };
    this.now.step = { turn, isOn: !isOn, toward: next };
    this.now = next;
  }

  noteSquad(board: object): void {
    const squad = board as Blackboard;
    if (squad === this.#crowd.globals || this.#known.has(squad)) return;
    const first = new SquadCopy();
    this.#game.addFromBoard(squad);
    first.take(squad, this.#copier);
    first.checkpoint = this.#checkpoint;
    this.#known.set(squad, { coveredBy: 0, first });
    this.#squads.add(new WeakRef(squad));
  }

  beginCheckpoint(): void {
    this.#checkpoint++;
  }

  isCovered(squad: Blackboard): boolean {
    return this.#known.get(squad)?.coveredBy === this.#checkpoint;
  }

  /** For a squad that this checkpoint copies with its members. */
  cover(squad: Blackboard): void {
    this.noteSquad(squad);
    this.#known.get(squad)!.coveredBy = this.#checkpoint;
  }

  copyEmptySquads(copies: SquadCopies): void {
    copies.checkpoint = this.#checkpoint;
    this.#forEachSquad((squad) => {
      if (this.isCovered(squad)) return;
      if (!copies.bySquad.has(squad)) copies.bySquad.set(squad, new SquadCopy());
      const copy = copies.bySquad.get(squad)!;
      copy.checkpoint = this.#checkpoint;
      this.#game.addFromBoard(squad);
      const refused = copy.take(squad, this.#copier);
      if (refused !== undefined) refuse(`The squad variable ${quote(refused)}`, this.#copier);
    });
  }

  /** It comes first in a rewind, so that the checkpoint's own copy of any object has the last word. */
  returnTo(moment: Moment, copies: SquadCopies): void {
    const way: Moment[] = [];
    for (let at = moment; at.step; at = at.step.toward) way.push(at);
    for (const at of way.reverse()) {
      const { turn, isOn, toward } = at.step!;
      turn(isOn);
      toward.step = { turn, isOn: !isOn, toward: at };
      at.step = null;
    }
    this.now = moment;

    this.#forEachSquad((squad) => {
      const [{ first }, copy] = [this.#known.get(squad)!, copies.bySquad.get(squad)];
      if (copy?.checkpoint === copies.checkpoint) copy.putBack(squad);
      else if (first.checkpoint >= copies.checkpoint) first.putBack(squad);
    });
  }

  #forEachSquad(work: (squad: Blackboard) => void): void {
    for (const reference of this.#squads) {
      const squad = reference.deref();
      if (squad) work(squad);
      else this.#squads.delete(reference);
    }
  }
}
