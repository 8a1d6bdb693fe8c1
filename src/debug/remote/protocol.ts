// What a game and an inspector's page say to each other. Each message is one JSON text that begins with `PREFIX`.
// The page asks and the game answers, so a page that is slow or gone is sent nothing that could pile up.
import * as v from 'valibot';
import { entrySchema, fileSchema } from '../recording-file/format';

/** Raise it with any change that an older end would misread. Ends of different versions refuse each other. */
const PROTOCOL = 2;
const PREFIX = '{"ticktree":';
/** In characters. */
export const LONGEST_REQUEST = 1 << 18;
export const LONGEST_ANSWER = 1 << 26;

const text = v.string();
const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
/** Which page a message is from or for, since several may share a channel. */
const page = v.pipe(text, v.maxLength(64));
export const resultSchema = v.picklist(['success', 'failure']);
export const triggerSchema = v.picklist(['start', 'abort']);

export const requestSchema = v.variant('type', [
  /** Begins a session. `serial` is that of the tree to select, if it exists. */
  v.object({ type: v.literal('hello'), page, id: whole, serial: v.optional(whole) }),
  /** `name` and `args` are those of one of `COMMANDS`. */
  v.object({ type: v.literal('command'), page, id: whole, name: text, args: v.unknown() }),
  v.object({ type: v.literal('pong'), page }),
  v.object({ type: v.literal('bye'), page }),
]);

const agentSchema = v.object({
  key: whole,
  serial: whole,
  label: text,
  tree: text,
  state: v.picklist(['idle', 'running', 'paused', 'finished', 'error', 'destroyed']),
  /** A place in the status's `sources`. Left out if its definition comes from no file. */
  source: v.optional(whole),
});

const variableSchema = v.object({
  name: text,
  text,
  scope: v.optional(v.picklist(['squad', 'global'])),
  /** The value as it would be typed. Left out if it cannot be. */
  typed: v.optional(text),
});

const writtenTreeSchema = v.object({
  name: text,
  /** Another definition has another, even if it has the same tasks. */
  version: whole,
  /** As in `definition.tasks`. Options are written as in a file. `tree` is the name of a subtree task's tree. */
  tasks: v.array(
    v.object({
      id: text,
      parent: v.number(),
      type: text,
      tree: v.optional(text),
      options: v.array(v.tuple([text, v.unknown()])),
    }),
  ),
});

/** The small facts about a session. Each is sent whole, when it has changed. `Session.status` gives them. */
const statusSchema = v.object({
  readOnly: v.boolean(),
  isPaused: v.boolean(),
  hit: v.nullable(v.object({ task: text, trigger: triggerSchema })),
  breakpoints: v.array(v.object({ tree: text, task: text, trigger: triggerSchema })),
  /** The tasks whose breakpoints apply to every agent. */
  inAnyAgent: v.array(v.object({ tree: text, task: text })),
  /** What is forced in the selected agent, and in how many others this page is forcing something. */
  forced: v.array(v.object({ task: text, result: resultSchema })),
  othersForced: whole,
  /** Totals over the trees that have the selected one's definition. Costs are in milliseconds. */
  profile: v.nullable(
    v.object({
      ticks: whole,
      trees: whole,
      rows: v.array(v.object({ id: text, runs: whole, calls: whole, cost: v.number() })),
    }),
  ),
  selected: v.nullable(agentSchema),
  variables: v.array(variableSchema),
  /** These three are only for a page that has sent `tellOfFiles`. `written` is the selected agent's definition. */
  sources: v.array(v.object({ path: v.optional(text), parts: v.array(text) })),
  reloads: v.array(
    v.object({ path: text, parts: v.array(text), swapped: whole, error: v.optional(text), count: whole }),
  ),
  written: v.nullable(writtenTreeSchema),
});

const historySchema = v.object({
  key: whole,
  /** How many entries the game has folded into the history's base. */
  forgotten: whole,
  /** For a page that has missed some of those. A shared board's base is as in a file, and a tree's is a whole file. */
  base: v.optional(v.union([text, v.omit(fileSchema.entries.boards.item, ['entries'])])),
  entries: v.array(entrySchema),
});

const recordingSchema = v.object({
  firstTick: whole,
  lastTick: whole,
  /** Those of the ticks that the page has not heard of. */
  clocks: v.array(fileSchema.entries.clocks.item),
  /** The views that entries refer to by number. These go into the page's list from `firstView` on. */
  firstView: whole,
  views: fileSchema.entries.views,
  /** Only those that have changed. */
  histories: v.array(historySchema),
  trees: v.array(v.object({ serial: whole, label: text, history: whole, shared: v.array(whole) })),
  /** The selected tree's history, and the view of its definition. */
  selected: v.optional(whole),
  view: v.optional(whole),
});

const updateSchema = v.object({
  type: v.literal('update'),
  page,
  /** That of the request which it answers. */
  id: whole,
  /** Counts from 0 in each session. An update holds only changes, so a page that misses one must begin again. */
  sequence: whole,
  /** Why the command failed. */
  error: v.optional(text),
  agents: v.object({ changed: v.array(agentSchema), gone: v.array(whole), hasMore: v.boolean() }),
  status: v.partial(statusSchema),
  recording: recordingSchema,
});

export const answerSchema = v.variant('type', [
  updateSchema,
  v.object({ type: v.literal('ping'), page }),
  /** Without `page`, it is for every page on the channel. */
  v.object({ type: v.literal('closed'), page: v.optional(page), reason: text }),
]);

export type Request = v.InferOutput<typeof requestSchema>;
export type Answer = v.InferOutput<typeof answerSchema>;
export type Update = v.InferOutput<typeof updateSchema>;
export type AgentRow = v.InferOutput<typeof agentSchema>;
export type LiveVariable = v.InferOutput<typeof variableSchema>;
export type WrittenTree = v.InferOutput<typeof writtenTreeSchema>;
export type Status = v.InferOutput<typeof statusSchema>;
export type RecordingChanges = v.InferOutput<typeof recordingSchema>;
export type HistoryChanges = v.InferOutput<typeof historySchema>;

/** Anything else on a channel belongs to the game. */
export function isMessage(data: unknown): data is string {
  return typeof data === 'string' && data.startsWith(PREFIX);
}

export function encode(message: Request | Answer): string {
  const whole = { ticktree: PROTOCOL, ...message };
  const json = JSON.stringify(whole);
  // A replacer makes `stringify` several times slower, and only a non-finite number needs one.
  if (!json.includes('null')) return json;
  return JSON.stringify(whole, (_, part) => (typeof part === 'number' && !Number.isFinite(part) ? String(part) : part));
}

/** Throws unless the message is of this version, of this shape and no longer than `longest`. */
export function decode<Schema extends v.GenericSchema>(
  schema: Schema,
  message: string,
  longest: number,
): v.InferOutput<Schema> {
  if (message.length > longest) throw new RangeError(`A message is longer than ${longest} characters.`);
  const json = JSON.parse(message) as { ticktree: unknown };
  if (json.ticktree === PROTOCOL) return check(schema, json);
  throw new RangeError('The game and the inspector speak different versions. Use one version of ticktree for both.');
}

export function check<Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> {
  const parsed = v.safeParse(schema, value, { abortEarly: true });
  if (parsed.success) return parsed.output;
  throw new TypeError(`A message has a wrong or missing "${v.getDotPath(parsed.issues[0]) ?? 'args'}".`);
}
