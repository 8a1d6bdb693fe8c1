import { Action, BehaviorManager, computed, TreeBuilder, variable } from 'ticktree';
import { explain, loadRecording, record, saveRecording } from 'ticktree/debug';
import { checkpoint, checksum, rewind } from 'ticktree/rollback';
import { reportNoise, SpatialBuilder } from 'ticktree/spatial';
import { describe, expect, it } from 'vitest';
import { linkToManager } from '../../src/tools/inspector/live/link';
import { at, entityWorld, walker } from '../spatial/support';

/** A tree whose one task, `paint`, draws with `hook`. */
function painter(hook) {
  class Paint extends Action {
    onUpdate() {
      return 'running' as const;
    }
    onDrawGizmos(draw) {
      return hook(draw, this);
    }
  }
  return new TreeBuilder('Painter').action(Paint, { id: 'paint' }).build();
}

function play(definition, { agent = undefined as unknown, world = undefined as unknown, ...options } = {}) {
  const manager = new BehaviorManager({ world });
  const recorder = record(manager, { gizmos: true, ...options });
  const tree = manager.spawn(definition, agent);
  return {
    ...{ manager, recorder, tree },
    run(ticks = 1) {
      for (let tick = 0; tick < ticks; tick++) manager.update(1);
    },
    drawing: (task, tick?) => recorder.momentOf(tree, tick).drawings.get(task),
    stored: () => recorder.of(tree).entries.filter(({ type }) => type === 'drawing'),
  };
}

const spot = variable('spot', null);
const spots = variable('spots', []);
// prettier-ignore
const scout = new SpatialBuilder('Scout', { restartWhenComplete: true })
  .perceive([], { id: 'senses', interval: 0, noise: variable('noise', null), target: variable('foe', null), memory: 2 })
  .sequence()
    .ringPoints(spots, 4, { count: 4 })
    .pickBest(spots, spot, { id: 'pick', score: ({ x }) => x, filter: ({ y }) => y >= 0 })
    .moveTo(spot, { id: 'walk' })
    .isWithinDistance(spot, computed((_, context) => 1 + context.random()))
    .patrolWithin(2)
  .end()
  .build();

describe('what is kept', () => {
  it('has the path, the cone, the noise and the candidates of each tick, by task', () => {
    const { manager, run, drawing } = play(scout, { agent: walker() });
    run();
    reportNoise(manager, at(1, 3), { radius: 9 });
    run(3);
    expect([1, 2].map((tick) => drawing('walk', tick).shapes[0])).toMatchObject([
      { kind: 'line', at: [1, 0], to: [4, 0] },
      { kind: 'line', at: [2, 0], to: [4, 0] },
    ]);
    expect(drawing('senses', 2).shapes).toMatchObject([
      { kind: 'agent', at: [2, 0], direction: [1, 0] },
      { kind: 'cone', radius: 10, angle: 90 },
      { kind: 'line', to: [1, 3] },
      { kind: 'text', at: [1, 3], text: 'noise' },
    ]);
    expect(drawing('senses', 4).shapes).toHaveLength(2);
    expect(drawing('walk', 4)).toBeUndefined();
    expect(drawing('pick', 3).shapes.map(({ at, text, isChosen }) => [at, text, isChosen])).toEqual([
      [[4, 0], '4', true],
      [[0, 4], '0', undefined],
      [[-4, 0], '-4', undefined],
      [[0, -4], 'filtered', undefined],
    ]);
  });

  it.each([
    [true, [[5, 6, 7]]],
    [false, undefined],
  ])('takes a candidate id for an entity if its variable has entity: %s', (entity, places) => {
    const store = variable('store', null, { entity });
    const definition = new TreeBuilder('Pick').sequence({ id: 'root' }).pickBest([1], store, { id: 'pick' }).idle();
    const { run, drawing } = play(definition.end().build(), {
      agent: 0,
      world: entityWorld([at(1, 2, 3), at(5, 6, 7)]),
    });
    run();
    expect(drawing('root').shapes).toEqual([{ kind: 'agent', at: [1, 2, 3], direction: [1, 0, 0] }]);
    expect(drawing('pick')?.shapes.map(({ at }) => at)).toEqual(places);
  });

  it('reaches into a dynamic subtree, and ends with it', () => {
    const job = variable('job', () => painter((draw) => draw.circle(at(1, 1), 2)));
    const { run, drawing, tree } = play(new TreeBuilder('Outer').subtree(job, { id: 'job' }).build());
    run();
    tree.stop();
    run();
    expect([drawing('job/paint', 1).shapes.length, drawing('job/paint', 2)]).toEqual([1, undefined]);
  });

  it('gives a task that all agents share each agent in turn', () => {
    const definition = new SpatialBuilder('Watch').selector().canSee(at(-9, 0), { id: 'see' }).idle().end().build();
    const { manager, recorder, run } = play(definition, { agent: walker(at(1, 0)) });
    manager.spawn(definition, walker(at(2, 0)));
    run();
    expect(recorder.trees.map((tree) => recorder.momentOf(tree).drawings.get('see').shapes[0].at[0])).toEqual([1, 2]);
  });

  it('is the same in a file, and in a page, also after old ticks are forgotten', () => {
    const { manager, recorder, tree, run } = play(scout, { agent: walker(), maxTicks: 5 });
    const ignore = () => {};
    const { game, close } = linkToManager(manager, {}, ignore, ignore);
    game.connection.poll(0);
    run(9);
    game.connection.poll(1000);
    const loaded = loadRecording(saveRecording(recorder));
    const shapesOf = (recording, tree, tick) =>
      Object.fromEntries(Array.from(recording.momentOf(tree, tick).drawings, ([id, { shapes }]) => [id, shapes]));
    for (let tick = 4; tick <= 9; tick++) {
      expect(shapesOf(loaded, loaded.trees[0], tick)).toEqual(shapesOf(recorder, tree, tick));
      expect(shapesOf(game.recording, game.recorded, tick)).toEqual(shapesOf(recorder, tree, tick));
    }
    expect(saveRecording(loaded)).toBe(saveRecording(recorder));
    close();
  });

  it.each([{ at: [1] }, { at: [1, 1e300] }, { radius: 'NaN' }, { kind: 'blob' }])('refuses a file with %j', (edit) => {
    const { recorder } = play(painter((draw) => draw.circle(at(1, 1), 2)));
    const file = JSON.parse(saveRecording(recorder));
    const shapes = [{ kind: 'circle', at: [0, 0], radius: 1, ...edit }];
    file.trees[0].entries.push({ type: 'drawing', tick: 1, time: 0, task: 'paint', shapes });
    expect(() => loadRecording(file)).toThrow(/shapes\[0\].*damaged/);
  });
});

describe('the limits', () => {
  it('calls no hook without the option, or after detach', () => {
    let calls = 0;
    const definition = painter(() => calls++);
    play(definition, { gizmos: undefined }).run();
    const { recorder, run } = play(definition);
    recorder.detach();
    run();
    expect(calls).toBe(0);
    expect(() => play(definition, { gizmos: 'yes' })).toThrow('"gizmos" must be true or false');
  });

  it('stores an unchanged drawing once, also across a rewind', () => {
    const { manager, run, stored } = play(painter((draw) => draw.cone(at(0, 0), at(1, 0), Infinity, 90)));
    run(5);
    const mark = checkpoint(manager);
    run(5);
    rewind(manager, mark);
    run(5);
    expect(stored()).toHaveLength(1);
  });

  it('cuts an endless drawing short, and drops old shapes before any history of the tasks', () => {
    const endless = painter((draw, { time }) => {
      for (let count = 0; ; count++) draw.circle(at(count, time), 1);
    });
    const { recorder, run, drawing, stored } = play(endless, { maxEntries: 2000 });
    run(50);
    expect(drawing('paint').problem).toBe('Only its first 500 shapes were kept.');
    expect(stored().flatMap(({ shapes }) => shapes)).toHaveLength(2500);
    expect(drawing('paint', 1)).toMatchObject({ shapes: [], problem: expect.stringContaining('dropped') });
    expect(recorder.firstTick).toBe(0);
  });
});

describe('the game', () => {
  it.each([
    [(draw) => draw.line(at(0, NaN), at(1, 1)), 'A line was left out'],
    [(draw) => draw.circle(undefined, 1), 'A circle was left out'],
    [(draw) => draw.cone(at(0, 0), at(1, 0), -1, 90), 'A cone was left out'],
    [(draw) => draw.box(), 'threw: draw.box is not a function'],
    [() => Promise.reject(new Error('Late.')), 'returned a promise'],
  ])('goes on after a faulty hook, and the drawing says what was wrong: %#', (fault, problem) => {
    const { recorder, tree, run, drawing } = play(painter((draw) => (draw.text(at(0, 0), 'fine'), fault(draw))));
    run(2);
    expect(tree.state).toBe('running');
    expect(drawing('paint')).toMatchObject({ shapes: [{ text: 'fine' }], problem: expect.stringContaining(problem) });
    expect(loadRecording(saveRecording(recorder)).lastTick).toBe(2);
  });

  it('runs the same, with the same checksums and saves, although a param draws random numbers', () => {
    const [plain, drawn] = [false, true].map((gizmos) => {
      const { manager, run, tree } = play(scout, { agent: walker(), gizmos });
      return Array.from(
        { length: 30 },
        () => (run(), [checksum(manager), manager.snapshot({ encode: () => 'scout' }), { ...tree.agent.position }]),
      );
    });
    expect(drawn).toEqual(plain);
  });

  it('gets no reason from a hook', () => {
    const { recorder, tree, run } = play(painter((_, task) => task.context.because('it drew')));
    run(2);
    expect(explain(recorder, tree, 'paint').because).toBeUndefined();
  });
});
