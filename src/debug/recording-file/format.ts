// The recording file, which docs/recording-files.md describes. Files of versions 1 to 3 must open for ever,
// so a field may be added here only if it is optional, and none may change its meaning.
import * as v from 'valibot';
import { FARTHEST, type ShapePoint } from '../recording/gizmos/drawing';

export const FORMAT = 'ticktree.recording';
/** Version 2 adds several types of entry, and the trees inside dynamic subtrees. Version 3 adds drawings and caught errors. */
export const VERSION = 3;

const text = v.string();
const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
/** JSON has no way to write these three. */
const number = v.union([v.number(), v.pipe(v.picklist(['Infinity', '-Infinity', 'NaN']), v.transform(Number))]);
const result = v.picklist(['success', 'failure']);
const state = v.picklist(['idle', 'running', 'paused', 'finished', 'error', 'destroyed']);
const waiting = v.array(v.strictTuple([text, v.picklist(['budget', 'slowAbort'])]));
/** Not an object, whose keys would lose their order and could be `__proto__`. */
const texts = v.array(v.strictTuple([text, text]));
const numbers = v.array(v.strictTuple([text, number]));
const ranking = v.object({
  columns: v.array(text),
  rows: v.array(
    v.object({ candidate: v.optional(text), score: number, parts: v.array(number), isChosen: v.optional(v.boolean()) }),
  ),
});
const holders = v.optional(v.array(v.strictTuple([whole, text])));
const forced = v.array(v.strictTuple([text, result]));

const coordinate = v.pipe(v.number(), v.minValue(-FARTHEST), v.maxValue(FARTHEST));
const point = v.pipe(
  v.array(coordinate),
  v.minLength(2),
  v.maxLength(3),
  v.transform((coordinates) => coordinates as unknown as ShapePoint),
);
const size = v.pipe(number, v.minValue(0));
const color = v.optional(text);
const shape = v.variant('kind', [
  v.object({ kind: v.literal('line'), at: point, to: point, color }),
  v.object({ kind: v.literal('circle'), at: point, radius: size, color }),
  v.object({ kind: v.literal('cone'), at: point, direction: point, radius: size, angle: size, color }),
  v.object({ kind: v.literal('text'), at: point, text, color }),
  v.object({ kind: v.literal('candidate'), at: point, text, isChosen: v.optional(v.boolean()), color }),
  v.object({ kind: v.literal('agent'), at: point, direction: v.optional(point), color }),
]);
const drawing = { shapes: v.array(shape), problem: v.optional(text) };

const transition = v.object({
  from: v.optional(v.array(whole)),
  to: whole,
  on: v.optional(text),
  where: v.optional(text),
  when: v.optional(text),
  after: v.optional(text),
  result: v.optional(result),
});

export const taskSchema = v.object({
  id: text,
  name: text,
  type: text,
  kind: v.picklist(['action', 'conditional', 'composite', 'decorator', 'guard', 'subtree']),
  builtIn: v.boolean(),
  parent: v.pipe(v.number(), v.safeInteger()),
  enabled: v.boolean(),
  abort: v.picklist(['none', 'self', 'lowerPriority', 'both']),
  isNegated: v.optional(v.boolean()),
  isParallel: v.boolean(),
  params: texts,
  transitions: v.optional(v.array(transition)),
  comment: v.optional(text),
  description: v.optional(text),
  icon: v.optional(text),
  helpUrl: v.optional(text),
});

function entry<const Type extends string, Fields extends v.ObjectEntries>(
  type: Type,
  fields: Fields,
): v.ObjectSchema<
  { type: v.LiteralSchema<Type, undefined>; tick: typeof whole; time: typeof number } & Fields,
  undefined
> {
  return v.object({ type: v.literal(type), tick: whole, time: number, ...fields });
}

const variableEntry = entry('variable', { name: text, value: text, isTracked: v.optional(v.boolean()) });

export const entrySchema = v.variant('type', [
  entry('start', { task: text }),
  entry('end', { task: text, status: result, opensAt: v.optional(number) }),
  entry('abort', { task: text, by: v.optional(text) }),
  variableEntry,
  entry('watches', { tasks: v.array(text) }),
  entry('waiting', { tasks: waiting }),
  entry('fire', { task: text, status: result }),
  entry('event', { name: text, args: v.array(text) }),
  entry('sync', {
    view: whole,
    tasks: v.array(v.strictTuple([text, v.picklist(['running', 'success', 'failure'])])),
    rewound: v.optional(v.boolean()),
    grafted: v.optional(v.boolean()),
  }),
  entry('state', { state }),
  entry('clock', { lag: number }),
  entry('error', { task: v.optional(text), message: text, caughtBy: v.optional(text) }),
  entry('detach', {}),
  entry('reason', { task: text, text: v.optional(text), parts: v.optional(v.strictTuple([text, text])), holders }),
  entry('scores', { tasks: numbers }),
  entry('ranking', { task: text, ranking }),
  entry('forced', { tasks: forced }),
  entry('drawing', { task: text, ...drawing }),
]);

export const factsSchema = v.object({
  id: text,
  outcome: v.picklist(['running', 'success', 'failure', 'aborted']),
  order: whole,
  startedAt: v.optional(number),
  endedAt: v.optional(number),
  endedInTick: v.optional(whole),
  abortedBy: v.optional(text),
  answer: v.optional(result),
  abortReason: v.optional(text),
  abortParts: v.optional(v.array(text)),
  reason: v.optional(text),
  holders,
  opensAt: v.optional(number),
  runs: whole,
  successes: whole,
  failures: whole,
  aborts: whole,
  seconds: number,
});

export const baseSchema = v.object({
  view: whole,
  state,
  isFollowed: v.boolean(),
  time: number,
  lag: number,
  syncedAt: number,
  syncCause: v.optional(v.picklist(['begin', 'resume', 'swap', 'rewind'])),
  isReplaced: v.optional(v.literal(true)),
  starts: whole,
  watches: v.array(text),
  waiting,
  firing: v.optional(v.strictTuple([text, result])),
  error: v.optional(text),
  variables: texts,
  readAt: v.optional(numbers),
  scores: v.optional(numbers),
  rankings: v.optional(v.array(v.strictTuple([text, ranking]))),
  parts: v.optional(v.array(v.strictTuple([text, texts]))),
  forced: v.optional(forced),
  drawings: v.optional(v.array(v.strictTuple([text, v.object(drawing)]))),
  tasks: v.array(factsSchema),
});

export const fileSchema = v.object({
  firstTick: whole,
  clocks: v.pipe(v.array(number), v.nonEmpty()),
  views: v.array(v.object({ name: text, tasks: v.pipe(v.array(taskSchema), v.nonEmpty()) })),
  boards: v.array(v.object({ variables: texts, readAt: v.optional(numbers), entries: v.array(variableEntry) })),
  trees: v.array(
    v.object({
      serial: whole,
      label: text,
      selected: v.optional(v.boolean()),
      boards: v.array(whole),
      costs: numbers,
      base: v.optional(baseSchema),
      entries: v.array(entrySchema),
    }),
  ),
});

export type RecordingFile = v.InferOutput<typeof fileSchema>;
export type FileView = RecordingFile['views'][number];
export type FileTree = RecordingFile['trees'][number];
export type FileBase = v.InferOutput<typeof baseSchema>;
export type FileEntry = v.InferOutput<typeof entrySchema>;
