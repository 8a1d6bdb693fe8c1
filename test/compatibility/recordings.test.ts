import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { explain, loadRecording, saveRecording, taskStats, toStatusText } from 'ticktree/debug';
import { entrySchema } from '../../src/debug/recording-file/format';
import { read } from './game';

it('opens the first recording of version 1', () => {
  const recording = loadRecording(read('first-recording.json'));
  const [first, second] = recording.trees;
  expect([recording.firstTick, recording.lastTick]).toEqual([1, 4]);
  expect(explain(recording, first, '__proto__')).toMatchObject({ reason: 'coolingDown', secondsLeft: Infinity });
  expect(explain(recording, second, 'rest').text).toBe('idle has been running since 1.00 s.');
  expect(taskStats(recording, first).map(({ runs }) => runs)).toEqual([2, 2, 1, 1]);
});

const recording = loadRecording(read('recording.json'));
const [ada, bo] = recording.trees;
const second = readFileSync(new URL('v2/recording.json', import.meta.url), 'utf8');

it('reads every type of entry, and loses nothing', () => {
  const later = loadRecording(second);
  const types = [
    ...recording.trees,
    ...later.trees,
    ...loadRecording(read('map-recording.json', 'v3')).trees,
    ...loadRecording(read('choosing-recording.json', 'v2')).trees,
  ].flatMap(({ entries }) => entries.map(({ type }) => type));
  expect(new Set(types)).toEqual(new Set(entrySchema.options.map(({ entries }) => entries.type.literal)));
  expect(JSON.parse(saveRecording(recording))).toMatchObject({ ...JSON.parse(read('recording.json')), version: 3 });
});

it('opens version 2, with a dynamic subtree, reasons, scores and a forced answer', () => {
  const loaded = loadRecording(second);
  expect(JSON.parse(saveRecording(loaded))).toMatchObject({ ...JSON.parse(second), version: 3 });
  expect(explain(loaded, loaded.trees[0], 'job/free', { tick: 1 }).because).toBe('the ore is taken');
  expect(explain(loaded, loaded.trees[0], 'job/free')).toMatchObject({ reason: 'succeeded', forced: 'success' });
  expect(explain(loaded, loaded.trees[0], 'rest').scores).toEqual([
    ['job', 2],
    ['rest', 1],
  ]);
});

it('opens version 3, with every kind of shape and a caught error', () => {
  const text = read('map-recording.json', 'v3');
  const loaded = loadRecording(text);
  const [scout] = loaded.trees;
  expect(JSON.parse(saveRecording(loaded))).toMatchObject(JSON.parse(text));
  expect(scout.entries).toContainEqual(expect.objectContaining({ type: 'error', caughtBy: 'catch' }));
  const shapesAt = (tick) => Array.from(loaded.momentOf(scout, tick).drawings.values()).flatMap(({ shapes }) => shapes);
  expect(new Set(shapesAt(2).map(({ kind }) => kind))).toEqual(
    new Set(['agent', 'line', 'circle', 'cone', 'text', 'candidate']),
  );
  expect([2, 3].map((tick) => shapesAt(tick).find(({ kind }) => kind === 'agent')!.at)).toEqual([
    [2, 0],
    [3, 0],
  ]);
});

it('tells what happened in it', () => {
  expect([recording.firstTick, recording.lastTick, ada.label, bo.label]).toEqual([2, 12, 'Ada', 'Bo']);
  expect(explain(recording, ada, 'dig', { tick: 2 }).reason).toBe('outOfBudget');
  expect(explain(recording, ada, 'dig', { tick: 9 })).toMatchObject({ reason: 'aborted', cause: 'alarmed' });
  expect(explain(recording, ada, 'once', { tick: 11 })).toMatchObject({ reason: 'siblingRunning', cause: 'react' });
  expect(explain(recording, bo, 'fail', { tick: 8 }).text).toContain('No shovel.');
  expect(taskStats(recording, bo).map(({ runs, cost }) => `${runs} ${cost}`)).toEqual(['1 0.5', '1 1.5', '1 1.5']);
});

it('opens one that spans a load, in which two trees have one serial and the clock goes back', () => {
  const loaded = loadRecording(read('recording-across-a-load.json'));
  const [before, after] = loaded.trees;
  expect([before.serial, after.serial]).toEqual([0, 0]);
  expect(toStatusText(loaded, before, { tick: 4 })).toContain('running at 4.00 s');
  expect(explain(loaded, before, 'rest').text).toContain('was destroyed');
  expect(explain(loaded, after, 'rest', { tick: 4 }).reason).toBe('notRecorded');
  expect(toStatusText(loaded, after)).toContain('running at 2.00 s');
  expect(taskStats(loaded, after).map(({ seconds }) => seconds)).toEqual([1]);
});
