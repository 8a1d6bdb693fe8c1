import type { TaskStatus, TreeState } from '../../runtime/common/status';
import { withoutGrafts } from '../view/grafts';
import { haveSameTasks } from '../view/same-tasks';
import { showsObject } from '../view/shown-value';
import type { TreeView } from '../view/tree-view';
import type { Holder, RecordedEntry } from './entries';
import { isBlank, type Drawing } from './gizmos/drawing';
import type { Ranking } from './ranking-tap';

/** A task's latest run, and its totals. */
export interface TaskFacts {
  readonly outcome: 'running' | 'success' | 'failure' | 'aborted';
  /** Orders the starts of a tree's tasks. A child ran in its parent's latest run if its number is the higher. */
  readonly order: number;
  /** Left out for what happened before the recorder looked. */
  readonly startedAt?: number;
  readonly endedAt?: number;
  readonly endedInTick?: number;
  readonly abortedBy?: string;
  /** The answer of the watch that aborted it, if one did. */
  readonly answer?: 'success' | 'failure';
  /** The reason that the task which aborted it had given. */
  readonly abortReason?: string;
  /** How the expressions of the task which aborted it had come out. */
  readonly abortParts?: readonly string[];
  /** The reason that it gave with its latest answer. */
  readonly reason?: string;
  /** For a claim, the trees that its reason is about. */
  readonly holders?: readonly Holder[];
  readonly opensAt?: number;
  readonly runs: number;
  readonly successes: number;
  readonly failures: number;
  readonly aborts: number;
  /** Of the runs that have ended. */
  readonly seconds: number;
}

const NO_TOTALS = { runs: 0, successes: 0, failures: 0, aborts: 0, seconds: 0 };
const NO_VIEW: TreeView = { name: '', tasks: [] };

/** All that is known of a tree at one point of a recording: its entries up to there, folded. */
export class Moment {
  view = NO_VIEW;
  state: TreeState = 'idle';
  isFollowed = false;
  time = 0;
  lag = 0;
  syncedAt = 0;
  /** Why the recorder looked at the tree afresh at `syncedAt`. A file of the first release does not always say. */
  syncCause: 'begin' | 'resume' | 'swap' | 'rewind' | undefined = undefined;
  /** Whether that was because a new tree had taken the place of a destroyed one. */
  isReplaced: true | undefined = undefined;
  starts = 0;
  /** By id. A task that has not run is not here. */
  tasks = new Map<string, TaskFacts>();
  watches: readonly string[] = [];
  waiting: readonly (readonly [task: string, why: 'budget' | 'slowAbort'])[] = [];
  /** The watch that is aborting tasks. */
  firing: readonly [task: string, answer: 'success' | 'failure'] | undefined = undefined;
  variables = new Map<string, string>();
  /** For each variable that holds an object whose changes are not recorded, the time at which it was read. */
  readAt = new Map<string, number>();
  /** By id, the latest priority or utility that a task's parent read. */
  scores = new Map<string, number>();
  /** By id, how a `pickBest` or a `utility` scored the last time. */
  rankings = new Map<string, Ranking>();
  /** By id, and then by the expression as a view shows it, a sentence about its latest value. */
  parts = new Map<string, ReadonlyMap<string, string>>();
  /** By id, what each task draws. A task that draws nothing is not here. */
  drawings = new Map<string, Drawing>();
  /** Whether anything has been drawn so far. */
  hasDrawn = false;
  forced: readonly (readonly [task: string, result: 'success' | 'failure'])[] = [];
  error: string | undefined = undefined;

  copy(): Moment {
    return Object.assign(new Moment(), this, {
      tasks: new Map(this.tasks),
      variables: new Map(this.variables),
      readAt: new Map(this.readAt),
      scores: new Map(this.scores),
      rankings: new Map(this.rankings),
      parts: new Map(this.parts),
      drawings: new Map(this.drawings),
    });
  }

  statusOf(id: string): TaskStatus {
    const outcome = this.tasks.get(id)?.outcome ?? 'aborted';
    return outcome === 'aborted' ? 'inactive' : outcome;
  }

  apply(entry: RecordedEntry): void {
    this.time = entry.time;
    if (entry.type === 'start') this.start(entry.task);
    else if (entry.type === 'end' || entry.type === 'abort') this.end(entry);
    else if (entry.type === 'variable') this.setVariable(entry);
    else if (entry.type === 'reason') this.setReason(entry);
    else if (entry.type === 'scores') for (const [id, score] of entry.tasks) this.scores.set(id, score);
    else if (entry.type === 'ranking') this.rankings.set(entry.task, entry.ranking);
    else if (entry.type === 'drawing') this.setDrawing(entry);
    else if (entry.type === 'forced') this.forced = entry.tasks;
    else if (entry.type === 'fire') this.firing = [entry.task, entry.status];
    else if (entry.type === 'watches') this.watches = entry.tasks;
    else if (entry.type === 'waiting') this.waiting = entry.tasks;
    else if (entry.type === 'clock') this.lag = entry.lag;
    else if (entry.type === 'error') this.error ??= entry.caughtBy === undefined ? entry.message : undefined;
    else if (entry.type === 'detach') this.isFollowed = false;
    else if (entry.type === 'sync' && entry.grafted) this.graft(entry.view);
    else if (entry.type === 'sync') this.sync(entry);
    else if (entry.type === 'state') {
      this.state = entry.state;
      if (entry.state === 'running') this.error = undefined;
    }
  }

  private setVariable({ name, value, isTracked, time }: RecordedEntry & { type: 'variable' }): void {
    this.variables.set(name, value);
    if (!isTracked && showsObject(value)) this.readAt.set(name, time);
    else this.readAt.delete(name);
  }

  private setDrawing(entry: RecordedEntry & { type: 'drawing' }): void {
    this.hasDrawn = true;
    if (isBlank(entry)) this.drawings.delete(entry.task);
    else this.drawings.set(entry.task, entry);
  }

  private setReason({ task: id, text: reason, parts, holders }: RecordedEntry & { type: 'reason' }): void {
    const facts = this.tasks.get(id);
    if (facts) this.tasks.set(id, { ...facts, reason, holders: parts ? facts.holders : holders });
    if (parts) this.parts.set(id, new Map(this.parts.get(id)).set(...parts));
  }

  /** Forgets the tasks of a tree that has left a dynamic subtree. */
  private graft(view: TreeView): void {
    const ids = new Set(view.tasks.map(({ id }) => id));
    for (const known of [this.tasks, this.scores, this.rankings, this.parts])
      known.forEach((_, id) => ids.has(id) || known.delete(id));
    this.view = view;
  }

  private start(id: string): void {
    const { runs, successes, failures, aborts, seconds } = this.tasks.get(id) ?? NO_TOTALS;
    const order = ++this.starts;
    this.firing = undefined;
    this.tasks.set(id, {
      outcome: 'running',
      order,
      startedAt: this.time,
      runs: runs + 1,
      successes,
      failures,
      aborts,
      seconds,
    });
  }

  private end(entry: RecordedEntry & { type: 'end' | 'abort' }): void {
    const facts = this.tasks.get(entry.task) ?? { ...NO_TOTALS, order: ++this.starts };
    const startedAt = 'startedAt' in facts ? facts.startedAt : undefined;
    const outcome = entry.type === 'end' ? entry.status : 'aborted';
    const abortedBy = entry.type === 'abort' ? entry.by : undefined;
    const abortParts =
      abortedBy !== undefined && this.firing?.[0] === abortedBy ? this.parts.get(abortedBy) : undefined;
    this.tasks.set(entry.task, {
      outcome,
      order: facts.order,
      startedAt,
      endedAt: entry.time,
      endedInTick: entry.tick,
      abortedBy,
      answer: abortedBy !== undefined && this.firing?.[0] === abortedBy ? this.firing[1] : undefined,
      abortReason: abortedBy === undefined ? undefined : this.tasks.get(abortedBy)?.reason,
      abortParts: abortParts && Array.from(abortParts.values()),
      reason: entry.type === 'end' && 'reason' in facts ? facts.reason : undefined,
      holders: entry.type === 'end' && 'holders' in facts ? facts.holders : undefined,
      opensAt: entry.type === 'end' ? entry.opensAt : undefined,
      runs: facts.runs,
      successes: facts.successes + Number(outcome === 'success'),
      failures: facts.failures + Number(outcome === 'failure'),
      aborts: facts.aborts + Number(outcome === 'aborted'),
      seconds: facts.seconds + entry.time - (startedAt ?? this.syncedAt),
    });
  }

  private sync({ view, tasks, time, rewound }: RecordedEntry & { type: 'sync' }): void {
    this.isReplaced = (this.state === 'destroyed' && !rewound) || undefined;
    if (this.isReplaced) Object.assign(this, new Moment(), { time, isReplaced: true, hasDrawn: this.hasDrawn });
    // What had happened by the time to which a tree is rewound is still true.
    const past = new Map(rewound && haveSameTasks(withoutGrafts(view), withoutGrafts(this.view)) ? this.tasks : []);
    // Another tree may have been inside a dynamic subtree then.
    if (view !== this.view) {
      const own = new Set(withoutGrafts(view).tasks.map(({ id }) => id));
      past.forEach((_, id) => own.has(id) || past.delete(id));
    }
    past.forEach(({ startedAt = -Infinity, endedAt = startedAt }, id) => endedAt > time && past.delete(id));
    if (rewound) this.syncCause = 'rewind';
    else this.syncCause = this.isFollowed ? 'swap' : this.view === NO_VIEW ? 'begin' : 'resume';
    this.scores = new Map();
    this.rankings = new Map();
    this.parts = new Map();
    this.view = view;
    this.isFollowed = true;
    this.syncedAt = time;
    this.tasks = new Map();
    past.forEach((facts, id) => facts.outcome === 'aborted' && this.tasks.set(id, { ...facts, ...NO_TOTALS }));
    for (const [id, outcome] of tasks) {
      const known = past.get(id)?.outcome === outcome ? past.get(id) : undefined;
      this.tasks.set(id, { ...known, ...NO_TOTALS, outcome, order: ++this.starts });
    }
    this.watches = this.waiting = [];
    this.firing = this.error = undefined;
  }
}
