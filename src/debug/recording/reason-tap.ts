import { isSame } from '../../persistence/values/kinds';
import type { Traces } from '../../runtime/engine/program/traces';
import { clip, showExpression } from '../view/shown-value';
import type { Happening, Holder } from './entries';
import type { Moment } from './moment';
import { partsSentence } from './parts-sentence';
import { RankingTap, rounded, type Ranking } from './ranking-tap';

/** The reason of a task that a debugger answered for. */
export const FORCED = 'forced from the debugger';

/**
 * Tells the reasons and the scores of one tree's tasks, when they change. A reason belongs to one answer: it is taken
 * back when the task is asked again and gives none.
 */
export class ReasonTap {
  /** The task that has given a reason since the latest step of the engine. */
  private speaker: string | undefined = undefined;
  private justStarted: string | undefined = undefined;
  /** The task that is being updated, and has yet to give its reason again. */
  private silent: string | undefined = undefined;
  /** A conditional whose watch fired starts again without being asked, so its reason is carried over that start. */
  private readonly carried = new Map<string, string>();
  private scores: [task: string, score: number][] = [];
  /** The scoring that is under way. */
  private ranker: RankingTap | undefined = undefined;

  constructor(
    private readonly now: Moment,
    private readonly tell: (happening: Happening) => void,
  ) {}

  /** Hears a trace before its own entry is told. */
  before(type: keyof Traces, id: string | undefined, detail: unknown): void {
    if (type === 'event' || type === 'forcings') return;
    if (type === 'parts') return this.noteParts(id!, detail as Traces[typeof type]);
    if (type === 'consideration') return this.rankerFor(id!).noteConsideration(detail as Traces[typeof type]);
    if (type === 'candidate') return this.rankerFor(id!).noteCandidate(detail as Traces[typeof type]);
    if (type === 'pick') return this.notePick(id!, detail);
    if (type === 'error') this.ranker = undefined;
    if (type === 'score') return this.noteScore(id!, detail as number);
    if (type === 'reason' || type === 'standIn') {
      if (this.silent === id) this.silent = undefined;
      this.speaker = id;
      return this.setReason(id!, type === 'reason' ? clip(detail as string) : FORCED);
    }
    this.flush();
    if (type === 'check' && this.speaker !== id) this.setReason(id!, undefined);
    if (type === 'update' && this.justStarted !== id) this.silent = id;
    this.justStarted = type === 'start' ? id : undefined;
    this.speaker = undefined;
    const reason = type === 'fire' ? this.now.tasks.get(id!)?.reason : undefined;
    if (reason !== undefined) this.carried.set(id!, reason);
  }

  /** Hears of a start after its entry, which has cleared the task's reason. */
  afterStart(id: string): void {
    this.setReason(id, this.carried.get(id));
    this.carried.delete(id);
  }

  endTick(): void {
    if (this.carried.size > 0) this.carried.clear();
  }

  private flush(): void {
    if (this.silent !== undefined) this.setReason(this.silent, undefined);
    this.silent = undefined;
    if (this.scores.length === 0) return;
    this.tell({ type: 'scores', tasks: this.scores });
    this.scores = [];
  }

  setReason(task: string, text?: string, holders?: readonly Holder[]): void {
    const facts = this.now.tasks.get(task);
    // A machine that takes the same transition twice gives the same reason twice, and each time is an entry.
    const isNews = facts?.reason !== text || facts?.holders !== holders || this.isTransition(task, text);
    if (facts && isNews) this.tell({ type: 'reason', task, text, ...(holders && { holders }) });
  }

  private isTransition(task: string, text: string | undefined): boolean {
    return (
      !!text?.startsWith('transition ') && this.now.view.tasks.some(({ id, transitions }) => transitions && id === task)
    );
  }

  private noteParts(task: string, detail: Traces['parts']): void {
    const parts = [showExpression(detail.text), partsSentence(detail)] as const;
    if (this.now.parts.get(task)?.get(parts[0]) === parts[1]) return;
    this.tell({ type: 'reason', task, text: this.now.tasks.get(task)?.reason, parts });
  }

  private rankerFor(task: string): RankingTap {
    if (this.ranker?.task !== task) this.ranker = new RankingTap(task);
    return this.ranker;
  }

  private notePick(task: string, chosen: unknown): void {
    const ranker = this.rankerFor(task);
    this.setRanking(task, ranker.rankCandidates(chosen));
    if (this.silent === task) this.silent = undefined;
    this.speaker = task;
    this.setReason(task, ranker.summarize(chosen));
  }

  private setRanking(task: string, ranking: Ranking): void {
    this.ranker = undefined;
    if (!isSame(ranking, this.now.rankings.get(task))) this.tell({ type: 'ranking', task, ranking });
  }

  private noteScore(task: string, exact: number): void {
    if (this.ranker) this.setRanking(this.ranker.task, this.ranker.rankUtility(exact));
    const score = rounded(exact);
    if (this.now.scores.get(task) !== score) this.scores.push([task, score]);
  }
}
