import { requireKnownOptions } from '../../runtime/common/options';
import { quote } from '../../runtime/common/text';
import { History } from '../recording/history';
import { Moment } from '../recording/moment';
import { RecordedTree } from '../recording/recorded-tree';
import { Recording } from '../recording/recording';
import { clip } from '../view/shown-value';
import type { TreeView } from '../view/tree-view';
import { checkShape, DAMAGED } from './check-shape';
import type { FileBase, FileEntry, FileTree, FileView, RecordingFile } from './format';
import { RecordingSource, type Path } from './recording-source';

/** The options of `loadRecording`. */
export interface LoadRecordingOptions {
  /** What errors call the file. */
  file?: string;
}

/** Reads what `saveRecording` wrote: its text, its bytes or its parsed JSON. Throws a `LoadError`. */
export function loadRecording(
  input: string | Uint8Array | ArrayBuffer | object,
  options: LoadRecordingOptions = {},
): Recording {
  requireKnownOptions('loadRecording', options, ['file']);
  const source = new RecordingSource(input, options.file);
  return new Reader(source, checkShape(source)).recording;
}

/** Builds the recording, and checks that the parts of the file agree with one another. */
class Reader {
  readonly recording = new Recording();
  private readonly ids = new Map<TreeView, Set<string>>();
  private readonly views: TreeView[];
  private readonly boards: History[];

  constructor(
    private readonly source: RecordingSource,
    { firstTick, clocks, views, boards, trees }: RecordingFile,
  ) {
    const { recording } = this;
    recording.first = firstTick;
    for (const clock of clocks) recording.clocks.push(clock);
    this.views = views.map((view, index) => this.view(view, ['views', index]));
    this.boards = boards.map(({ variables, readAt, entries }, index) =>
      this.history(Object.assign(new Moment(), { variables: new Map(variables), readAt: new Map(readAt) }), entries, [
        'boards',
        index,
      ]),
    );
    // Serials may repeat: `restoreAll` gives its trees those of the trees that were saved.
    trees.forEach((tree, index) => recording.recorded.add(this.tree(tree, ['trees', index])));
  }

  private view({ name, tasks: written }: FileView, path: Path): TreeView {
    const tasks = written.map((task) => ({ ...task, children: [] as number[] }));
    const ids = new Set<string>();
    const open: number[] = [];
    tasks.forEach(({ id, parent }, index) => {
      if (ids.has(id)) this.fail([...path, 'tasks', index, 'id'], `Another task has the id ${quote(clip(id))}.`);
      ids.add(id);
      while (open.length > 0 && open.at(-1) !== parent) open.pop();
      const isParent = open.length > 0 && tasks[parent].kind !== 'action' && tasks[parent].kind !== 'conditional';
      if (index === 0 ? parent !== -1 : !isParent) {
        this.fail([...path, 'tasks', index, 'parent'], `The task ${parent} cannot be the parent of the task ${index}.`);
      }
      tasks[parent]?.children.push(index);
      open.push(index);
    });
    const view = { name, tasks };
    this.ids.set(view, ids);
    return view;
  }

  private tree({ serial, label, selected, boards, costs, base, entries }: FileTree, path: Path): RecordedTree {
    const shared = boards.map(
      (board, index) => this.boards[board] ?? this.fail([...path, 'boards', index], `There is no board ${board}.`),
    );
    if (!base && entries[0]?.type !== 'sync') this.fail(path, 'A tree needs a "base", or a "sync" as its first entry.');
    const history = this.history(base ? this.base(base, [...path, 'base']) : new Moment(), entries, path);
    const tree = new RecordedTree(serial, label, shared, history);
    for (const [id, cost] of costs) tree.costs.set(id, cost);
    if (selected) this.recording.selected = tree;
    return tree;
  }

  private base(base: FileBase, path: Path): Moment {
    const view = this.viewAt(base.view, path);
    base.tasks.forEach(({ id }, index) => this.requireTask(view, id, path, 'tasks', index));
    const tasks = new Map(base.tasks.map(({ id, ...facts }) => [id, facts]));
    return Object.assign(new Moment(), base, {
      view,
      tasks,
      variables: new Map(base.variables),
      readAt: new Map(base.readAt),
      scores: new Map(base.scores),
      rankings: new Map(base.rankings),
      parts: new Map(base.parts?.map(([id, sentences]) => [id, new Map(sentences)])),
      forced: base.forced ?? [],
      drawings: new Map(base.drawings),
      hasDrawn: base.drawings !== undefined,
    });
  }

  private history(base: Moment, entries: readonly FileEntry[], path: Path): History {
    const history = new History(base);
    // What happens after the end of a tick belongs to the next.
    const latest = this.recording.lastTick + 1;
    entries.forEach((entry, index) => {
      const earliest = entries[index - 1]?.tick ?? 0;
      if (entry.tick < earliest || entry.tick > latest) {
        this.fail(
          [...path, 'entries', index, 'tick'],
          `Expected a tick from ${earliest} to ${latest}, not ${entry.tick}.`,
        );
      }
      if (entry.type === 'sync') {
        const view = this.viewAt(entry.view, [...path, 'entries', index]);
        for (const [id] of entry.tasks) this.requireTask(view, id, path, 'entries', index);
        return history.add({ ...entry, view });
      }
      if (entry.type === 'start' || entry.type === 'end' || entry.type === 'abort' || entry.type === 'fire') {
        this.requireTask(history.now.view, entry.task, path, 'entries', index);
      }
      history.add(entry);
    });
    return history;
  }

  private viewAt(index: number, path: Path): TreeView {
    return this.views[index] ?? this.fail([...path, 'view'], `There is no view ${index}.`);
  }

  private requireTask(view: TreeView, id: string, path: Path, list: string, index: number): void {
    if (this.ids.get(view)!.has(id)) return;
    this.fail([...path, list, index], `The tree ${quote(clip(view.name))} has no task ${quote(clip(id))}.`);
  }

  private fail(path: Path, message: string): never {
    return this.source.fail(path, `${message} ${DAMAGED}`);
  }
}
