import { createHash } from 'node:crypto';
import * as v from 'valibot';
import { getOrMake } from '../../../runtime/common/cached';
import { isPlainObject } from '../../../runtime/common/plain-data';
import { messageOf } from '../../../runtime/common/text';
import { TaskRegistry } from '../../../data';
import type { KnownGlobals } from '../../../data/files/file-reading';
import { DRAFT_CHANGE } from '../../editor/files/draft-schema';
import type { Calls, FileData, VersionedPalette } from '../../editor/protocol';
import type { GameRelay } from '../game-relay';
import { Refusal } from '../guards';
import { json, type Route } from '../reply';
import { DraftStore } from './draft-store';
import { findingsOf } from './findings';
import { FolderGlobals } from './folder-globals';
import { paletteOf } from './palette';
import type { TreeStore } from './tree-store';

const path = v.string();
// Not `v.record`, which would drop keys such as "constructor".
const data = v.custom<FileData>(isPlainObject);
const unsaved = v.custom<Record<string, FileData>>(isPlainObject);
const tree = v.optional(v.string());
const NOTHING = v.object({});
const SAVE = v.object({
  path,
  data,
  base: v.nullable(v.string()),
  asNew: v.optional(v.boolean()),
  importedFrom: v.optional(path),
  tree,
});
const CHECK = v.object({ path, data, unsaved, asSubtree: v.boolean() });

/** What the editor knows of the user's module of tasks. */
export interface EditorTasks {
  readonly registry: TaskRegistry;
  readonly globals: KnownGlobals;
}

/** `tasks` is a function if they can change, as they do under Vite when their module is saved. */
export function editorRoutes(
  store: TreeStore,
  tasks: EditorTasks | (() => Promise<EditorTasks>),
  relay: GameRelay,
): Record<string, Route> {
  const { root: folder, file } = store.folder;
  const drafts = new DraftStore(folder);
  const globals = new FolderGlobals(store);
  const tasksNow = typeof tasks === 'function' ? tasks : async () => tasks;
  const palettes = new WeakMap<TaskRegistry, VersionedPalette>();
  async function paletteNow(): Promise<VersionedPalette> {
    const { registry } = await tasksNow();
    return getOrMake(palettes, registry, () => {
      const palette = paletteOf(registry);
      return { palette, paletteVersion: createHash('sha256').update(JSON.stringify(palette)).digest('base64url') };
    });
  }
  return Object.fromEntries([
    route('session', NOTHING, async () => {
      const { palette, paletteVersion } = await paletteNow();
      const changing = typeof tasks === 'function' && { paletteVersion };
      return { folder, file, palette, ...changing, game: relay.kind, trees: await store.trees() };
    }),
    route('palette', v.object({ known: v.string() }), async ({ known }) => {
      const now = await paletteNow();
      return now.paletteVersion === known ? null : now;
    }),
    route('attach', v.object({ address: v.nullable(v.string()) }), async ({ address }) => {
      relay.attach(address);
      return relay.kind;
    }),
    route('drafts', v.object({ known: v.array(v.string()) }), ({ known }) => drafts.list(known)),
    route('changeDraft', DRAFT_CHANGE, (change) => drafts.change(change)),
    route('list', NOTHING, () => store.list()),
    route('read', v.object({ path, tree }), (request) => store.read(request.path, request.tree)),
    route('stamps', v.object({ paths: v.array(path) }), ({ paths }) =>
      Promise.all(paths.map((one) => store.stamp(one))),
    ),
    route('save', SAVE, async (request) => {
      // A module of tasks that does not load must not hold up a save. Its types are then kept as they are written.
      const tasks = await tasksNow().catch(() => undefined);
      return store.save(request, tasks?.registry ?? new TaskRegistry());
    }),
    route('check', CHECK, async (request) => {
      const { registry, globals: ofModule } = await tasksNow();
      const known = await globals.with(ofModule, { ...request.unsaved, [request.path]: request.data });
      return findingsOf(request, registry, (referred) => store.treeBytes(referred), known);
    }),
  ]);
}

function route<Name extends keyof Calls, Request extends Parameters<Calls[Name]>[0]>(
  name: Name,
  schema: v.GenericSchema<Request>,
  answer: (request: Request) => Promise<ReturnType<Calls[Name]>>,
): [string, Route] {
  const post: Route['post'] = async (body) => {
    const request = v.safeParse(schema, body);
    if (!request.success) throw new Refusal(400, v.summarize(request.issues));
    try {
      return json({ result: await answer(request.output) });
    } catch (error) {
      return json({ error: messageOf(error) });
    }
  };
  return [`api/${name}`, { post }];
}
