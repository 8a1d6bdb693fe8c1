import { BehaviorManager, TreeBuilder, event, variable } from 'ticktree';
import { checkpoint, checksum, rewind } from 'ticktree/rollback';
import { describe, expect, it } from 'vitest';
import { runningTree } from '../../support/running-tree';

const [hit, end] = [event('hit'), event('end')];
const damage = variable('damage', 0);
const isStunned = variable('isStunned', false);
const isHeavy = ([amount]) => amount > 9;
const stored = (snapshot) => JSON.parse(JSON.stringify(snapshot));

describe('waitForEvent', () => {
  it('sleeps until an event passes `where`, and stores the arguments of the first', () => {
    const { tree, tick } = runningTree((b) => b.waitForEvent(hit, { where: isHeavy, store: damage }));
    tick(1);
    tree.send(hit, 1);
    tree.send(end, 50);
    expect(tick(1)).toBe('running');
    for (const amount of [2, 20, 30]) tree.send(hit, amount);
    expect([tick(1), tree.blackboard.get(damage)]).toEqual(['success', 20]);
  });

  it('hears an event that the task before it sends, as do those beside it', () => {
    const { tick } = runningTree((b) =>
      b.sequence().sendEvent(end).parallel().waitForEvent(end).waitForEvent(end).end().end(),
    );
    expect(tick()).toBe('success');
  });

  it.each([0, 1])('does not hear one from an earlier tick of %d seconds, or from between two ticks', (seconds) => {
    const { tree, tick } = runningTree((b) => b.sequence().sendEvent(end, { instant: false }).waitForEvent(end).end());
    tick(seconds);
    tree.send(end);
    expect([tick(seconds), tick(seconds)]).toEqual(['running', 'running']);
  });

  it('ends one wait for each event', () => {
    const { tree, tick } = runningTree((b) =>
      b.sequence().sendEvent(end).waitForEvent(end).waitForEvent(end).waitForEvent(end).end(),
    );
    expect(tick()).toBe('running');
    tree.send(end);
    expect(tick()).toBe('running');
    tree.send(end);
    expect(tick()).toBe('success');
  });

  it.each([
    [[hit, end], 'success'],
    [[end, hit], 'running'],
  ])('after a long frame with %j, two waits in a row give %s', (events, expected) => {
    const { manager, tree, tick } = runningTree((b) => b.sequence().waitForEvent(hit).waitForEvent(end).end());
    tick(1);
    for (const each of events) tree.send(each);
    const [copy] = manager.restoreAll(stored(manager.snapshot()), { definitions: [tree.definition] });
    manager.update(1);
    expect(copy.status).toBe(expected);
  });

  it('does not leave the event of an aborted wait to the next one, or to its own next run', () => {
    const { tree, tick } = runningTree((b) =>
      b.selector().blackboardGuard(isStunned, '==', true, { abort: 'both' }).waitForEvent(end).waitForEvent(end).end(),
    );
    tick(1);
    for (const value of [true, false]) {
      tree.send(end);
      tree.blackboard.set(isStunned, value);
      expect([tick(1), tick(1)]).toEqual(['running', 'running']);
    }
  });

  it('holds nothing of an event that it did not wait for', () => {
    const { manager, tree, tick } = runningTree((b) => b.sequence().idle().waitForEvent(hit).end());
    tick(1);
    const sum = checksum(manager);
    tree.send(hit, new (class Enemy {})());
    expect(checksum(manager)).toBe(sum);
  });

  it('keeps the event that it has heard over a rewind and a swap, and forgets it at a restart', () => {
    const define = () => new TreeBuilder('T').waitForEvent(hit, { store: damage }).build();
    const manager = new BehaviorManager();
    const tree = manager.spawn(define());
    manager.update(1);
    const before = checkpoint(manager);
    tree.send(hit, 4);
    const after = checkpoint(manager);
    const outcome = () => (manager.update(1), [tree.status, tree.blackboard.get(damage)]);
    tree.restart();
    expect(outcome()).toEqual(['running', 0]);
    rewind(manager, before);
    expect(outcome()).toEqual(['running', 0]);
    rewind(manager, after);
    tree.swap(define());
    expect(outcome()).toEqual(['success', 4]);
  });
});

it('an event that fails the `where` of hasReceivedEvent aborts nothing, and does not replace one that passed', () => {
  let swings = 0;
  const { tree, tick } = runningTree((b) =>
    b
      .selector()
      .sequence({ abort: 'lowerPriority' })
      .hasReceivedEvent(hit, { where: isHeavy, store: damage })
      .end()
      .sequence()
      .do('Swing', () => swings++)
      .idle()
      .end()
      .end(),
  );
  tick(1);
  tree.send(hit, 1);
  expect([tick(1), swings]).toEqual(['running', 1]);
  tree.send(hit, 20);
  tree.send(hit, 2);
  expect([tick(1), tree.blackboard.get(damage)]).toEqual(['success', 20]);
});

const foe = variable('foe', null, { entity: true });

it.each([
  ['waitForEvent', (b) => b.waitForEvent(hit, { store: [null, foe] })],
  [
    'a transition',
    (b) =>
      b
        .states({ transitions: [{ to: 'B', on: hit, store: [null, foe] }] })
        .idle({ name: 'A' })
        .idle({ name: 'B' })
        .end(),
  ],
])('a load maps the entity in an event that waits for %s', (_, fragment) => {
  const { manager, tree, tick } = runningTree(fragment);
  tick(1);
  tree.send(hit, 3, 7);
  const options = { definitions: [tree.definition], mapEntity: (id) => id + 100 };
  const [copy] = manager.restoreAll(stored(manager.snapshot()), options);
  manager.update(1);
  expect(copy.blackboard.get(foe)).toBe(107);
});
