import { loadRecording } from '../../../debug/recording-file/load-recording';
import type { RecordedEntry } from '../../../debug/recording/entries';
import { PastDrawings } from '../../../debug/recording/gizmos/past-drawings';
import { History } from '../../../debug/recording/history';
import { Moment } from '../../../debug/recording/moment';
import { DEFAULT_MAX_ENTRIES } from '../../../debug/recording/record-options';
import { RecordedTree } from '../../../debug/recording/recorded-tree';
import { Recording } from '../../../debug/recording/recording';
import type { HistoryChanges, RecordingChanges } from '../../../debug/remote/protocol';
import type { TreeView } from '../../../debug/view/tree-view';

/** The page's copy of the game's recording. It forgets what the game forgets. `apply` throws if changes do not fit. */
export class RecordingMirror {
  readonly recording = new Recording();
  recorded: RecordedTree | undefined = undefined;
  view: TreeView | undefined = undefined;
  private histories = new Map<number, History>();
  private trees = new Map<History, RecordedTree>();
  private readonly views: TreeView[] = [];
  private readonly pastDrawings = new PastDrawings(DEFAULT_MAX_ENTRIES);

  constructor() {
    this.recording.clocks.push(0);
  }

  apply(changes: RecordingChanges): void {
    this.views.splice(changes.firstView, Infinity, ...changes.views.map(viewFrom));
    for (const history of changes.histories) this.applyHistory(history);
    this.applyTrees(changes);
    this.applyClocks(changes);
    this.view = changes.view === undefined ? undefined : found(this.views[changes.view]);
  }

  private applyHistory({ key, forgotten, base, entries }: HistoryChanges): void {
    const history = base ? historyFrom(base, forgotten) : (this.histories.get(key) ?? new History());
    this.histories.set(key, history);
    need(forgotten <= history.forgotten + history.entries.length);
    while (history.forgotten < forgotten) history.forgetOldest();
    for (const entry of entries) {
      if (entry.type === 'drawing') this.pastDrawings.add(history.now.drawings.get(entry.task));
      const hasView = 'view' in entry && entry.view !== undefined;
      history.add((hasView ? { ...entry, view: found(this.views[entry.view!]) } : entry) as RecordedEntry);
    }
  }

  private applyTrees({ trees, selected }: RecordingChanges): void {
    const [histories, known] = [new Map<number, History>(), new Map<History, RecordedTree>()];
    const historyOf = (key: number): History => histories.set(key, found(this.histories.get(key))).get(key)!;
    for (const { serial, label, history: key, shared } of trees) {
      const history = historyOf(key);
      const tree = this.trees.get(history) ?? new RecordedTree(serial, label, [], history);
      known.set(history, Object.assign(tree, { serial, label, shared: shared.map(historyOf) }));
    }
    this.recorded = selected === undefined ? undefined : known.get(historyOf(selected));
    [this.histories, this.trees] = [histories, known];
    this.recording.recorded.clear();
    for (const tree of known.values()) this.recording.recorded.add(tree);
  }

  private applyClocks({ firstTick, lastTick, clocks }: RecordingChanges): void {
    const { recording } = this;
    const count = lastTick - firstTick + 1;
    need(count > 0 && count <= recording.clocks.length + clocks.length);
    for (const clock of clocks) recording.clocks.push(clock);
    while (recording.clocks.length > count) recording.clocks.shift();
    recording.first = firstTick;
  }
}

function viewFrom({ name, tasks: written }: RecordingChanges['views'][number]): TreeView {
  const tasks = written.map((task) => ({ ...task, children: [] as number[] }));
  tasks.forEach(({ parent }, index) => {
    need(index === 0 ? parent === -1 : parent >= 0 && parent < index);
    tasks[parent]?.children.push(index);
  });
  return { name, tasks };
}

function historyFrom(base: NonNullable<HistoryChanges['base']>, forgotten: number): History {
  const history =
    typeof base !== 'string'
      ? new History(Object.assign(new Moment(), { variables: new Map(base.variables), readAt: new Map(base.readAt) }))
      : found(loadRecording(base).trees[0]).history;
  return Object.assign(history, { forgotten });
}

function found<T>(value: T | undefined): T {
  need(value !== undefined);
  return value!;
}

function need(isTrue: boolean): void {
  if (!isTrue) throw new RangeError('A message does not fit those before it.');
}
