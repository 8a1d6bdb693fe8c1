import { describe, expect, it } from 'vitest';
import { BehaviorManager, Blackboard, TreeBuilder, variable } from 'ticktree';
import { times } from '../../support/scripted';

const idle = new TreeBuilder('T').idle().build();
const health = variable('health', 100);
const target = variable('target', null);
const alarm = variable('alarm', false, { scope: 'global' });

function boards(count, options, definition = idle) {
  const manager = new BehaviorManager();
  const trees = times(count, () => manager.spawn(definition, undefined, options));
  return Object.assign(
    trees.map((tree) => tree.blackboard),
    { manager, trees },
  );
}

describe('a blackboard', () => {
  it('takes keys with one name, and the name itself, for one variable', () => {
    const [board] = boards(1);
    board.set('health', 5);
    expect([board.get(health), board.get(variable('health', 0)), board.get('nothing')]).toEqual([5, 5, undefined]);
  });

  it('knows declared variables by name before their first use', () => {
    const [board] = boards(1, {}, new TreeBuilder('T').declare(health).compare(alarm, '==', true).build());
    expect([board.get('health'), board.get('alarm')]).toEqual([100, false]);
  });

  it('counts only null and undefined as unset', () => {
    const [board] = boards(1);
    board.set(health, 0);
    board.set(target, {});
    expect([board.isSet(health), board.isSet(target)]).toEqual([true, true]);
    board.clear(health);
    board.clear(target);
    expect([board.isSet(health), board.get(health), board.get(target)]).toEqual([false, undefined, null]);
  });

  it('tells of changes only', () => {
    const [board] = boards(1);
    const changes = [];
    const stop = board.onChange(health, (...change) => changes.push(change));
    for (const value of [100, NaN, NaN, 3]) board.set(health, value);
    stop();
    board.set(health, 4);
    expect(changes).toEqual([
      [NaN, 100],
      [3, NaN],
    ]);
  });

  it('calls a factory for each agent', () => {
    const seen = variable('seen', () => new Set());
    const [first, second] = boards(2);
    first.get(seen).add(1);
    expect([first.get(seen).size, second.get(seen).size]).toEqual([1, 0]);
  });

  it('takes __proto__ for just a name', () => {
    const [board] = boards(1, { variables: JSON.parse('{"__proto__": 1}') });
    expect([board.get('__proto__'), board.get('constructor')]).toEqual([1, undefined]);
  });

  it('refuses what is not a key', () => {
    expect(() => boards(1)[0].get(undefined)).toThrow('Expected a key made by variable()');
    expect(() => variable('v', 1, { scope: 'squad' })).toThrow('one of "tree", "global"');
    expect(() => new Blackboard(['health'])).toThrow('keys made by variable()');
  });
});

describe('sharing', () => {
  it('of a global goes as far as its manager', () => {
    const group = boards(2);
    group[0].set(alarm, true);
    expect([group[1].get(alarm), group[1].get('alarm'), group.manager.globals.get(alarm)]).toEqual([true, true, true]);
    expect(boards(1)[0].get(alarm)).toBe(false);
  });

  it("within a squad covers only that board's keys", () => {
    const squad = new Blackboard([target]);
    const [first, second] = boards(2, { share: [squad] });
    first.set(target, 'player');
    first.set(health, 1);
    expect([second.get('target'), squad.get(target), second.get(health)]).toEqual(['player', 'player', 100]);
  });

  it('ends, for listeners, when their tree is destroyed', () => {
    const group = boards(2);
    const heard = [];
    group.forEach((board, index) => board.onChange(alarm, () => heard.push(index)));
    group.trees[0].destroy();
    group.manager.globals.set(alarm, true);
    expect(heard).toEqual([1]);
  });
});

describe('resetting', () => {
  it("puts the tree's own variables back to their starting values, and leaves shared ones", () => {
    const group = boards(1, { variables: { health: 50 }, share: [new Blackboard([target])] });
    const [board] = group;
    const names = [health, target, alarm, variable('ammo', 3), 'loose'];
    for (const name of names) board.set(name, 1);
    group.trees[0].reset();
    expect(names.map((name) => board.get(name))).toEqual([50, 1, 1, 3, undefined]);
  });

  it.each([
    [true, [99, 99, 99]],
    [false, [99, 98, 97]],
  ])('happens at every restart if resetValuesOnRestart is %s', (resetValuesOnRestart, expected) => {
    const seen = [];
    const definition = new TreeBuilder('T', { restartWhenComplete: true, resetValuesOnRestart })
      .do('Hurt', (_, context) => {
        context.set(health, context.get(health) - 1);
        seen.push(context.get(health));
      })
      .build();
    const { manager, trees } = boards(1, {}, definition);
    times(2, () => manager.update(0));
    trees[0].restart();
    manager.update(0);
    expect(seen).toEqual(expected);
  });
});
