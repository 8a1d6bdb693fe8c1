import { indexIn } from '../../runtime/common/index-in';
import type { RecordedEntry } from '../recording/entries';
import type { History } from '../recording/history';
import type { Moment } from '../recording/moment';
import { requireRecording, type Recording } from '../recording/recording';
import type { TreeView } from '../view/tree-view';
import { baseSchema, entrySchema, factsSchema, FORMAT, taskSchema, VERSION } from './format';
import type { FileBase, FileEntry, FileTree, FileView } from './format';

const ENTRY_SCHEMAS = new Map(entrySchema.options.map((schema) => [schema.entries.type.literal, schema]));
/** The lists that can be long. Each of their objects gets a line, so that a file can be searched and compared. */
const LISTS = new Set(['views', 'tasks', 'boards', 'trees', 'entries']);

/** The text of a recording file, which `loadRecording` and `ticktree view` open. A recorder may go on recording. */
export function saveRecording(recording: Recording): string {
  requireRecording('saveRecording', recording);
  const views = new Views();
  const boards = new Map<History, number>();
  const entriesOf = ({ entries }: History): FileEntry[] => entries.toArray().map((entry) => entryOf(entry, views));
  const trees = recording.trees.map(({ serial, label, shared, costs, history }): FileTree => ({
    serial,
    label,
    selected: history === recording.selected?.history || undefined,
    boards: shared.map((board) => indexIn(boards, board)),
    costs: Array.from(costs),
    base: history.base.view.tasks.length > 0 ? baseOf(history.base, views) : undefined,
    entries: entriesOf(history),
  }));
  const file = {
    format: FORMAT,
    version: VERSION,
    firstTick: recording.firstTick,
    clocks: recording.clocks.toArray(),
    views: views.list,
    boards: Array.from(boards.keys()).map((board) => ({
      variables: Array.from(board.base.variables),
      readAt: unlessEmpty(Array.from(board.base.readAt)),
      entries: entriesOf(board),
    })),
    trees,
  };
  return `${print(file)}\n`;
}

function unlessEmpty<T>(list: readonly T[]): readonly T[] | undefined {
  return list.length > 0 ? list : undefined;
}

/** Equal views are stored once, also when each agent has built a definition of its own. */
class Views {
  readonly list: FileView[] = [];
  private readonly byObject = new Map<TreeView, number>();
  private readonly byText = new Map<string, number>();

  indexOf(view: TreeView): number {
    if (!this.byObject.has(view)) {
      const written = { name: view.name, tasks: view.tasks.map((task) => fieldsOf(taskSchema, task)) } as FileView;
      const index = indexIn(this.byText, JSON.stringify(written));
      this.list[index] = written;
      this.byObject.set(view, index);
    }
    return this.byObject.get(view)!;
  }
}

function entryOf(entry: RecordedEntry, views: Views): FileEntry {
  const written = entry.type === 'sync' ? { ...entry, view: views.indexOf(entry.view) } : entry;
  return fieldsOf(ENTRY_SCHEMAS.get(entry.type)!, written) as FileEntry;
}

function baseOf(moment: Moment, views: Views): FileBase {
  return fieldsOf(baseSchema, {
    ...moment,
    view: views.indexOf(moment.view),
    variables: Array.from(moment.variables),
    readAt: unlessEmpty(Array.from(moment.readAt)),
    scores: unlessEmpty(Array.from(moment.scores)),
    rankings: unlessEmpty(Array.from(moment.rankings)),
    parts: unlessEmpty(Array.from(moment.parts, ([id, sentences]) => [id, Array.from(sentences)])),
    forced: unlessEmpty(moment.forced),
    drawings: unlessEmpty(Array.from(moment.drawings, ([id, { shapes, problem }]) => [id, { shapes, problem }])),
    tasks: Array.from(moment.tasks).map(([id, facts]) => fieldsOf(factsSchema, { id, ...facts })),
  }) as FileBase;
}

/** The format's own fields, in its order, so that the text does not depend on how the object was made. */
function fieldsOf(schema: { entries: object }, source: object): object {
  const fields: Record<string, unknown> = {};
  for (const key in schema.entries) fields[key] = (source as Record<string, unknown>)[key];
  return fields;
}

function print(object: object): string {
  const members = Object.entries(object)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => {
      if (key === 'base') return `"base":${print(value)}`;
      const isList = LISTS.has(key) && value[0]?.constructor === Object;
      if (!isList) return `"${key}":${inline(value)}`;
      return `"${key}":[\n${value.map(key === 'entries' || key === 'tasks' ? inline : print).join(',\n')}\n]`;
    });
  return `{${members.join(',')}}`;
}

function inline(value: unknown): string {
  const text = JSON.stringify(value);
  // A replacer makes `stringify` several times slower, and only a non-finite number needs one.
  if (!text.includes('null')) return text;
  return JSON.stringify(value, (_, part) => (typeof part === 'number' && !Number.isFinite(part) ? String(part) : part));
}
