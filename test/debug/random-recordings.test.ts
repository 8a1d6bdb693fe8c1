import { expect, it } from 'vitest';
import { BehaviorManager } from 'ticktree';
import { explain, record, toStatusText } from 'ticktree/debug';
import { abortRangeOf } from '../../src/debug/view/abort-range';
import { viewOf } from '../../src/debug/view/tree-view';
import { RUNNER } from '../../src/runtime/manager/base-tree';
import { CROWD } from '../../src/runtime/manager/crowd';
import { alarm, mood } from '../properties/probes';
import { randomTree } from '../properties/random-tree';
import { World } from '../properties/world';
import { SEEDS, Witness } from '../support/witness';

const FRAMES = 12;

async function crowd(seed, beforeFrame) {
  const world = new World(seed);
  for (let number = 0; number < 3; number++) world.attempt(() => world.spawn(number));
  for (let frame = 0; frame < FRAMES; frame++) {
    beforeFrame(world, frame);
    await world.play(1);
  }
  return world;
}

function solo(seed, definition, options, afterFrame = (_tree, _recorder) => {}) {
  const agent = new Witness(seed);
  const manager = new BehaviorManager({ seed, logger: () => {} });
  const recorder = record(manager, options);
  const tree = manager.spawn(definition, agent);
  for (let frame = 0; frame < FRAMES; frame++) {
    if (frame % 3 === 0) agent.payDebts();
    if (frame % 5 === 4) tree.send(alarm);
    if (frame % 4 === 3) tree.blackboard.set(mood, frame % 3);
    manager.update(0.25);
    afterFrame(tree, recorder);
  }
  return { tree, recorder };
}

const answers = (recorder, tree, options?) => [
  toStatusText(recorder, tree, options),
  ...tree.definition.tasks.map(({ id }) => explain(recorder, tree, id, options)),
];

it('recording, detaching and explaining change nothing, and the recording agrees with the engine', async () => {
  for (const seed of SEEDS) {
    let recorder;
    const recorded = await crowd(seed, ({ manager }, frame) => {
      if (frame === seed % 3) recorder = record(manager);
      if (frame === 6) recorder.detach();
      if (frame === 8) recorder.attach();
      for (const tree of recorder?.isAttached ? manager.trees : []) {
        const moment = recorder.momentOf(tree);
        expect(moment.state, `seed ${seed}`).toBe(tree.state);
        // A tree that was restarted in the middle of a frame is still owed that frame's time, which the recording counts.
        expect(moment.time, `seed ${seed}`).toBeCloseTo(
          tree.time + (tree.state === 'running' ? manager[CROWD].scheduler.owedTo(tree[RUNNER]) : 0),
        );
        for (const { id, enabled } of moment.view.tasks) {
          expect(moment.statusOf(id), `seed ${seed}: ${id}`).toBe(tree.statusOf(id));
          const { reason, text } = explain(recorder, tree, id);
          const isRunning = enabled && tree.state === 'running' && tree.statusOf(id) === 'running';
          expect(reason === 'running', `seed ${seed}: ${text}`).toBe(isRunning);
          expect(text).not.toMatch(/undefined|NaN/);
        }
      }
    });
    expect(recorded.log, `seed ${seed}`).toEqual((await crowd(seed, () => {})).log);
  }
});

it('a past tick is explained as it was then, however much has been forgotten since', () => {
  for (const seed of SEEDS) {
    const then = [];
    const { definition } = randomTree(seed);
    solo(seed, definition, {}, (tree, recorder) => (then[recorder.lastTick] = answers(recorder, tree)));
    const { tree, recorder } = solo(seed, definition, { maxEntries: 20 + (seed % 100) });
    for (let tick = Math.max(1, recorder.firstTick); tick <= FRAMES; tick++) {
      expect(answers(recorder, tree, { tick }), `seed ${seed}, tick ${tick}`).toEqual(then[tick]);
    }
  }
});

it('whatever a watch aborts is in its abort range', () => {
  let aborts = 0;
  for (let seed = 0; seed < SEEDS.length * 10; seed++) {
    const { tree, recorder } = solo(seed, randomTree(seed).definition, {});
    let view = viewOf(tree.definition);
    const indexOf = (id) => view.tasks.findIndex((task) => task.id === id);
    let fired;
    for (const entry of recorder.of(tree).entries) {
      if (entry.type === 'sync') view = entry.view;
      if (entry.type === 'fire') fired = entry.task;
      if (entry.type !== 'abort' || fired === undefined || entry.by !== fired) continue;
      const { self, lowerPriority } = abortRangeOf(view, indexOf(fired));
      expect([...self, ...lowerPriority], `seed ${seed}: ${fired} aborts ${entry.task}`).toContain(indexOf(entry.task));
      aborts++;
    }
  }
  expect(aborts).toBeGreaterThan(20);
});
