import { expect, it } from 'vitest';
import { BehaviorManager, Blackboard, TreeBuilder, variable } from 'ticktree';
import { LoadError, saveTree } from 'ticktree/data';
import { explain, loadRecording, record, saveRecording, taskStats, toStatusText } from 'ticktree/debug';
import { randomTree } from '../properties/random-tree';
import { World } from '../properties/world';
import { SEEDS, Witness } from '../support/witness';

function answers(recording) {
  const ticks = Array.from({ length: recording.lastTick - recording.firstTick + 1 }, (_, n) => recording.firstTick + n);
  return recording.trees.map((tree) => ({
    heading: [tree.serial, tree.label, tree.name, tree.entries.length],
    stats: taskStats(recording, tree),
    ticks: [...ticks, undefined].map((tick) => {
      const moment = recording.momentOf(tree, tick);
      return {
        // All of it, so that a field which the recorder gains cannot be left out of the file.
        moment: { ...moment, view: undefined, tasks: [...moment.tasks], variables: [...moment.variables] },
        text: toStatusText(recording, tree, { tick }),
        reasons: moment.view.tasks.map(({ id }) => explain(recording, tree, id, { tick })),
      };
    }),
  }));
}

function expectRoundTrip(recorder, message?) {
  const text = saveRecording(recorder);
  const loaded = loadRecording(text);
  expect(answers(loaded), message).toEqual(answers(recorder));
  expect(
    loaded.trees.map((tree) => tree.entries),
    message,
  ).toEqual(recorder.trees.map((tree) => tree.entries));
  expect(saveRecording(loaded), message).toBe(text);
  return loaded;
}

it('a loaded recording of a meddling crowd answers as the recorder does, at every tick', async () => {
  for (const seed of SEEDS.slice(0, SEEDS.length / 3)) {
    const world = new World(seed);
    let now = 0;
    const limits = [{}, { maxEntries: 30 + seed }, { maxTicks: 4 }][seed % 3];
    world.attempt(() => world.spawn(0));
    await world.play(seed % 2);
    const recorder = record(world.manager, { ...limits, clock: () => (now += 0.1) });
    world.attempt(() => world.spawn(1));
    for (let frame = 0; frame < 8; frame++) {
      if (seed % 4 === 0 && frame === 4) recorder.detach();
      if (frame === 6) recorder.attach();
      await world.play(1);
    }
    expectRoundTrip(recorder, `seed ${seed}`);
  }
}, 120_000);

it('so does one with swaps, also when it is saved in the middle of a tick', () => {
  for (const seed of SEEDS.slice(0, SEEDS.length / 3)) {
    const manager = new BehaviorManager({ seed, logger() {}, onError() {} });
    const recorder = record(manager, seed % 2 ? { maxEntries: 10 + seed } : {});
    const agent = new Witness(seed);
    const tree = manager.spawn(randomTree(seed).definition, agent);
    let hooks = 0;
    let text;
    agent.onHook = () => {
      if (++hooks % 11 === 0) tree.swap(randomTree(seed + (hooks % 3)).definition);
      if (hooks === 14) text = saveRecording(recorder);
    };
    for (let frame = 0; frame < 8; frame++) {
      if (frame === 4) tree.swap(randomTree(seed + 1).definition);
      manager.update(0.25);
    }
    expectRoundTrip(recorder, `seed ${seed}`);
    if (text) expect(saveRecording(loadRecording(text))).toBe(text);
  }
}, 120_000);

const alarm = variable('__proto__', 0);
const sentry = () =>
  new TreeBuilder('Sentry é', { restartWhenComplete: true })
    .selector()
    .cooldown(Infinity, { id: 'once' })
    .addToVariable(alarm, 1, { id: '__proto__' })
    .idle({ id: 'rest' })
    .end()
    .build();

function sample(options = {}) {
  const manager = new BehaviorManager();
  const recorder = record(manager, options);
  const share = [new Blackboard([alarm])];
  for (let count = 0; count < 2; count++) manager.spawn(sentry(), undefined, { share });
  for (let frame = 0; frame < 4; frame++) manager.update(0.5);
  return recorder;
}

it('stores equal views and shared boards once, and keeps non-finite numbers', () => {
  const recorder = sample({ clock: () => NaN });
  const loaded = expectRoundTrip(recorder);
  expect(explain(loaded, loaded.trees[0], '__proto__').secondsLeft).toBe(Infinity);
  expect(taskStats(loaded, loaded.trees[0])[2].cost).toBeNaN();
  const { views, boards, trees } = JSON.parse(saveRecording(recorder));
  expect([views.length, boards.length, trees[0].boards, trees[1].boards]).toEqual([1, 2, [0, 1], [0, 1]]);
});

it("sums a definition's trees in a loaded recording too", () => {
  const recorder = sample({});
  const runs = (recording, of) => taskStats(recording, of).map((row) => row.runs);
  const twice = runs(recorder, recorder.trees[0]).map((count) => 2 * count);
  expect(twice[0]).toBeGreaterThan(0);
  expect(runs(loadRecording(saveRecording(recorder)), sentry())).toEqual(twice);
});

it('writes the newest version, even for what version 1 could hold', () => {
  expect(JSON.parse(saveRecording(sample())).version).toBe(3);
});

it('keeps an empty recording', () => {
  expect(expectRoundTrip(record(new BehaviorManager())).trees).toEqual([]);
});

const text = saveRecording(sample({ maxEntries: 24 }));
const utf16 = (string) => Buffer.from(`\ufeff${string}`, 'utf16le');
const padded = text + ' '.repeat(17 * 1024 * 1024);

it.each([
  ['an object', JSON.parse(text)],
  ['a BOM', `\ufeff${text}`],
  ['bytes with a BOM', Buffer.from(`\ufeff${text}`)],
  ['UTF-16', utf16(text)],
  ['big-endian UTF-16', utf16(text).swap16()],
  ['CRLF', text.replaceAll('\n', '\r\n')],
  ['a field of a later release', text.replace('"clocks"', '"later":1,"clocks"')],
  ['more than a tree file may hold', Buffer.from(padded)],
  ['as much in UTF-16', utf16(padded)],
])('reads %s', (_, input) => {
  expect(saveRecording(loadRecording(input))).toBe(text);
});

it('says that a file is cut short, wherever the cut is', () => {
  for (let length = 31; length < text.length - 1; length += 7) {
    expect(() => loadRecording(text.slice(0, length))).toThrow('cut short');
  }
  const bytes = Buffer.from(text);
  expect(() => loadRecording(bytes.subarray(0, bytes.indexOf('é') + 1))).toThrow(LoadError);
});

function edited(edit) {
  const json = JSON.parse(text);
  edit(json);
  return JSON.stringify(json, null, 1);
}

it.each([
  ['', 'The file is empty'],
  ['root { action [Walk] }', 'not a recording'],
  ['[]', 'not a recording'],
  [`// Tuesday's bug\n${text}`, /not valid JSON .* was edited/],
  [Buffer.from(text, 'latin1'), 'a.json: The file is not valid UTF-8'],
  [saveTree(sentry()), 'a tree file, not a recording'],
  [undefined, 'not undefined'],
  [Promise.resolve(text), 'Await it'],
  [edited((file) => (file.version = 4)), /^a\.json: version: .*version 4.*Update ticktree/],
  [edited((file) => delete file.version), 'version: Expected 1'],
  [edited((file) => (file.clocks = [])), 'clocks: This is empty'],
  [edited((file) => (file.clocks[1] = null)), /: clocks\[1\]: Expected a number, not null/],
  [edited((file) => delete file.trees[1].label), 'trees[1].label: This is missing'],
  [edited((file) => (file.trees[0].boards = [7])), 'There is no board 7'],
  [edited((file) => (file.trees[0].base.view = 1)), 'base.view: There is no view 1'],
  [edited((file) => delete file.trees[0].base), 'needs a "base"'],
  [edited((file) => (file.trees[0].entries[0].type = 'dance')), 'entries[0].type: Expected'],
  [edited((file) => (file.trees[0].entries[0].tick = 9)), 'to 5, not 9'],
  [edited((file) => (file.trees[0].entries.at(-1).tick = 0)), 'not 0'],
  [edited((file) => (file.views[0].tasks[3].id = 'nap')), 'has no task "rest"'],
  [edited((file) => (file.views[0].tasks[3].id = 'once')), 'Another task has the id "once"'],
  [edited((file) => (file.views[0].tasks[1].parent = 1)), 'cannot be the parent'],
  [edited((file) => (file.views[0].tasks[3].parent = 2)), 'cannot be the parent'],
  [edited((file) => (file.views[0].tasks[3].parent = -1)), 'cannot be the parent'],
])('refuses bad file %#', (input, message) => {
  expect(() => loadRecording(input, { file: 'a.json' })).toThrow(LoadError);
  expect(() => loadRecording(input, { file: 'a.json' })).toThrow(message);
});
