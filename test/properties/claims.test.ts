// Plays seeded games in which claims meet everything that could double or leak one.
import { expect, test } from 'vitest';
import { Action, BehaviorManager, TreeBuilder, variable } from 'ticktree';
import { checkpoint, checksum, rewind } from 'ticktree/rollback';
import { lineOf } from '../../src/runtime/manager/claims';
import { CROWD } from '../../src/runtime/manager/crowd';
import { Claim } from '../../src/runtime/catalogue/decorators/claim';
import { randomFrom } from '../model/random';

const SEEDS = Number(process.env.SEEDS ?? 150);

class Bench {}
const bench = new Bench();
const IDS = [0, 1, 2];
const THINGS = [...IDS, 'door', 'gate', 'hatch', bench];
const maxOf = (thing) => (thing === 'door' ? 2 : 1);
const target = variable('target', 0, { entity: true });
const encode = (value) => (value === bench ? 'bench' : undefined);
const decode = () => bench;
const viaJson = (snapshot) => JSON.parse(JSON.stringify(snapshot));

/** What a hook may do to the game. It draws from the tree's own stream, so that a rewind repeats it. */
function misbehave({ random, tree }) {
  const roll = random();
  if (roll > 0.06) return;
  if (roll < 0.02) throw new Error('Sabotage');
  const { trees } = tree.manager;
  trees[Math.floor(random() * trees.length)][roll < 0.04 ? 'restart' : roll < 0.055 ? 'stop' : 'destroy']();
}

/** It may only ever be updated while its tree holds the thing of the claim above it. */
class Use extends Action {
  static meta = { type: 'use' };
  static violations = 0;

  onUpdate() {
    const above = this.taskInfo.parent;
    const claims = this.tree.findTasks(Claim).filter(({ taskInfo, runId }) => taskInfo === above && runId !== 0);
    const holds = claims.some(({ claimed }) => this.tree.manager.holdersOf(claimed).includes(this.tree));
    if (claims.length > 0 && !holds) Use.violations++;
    misbehave(this);
    return this.random() < 0.3 ? this.random() < 0.5 : 'running';
  }
}

/** The ids come from a small pool, so that a swap moves running tasks into claims, out of them and between them. */
function randomWorker({ pick, chance }, name, job) {
  const builder = new TreeBuilder(name, { restartWhenComplete: true }).declare(target);
  const ids = { use: ['a', 'b', 'c'], claim: ['x', 'y', 'z'], door: ['d', 'e'] };
  const idOf = (pool) => (chance(0.8) ? ids[pool].splice(pick([0, 1]), 1)[0] : undefined);
  function add(depth) {
    const kind =
      depth > 3
        ? 'use'
        : pick([
            'claim',
            'claim',
            'claim',
            'parallel',
            'selector',
            'timeLimit',
            'job',
            ...(depth > 1 ? ['use', 'wait'] : []),
          ]);
    if (kind === 'use' || (kind === 'job' && !job)) return builder.action(Use, { id: idOf('use') });
    if (kind === 'wait') return builder.wait(1);
    if (kind === 'job') return builder.subtree(job);
    if (kind === 'timeLimit') builder.timeLimit(1.5);
    else if (kind === 'claim') {
      const thing = pick([target, 'door', 'gate', 'hatch', () => bench, (agent) => agent % IDS.length]);
      const entity = typeof thing === 'function';
      builder.claim(thing, {
        // A swap must not turn a claim on the door into one with another max.
        name: thing === 'door' ? 'Door' : 'Claim',
        id: idOf(thing === 'door' ? 'door' : 'claim'),
        max: maxOf(thing),
        whenFull: pick(['wait', 'wait', 'fail']),
        entity,
        instant: chance(0.9),
      });
    } else {
      builder[kind]();
      add(depth + 1);
      add(depth + 1);
      return builder.end();
    }
    add(depth + 1);
  }
  add(0);
  return builder.build();
}

const runningClaims = (tree) => tree.findTasks(Claim).filter(({ runId }) => runId !== 0);

/** Just after a frame, with `isSettled`, it also checks that nobody waits for a free place or runs a child without one. */
function check(manager, isSettled) {
  const claims = manager.trees.flatMap(runningClaims);
  for (const thing of THINGS) {
    const holders = manager.holdersOf(thing);
    const own = claims.filter(({ claimed }) => claimed === thing);
    expect(holders.length, 'a claim was doubled').toBeLessThanOrEqual(maxOf(thing));
    const believers = new Set(own.filter(({ turn }) => turn === 0).map(({ tree }) => tree));
    expect(
      holders.length === believers.size && holders.every((tree) => believers.has(tree)),
      'a claim was leaked or lost',
    ).toBe(true);
    expect(lineOf(manager[CROWD], thing) !== undefined, 'a line was kept').toBe(own.some(({ turn }) => turn >= 0));
    if (isSettled && own.some(({ turn }) => turn > 0))
      expect(holders.length, 'a waiter was forgotten').toBe(maxOf(thing));
    for (const claim of own)
      if (isSettled && claim.turn > 0 && claim.tree.state === 'running')
        expect(claim.isChildRunning(0), 'a waiter ran its child').toBe(false);
  }
}

function play(seed) {
  const dice = randomFrom(seed);
  const { pick, chance, between } = dice;
  const jobs = [randomWorker(dice, 'Job 1'), randomWorker(dice, 'Job 2')];
  const job = variable('job', () => jobs[0]);
  const versions = [0, 1, 2].map(() => randomWorker(dice, 'Worker', job));
  const newManager = () =>
    new BehaviorManager({ seed, logger() {}, onError: (error) => expect(error.cause.message).toBe('Sabotage') });
  let manager = newManager();
  let spawned = 0;
  const shelf = [];
  const loadOptions = () => ({
    decode,
    ifChanged: pick(['adapt', 'adapt', 'restart']),
    // One mapping turns the ids round, and one makes two of them the same.
    mapEntity: pick([undefined, (id) => (id + 1) % IDS.length, (id) => id % 2]),
  });
  const disturbances = [
    () => manager.spawn(pick(versions), spawned++),
    (tree) => tree[pick(['stop', 'restart', 'reset', 'pause', 'destroy'])](),
    (tree) => tree.blackboard.set(target, pick([...IDS, null])),
    (tree) => tree.blackboard.set(job, pick(jobs)),
    (tree) => tree.swap(pick(versions)),
    () => manager.swap(pick(versions), pick(versions)),
    () => manager.swap(pick(jobs), pick(jobs)),
    (tree) => shelf.push(viaJson(tree.snapshot({ encode }))),
    () =>
      shelf.length > 0 &&
      manager.restore(pick(shelf), pick(versions), spawned++, { ...loadOptions(), definitions: jobs }),
    () => {
      const snapshot = viaJson(manager.snapshot({ encode }));
      if (chance(0.5)) manager = newManager();
      manager.restoreAll(snapshot, { ...loadOptions(), definitions: [pick(versions), ...jobs] });
    },
    (tree) => {
      const saved = checkpoint(manager);
      const future = () => [0, 1, 2].map(() => (manager.update(0.5), checksum(manager)));
      const expected = future();
      rewind(manager, saved);
      tree.destroy();
      manager.spawn(pick(versions), -1);
      manager.swap(pick(versions), pick(versions));
      future();
      rewind(manager, saved);
      check(manager, false);
      expect(future(), 'a rewind changed the future').toEqual(expected);
    },
  ];

  let waits = 0;
  for (let frame = 0; frame < 30; frame++) {
    while (manager.treeCount < 5) manager.spawn(pick(versions), spawned++);
    for (let left = between(0, 2); left > 0 && manager.treeCount > 0; left--) {
      pick(disturbances)(pick(manager.trees));
      check(manager, false);
    }
    for (const tree of manager.trees) if (chance(0.5)) tree.start();
    manager.update(0.5);
    check(manager, true);
    waits += manager.trees.flatMap(runningClaims).filter(({ turn }) => turn > 0).length;
  }
  manager.destroyAll();
  for (const thing of THINGS) expect(lineOf(manager[CROWD], thing)).toBeUndefined();
  return waits;
}

test('no claim is ever doubled, leaked or forgotten', () => {
  let waits = 0;
  for (let seed = 0; seed < SEEDS; seed++) {
    try {
      waits += play(seed);
      expect(Use.violations, 'a child ran without its claim').toBe(0);
    } catch (cause) {
      throw new Error(`Seed ${seed}: ${cause.message}`, { cause });
    }
  }
  expect(waits).toBeGreaterThan(SEEDS * 20);
});
