// What ten times the size costs, where a careless loop would make it a hundred: `node --expose-gc bench/growth.js`.
// Words after that choose the rows that contain them.
import { BehaviorManager, Blackboard, TreeBuilder, variable } from 'ticktree';
import { loadTree } from 'ticktree/data';
import { record } from 'ticktree/debug';
import { checkpoint, checksum } from 'ticktree/rollback';
import { interleave } from './interleave.js';
import { median } from './median.js';
import { formatCount, formatTable } from './report.js';

const FRAME_SECONDS = 0.01;
const SAMPLE_MS = 15;
const CHURN = 100_000;
const LOADS = [1, 10, 50, 100];

const idle = new TreeBuilder('Idle').idle().build();
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const no = () => false;

function crowd(definitions) {
  const manager = new BehaviorManager();
  for (const definition of definitions) manager.spawn(definition);
  return manager;
}

function frameOf(definitions) {
  const manager = crowd(definitions);
  return () => manager.update(FRAME_SECONDS);
}

/** A frame of one tree that starts afresh in each, with a composite of `size` children. */
const wide = (composite, addChild) => (size) => {
  const builder = new TreeBuilder('Wide', { restartWhenComplete: true })[composite]();
  times(size, (index) => addChild(builder, index));
  return frameOf([builder.end().build()]);
};

const cooldowns = (tagOf) =>
  wide('selector', (tree, index) => tree.cooldown(0, { tag: tagOf(index) }).condition('No', no));

/** Restores a manager in which each tree has a definition of its own. */
const restoring = (define) => (size) => {
  const definitions = times(size, define);
  const manager = crowd(definitions);
  const snapshot = manager.snapshot();
  return () => manager.restoreAll(snapshot, { definitions });
};

const filling = (countOf) => (size) => () => {
  const manager = new BehaviorManager();
  while (countOf(manager) < size) manager.spawn(idle);
};

function followers(size) {
  const follower = new TreeBuilder('Follower', { group: 'pack' })
    .sync(variable('mine', 0), { other: variable('goal', 0), group: 'pack' })
    .idle()
    .build();
  return frameOf(times(size, () => follower));
}

function queue(size) {
  const holders = variable('holders', 0, { scope: 'global' });
  const waiter = new TreeBuilder('Waiter', { restartWhenComplete: true }).semaphore(holders).wait(0.02).build();
  return frameOf(times(size, () => waiter));
}

function broadcasting(size) {
  const listener = new TreeBuilder('Listener').hasReceivedEvent('alarm').build();
  const manager = crowd(times(size, () => listener));
  return () => manager.broadcast('alarm');
}

function swapping(size) {
  const other = new TreeBuilder('Other', { group: 'other' }).idle().build();
  const manager = crowd(times(size, () => idle));
  return () => {
    manager.swap(idle, other);
    manager.swap(other, idle);
  };
}

/** Does `work` once for each tree of a manager in which each has a definition of its own. */
const forEachDefinition = (work) => (size) => {
  const definitions = times(size, (index) => new TreeBuilder(`Tree ${index}`).idle().build());
  const manager = crowd(definitions);
  return () => definitions.forEach((definition) => work(manager, definition));
};

function sharingAList(size) {
  const manager = new BehaviorManager();
  const foes = times(size, (id) => ({ id }));
  times(size, (id) => manager.spawn(idle, id, { variables: { foes } }));
  return () => checksum(manager);
}

/** The size is the index of the array's only element, so the ratio should be 1. */
function sparseArray(size) {
  const manager = new BehaviorManager();
  manager.spawn(idle, 0, { variables: { threatById: Object.assign([], { [size]: 1 }) } });
  return () => checkpoint(manager);
}

/** A crowd in squads of five, each member with a place in its squad's semaphore. */
function holdingCrowd(size) {
  const holders = variable('holders', 0);
  const worker = new TreeBuilder('Worker').semaphore(holders, { max: 5 }).idle().build();
  const manager = new BehaviorManager({ logger() {} });
  const squads = times(size / 5, () => new Blackboard([holders]));
  const optionsOf = (id) => ({ share: [squads[id % squads.length]] });
  times(size, (id) => manager.spawn(worker, id, optionsOf(id)));
  manager.update(FRAME_SECONDS);
  return { manager, worker, optionsOf };
}

function restoringHolders(size) {
  const { manager, worker } = holdingCrowd(size);
  const snapshot = manager.snapshot();
  return () => manager.restoreAll(snapshot, { definitions: [worker], mapEntity: (id) => id || null });
}

function restoringEachHolder(size) {
  const { manager, worker, optionsOf } = holdingCrowd(size);
  const snapshots = manager.trees.map((tree) => tree.snapshot());
  return () => {
    manager.destroyAll();
    snapshots.forEach((snapshot, id) => manager.restore(snapshot, worker, id, optionsOf(id)));
  };
}

/** The transitions of a machine that goes round `count` states, one step for each `go`. */
const ringOf = (count) => times(count, (index) => ({ from: `S${index}`, to: `S${(index + 1) % count}`, on: 'go' }));

function addMachine(builder, transitions, stateCount = transitions.length) {
  builder.states({ transitions });
  times(stateCount, (index) => builder.idle({ name: `S${index}` }));
  return builder.end();
}

/** A frame in which a tree gets `count` events. */
function sending(builder, count) {
  const manager = crowd([builder.build()]);
  const [tree] = manager.trees;
  return () => {
    for (let sent = 0; sent < count; sent++) tree.send('go');
    manager.update(FRAME_SECONDS);
  };
}

function machinesSideBySide(size) {
  const builder = new TreeBuilder('Machines').parallel();
  times(size, () => addMachine(builder, ringOf(2)));
  return sending(builder.end(), 1);
}

function loadingMachine(size) {
  const children = times(size, (index) => ({ type: 'idle', name: `S${index}` }));
  const root = { type: 'states', params: { transitions: ringOf(size) }, children };
  return () => loadTree({ format: 'ticktree', version: 1, name: 'Machine', root });
}

const machineOf = (size, stateCount) => addMachine(new TreeBuilder('Machine'), ringOf(size), stateCount);

const tag = variable('tag', 'gun');

/** A name, the smaller size, and a function that sets up that size and returns the work to time. */
const CASES = [
  ['sync with a group', 500, followers],
  ['agents at one semaphore', 500, queue],
  ['broadcast', 500, broadcasting],
  ['manager.swap', 200, swapping],
  ['manager.swap of each definition', 100, forEachDefinition((manager, own) => manager.swap(own, own))],
  ['manager.find of each name', 100, forEachDefinition((manager, { name }) => manager.find({ name }))],
  ['watched guards, decided anew', 300, wide('selector', (tree) => tree.guard('No', no, { abort: 'both' }).idle())],
  [
    'utilitySelector, all failing *',
    100,
    wide('utilitySelector', (tree, index) => tree.utility('Score', () => index).condition('No', no)),
  ],
  ['prioritySelector', 500, wide('prioritySelector', (tree, priority) => tree.condition('No', no, { priority }))],
  ['randomSelector', 500, wide('randomSelector', (tree) => tree.condition('No', no))],
  ['activeSelector', 500, wide('activeSelector', (tree) => tree.condition('No', no))],
  ['parallelSelector', 500, wide('parallelSelector', (tree) => tree.condition('No', no))],
  ['cooldowns with one tag', 200, cooldowns(() => 'gun')],
  ['cooldowns with a tag each', 200, cooldowns((index) => `gun ${index}`)],
  ['cooldowns with a variable tag', 200, cooldowns(() => tag)],
  ['restoreAll, a name per tree', 400, restoring((index) => new TreeBuilder(`Tree ${index}`).idle().build())],
  [
    'restoreAll, a shape per tree',
    100,
    restoring((index) => new TreeBuilder('Tree').idle({ id: `t${index}` }).build()),
  ],
  ['restoreAll of semaphore holders', 200, restoringHolders],
  ['restore of each semaphore holder', 200, restoringEachHolder],
  ['checksum with a shared list', 400, sharingAList],
  ['checkpoint of a sparse array', 100_000, sparseArray],
  ['a machine, queued events', 3000, (size) => sending(machineOf(2), size)],
  ['a machine, states and as many events', 300, (size) => sending(machineOf(2, size), size)],
  ['a machine, states to build', 1000, (size) => () => machineOf(size).build()],
  ['a machine, states to load', 500, loadingMachine],
  ['machines side by side', 100, machinesSideBySide],
  ['spawning up to treeCount', 500, filling((manager) => manager.treeCount)],
  ['spawning up to trees.length *', 500, filling((manager) => manager.trees.length)],
];

function millisecondsOf(work) {
  const start = performance.now();
  let calls = 0;
  do {
    work();
    calls++;
  } while (performance.now() - start < SAMPLE_MS);
  return (performance.now() - start) / calls;
}

function timeRow([name, size, setUp]) {
  const measures = [setUp(size), setUp(size * 10)].map((work) => () => millisecondsOf(work));
  const [small, large] = interleave(measures).map(median);
  return [name, formatCount(size), small.toFixed(3), large.toFixed(3), (large / small).toFixed(1)];
}

function heapUsed() {
  globalThis.gc();
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

/** Ten trees that observe one global variable live at a time, and the game holds on to the first. */
function heldCorpse() {
  const alarm = variable('alarm', 0, { scope: 'global' });
  const definition = new TreeBuilder('Observer').blackboardGuard(alarm, '==', 0, { abort: 'self' }).idle().build();
  const manager = crowd(times(10, () => definition));
  const [corpse] = manager.trees;
  return (count) => {
    manager.spawn(definition);
    manager.trees[0].destroy();
    if (count % 100 === 0) manager.update(FRAME_SECONDS);
    return corpse;
  };
}

function removedFromRecorder() {
  const manager = new BehaviorManager();
  const recorder = record(manager, { maxEntries: 100 });
  return () => {
    const tree = manager.spawn(idle);
    recorder.remove(tree);
    tree.destroy();
  };
}

/** A name, a number of spawns, and a function that returns the work of one. */
const HOLDERS = [
  ['one destroyed tree that the game holds', CHURN, heldCorpse],
  ['a recorder, of trees removed and destroyed', CHURN / 10, removedFromRecorder],
];

function memoryRow([name, spawns, setUp]) {
  const spawn = setUp();
  const before = heapUsed();
  for (let count = 0; count < spawns; count++) spawn(count);
  const kept = heapUsed() - before;
  // One more call keeps what it holds reachable until after the measurement.
  spawn(0);
  return [name, formatCount(spawns), (Math.max(0, kept) / 1e6).toFixed(1)];
}

/** The heap after so many loads of a steady crowd, less the heap after the first. */
function loadsRow([name, size]) {
  const { manager, worker } = holdingCrowd(size);
  const snapshot = manager.snapshot();
  let loads = 0;
  const [first, ...later] = LOADS.map((count) => {
    for (; loads < count; loads++) {
      manager.restoreAll(snapshot, { definitions: [worker] });
      manager.update(FRAME_SECONDS);
    }
    return heapUsed() + process.memoryUsage().arrayBuffers;
  });
  return [name, formatCount(size), ...later.map((bytes) => ((bytes - first) / 1e6).toFixed(2))];
}

const words = process.argv.slice(2);
const isChosen = ([name]) => words.length === 0 || words.some((word) => name.includes(word));

console.log('Milliseconds at one size and at ten times that. A linear cost has a ratio of 10.');
console.log('The work marked * is quadratic by its rules: scoring again after each failure, or a copy per spawn.\n');
console.log(formatTable([['work', 'size', '1×', '10×', 'ratio'], ...CASES.filter(isChosen).map(timeRow)]));
console.log('\nMegabytes that stay in use after many trees have come and gone.\n');
console.log(formatTable([['held by', 'spawns', 'MB'], ...HOLDERS.filter(isChosen).map(memoryRow)]));
console.log('\nMegabytes by which the heap has grown since the first load, after so many loads.\n');
const loaded = [['heap over restoreAll', 1000]].filter(isChosen).map(loadsRow);
console.log(formatTable([['work', 'agents', ...LOADS.slice(1).map(String)], ...loaded]));
