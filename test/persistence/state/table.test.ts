// A checkpoint copies the engine's memory raw, for speed, and not through the table of state. This holds the two together.
import { Action, BehaviorManager, TreeBuilder } from 'ticktree';
import { checkpoint, checksum, fingerprint, firstDifference, rewind } from 'ticktree/rollback';
import { describe, expect, it } from 'vitest';
import { TASK_LABELS, TREE_LABELS } from '../../../src/persistence/rollback/compared';
import { readTree, writeTree } from '../../../src/persistence/state/table';
import { readTask, writeInstance, writeTask } from '../../../src/runtime/engine/state/records';
import { RUNNER } from '../../../src/runtime/manager/base-tree';

const [TREE_ROWS, TASK_ROWS] = [TREE_LABELS, TASK_LABELS].map((labels) => Object.entries(labels));

class Step extends Action {
  onUpdate() {
    return 'running';
  }
}

// prettier-ignore
const definition = new TreeBuilder('Table')
  .sequence({ id: 'parent' })
    .service('Look', () => {}, { id: 'service', interval: 5 }).action(Step, { id: 'running' })
    .action(Step, { id: 'waiting' })
  .end()
  .build();

function spawn(options?) {
  const manager = new BehaviorManager();
  return { manager, runner: manager.spawn(definition, 0, options)[RUNNER] };
}

/** `change` changes one row and nothing else, so the checksum has no other way to notice. */
function expectCovered(manager, label, read, change) {
  const [before, sum, print, mark] = [read(), checksum(manager), fingerprint(manager), checkpoint(manager)];
  change();
  const [after, later] = [read(), checkpoint(manager)];
  expect(after).not.toEqual(before);
  expect(checksum(manager) !== sum).toBe(label !== null);
  expect(firstDifference(print, fingerprint(manager))?.field.split(': ').at(-1) ?? null).toBe(label);

  rewind(manager, mark);
  expect([read(), checksum(manager)]).toEqual([before, sum]);
  rewind(manager, later);
  expect(read()).toEqual(after);
}

describe('a rewind puts back, and a checksum shows if it has a label,', () => {
  const TREE_VALUES = {
    time: 3,
    deltaTime: 0.5,
    owed: 0.25,
    pace: [2, 1],
    hasTicked: true,
    enabled: false,
    random: [1, 2, 3, 4],
    settings: { group: 'red' },
    error: ['Table > sequence', 'lost'],
  };
  it.each(TREE_ROWS)('the row %s of a tree', (key, label) => {
    expect(TREE_VALUES).toHaveProperty(key);
    const { manager, runner } = spawn({ startWhenEnabled: false });
    const change = () => writeTree(runner, { ...readTree(runner), [key]: TREE_VALUES[key] });
    expectCovered(manager, label, () => readTree(runner)[key], change);
  });

  const TASK_VALUES = {
    phase: ['waiting', 'running'],
    result: ['waiting', 'failure'],
    verdict: ['service', 'failure'],
    child: ['parent', 1],
    wakeAt: ['running', 7],
    serviceAt: ['service', 9],
    awoken: ['waiting', true],
    changed: ['waiting', true],
  };
  it.each(TASK_ROWS)('the row %s of a task', (key, label) => {
    expect(TASK_VALUES).toHaveProperty(key);
    const [id, value] = TASK_VALUES[key];
    const { manager, runner } = spawn({ startWhenEnabled: key !== 'awoken' });
    manager.update(1);
    const node = runner.program.nodes.find(({ info }) => info.id === id);
    const change = () =>
      key === 'awoken'
        ? writeInstance(runner, node, [0, true])
        : writeTask(runner, node, { ...readTask(runner, node), [key]: value });
    expectCovered(manager, label, () => readTask(runner, node), change);
  });
});

// A new field must be put in one of these lists. If it is state, it needs a row, and a line in the checkpoint's copy.
describe('every field is accounted for', () => {
  const { runner } = spawn();
  const crowd = runner.host;
  const ROWS = [...TREE_ROWS, ...TASK_ROWS].map(([key]) => key);

  /** `rows` says which rows lie in a field. The `listed` are saved, copied and hashed beside the table. */
  const FIELDS = {
    runner: {
      object: runner,
      rows: {
        ints: ['phase', 'result', 'verdict', 'child', 'awoken', 'changed', 'hasTicked'],
        doubles: ['time', 'deltaTime', 'owed', 'wakeAt', 'serviceAt'],
        flags: ['enabled'],
        pace: ['pace'],
        randomStream: ['random'],
        settings: ['settings'],
        extras: ['error'],
      },
      listed: 'program state status watchCount slots board',
      fixed: 'host tree agent serial',
      derived: 'base resumeAt context observers position timer',
      idleBetweenFrames: 'current',
      listeners: 'tracers',
    },
    crowd: {
      object: crowd,
      listed: 'globals scheduler seed spawned',
      fixed: 'manager instantiate createTree outer world executionsPerTick treeInterval log logger onError journal',
      derived: 'treeCount indexes semaphores programOf pages list living',
      idleBetweenFrames: 'active unhandled isIsolating',
      listeners: 'spawnListeners destroyListeners rewindListeners tickListeners',
    },
    scheduler: {
      object: crowd.scheduler,
      listed: 'roster clock carry collected frameClock frameDelta',
      fixed: 'isStaggered',
      derived: 'hasPaces prefetched previousClock previousDelta wheel',
      idleBetweenFrames: 'isInFrame firstTurn turn',
    },
  };

  it.each(Object.entries(FIELDS))('of the %s', (_, { object, rows = {}, ...lists }) => {
    const names = [...Object.keys(rows), ...Object.values(lists).flatMap((list) => list.split(' '))];
    expect(Reflect.ownKeys(object).map(String).sort()).toEqual(names.sort());
  });

  it('and every row lies in a field', () => {
    expect(Object.values(FIELDS.runner.rows).flat().sort()).toEqual(ROWS.sort());
  });
});
