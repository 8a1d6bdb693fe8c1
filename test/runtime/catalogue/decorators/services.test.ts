import { describe, expect, it } from 'vitest';
import { Service, variable } from 'ticktree';
import { running, script, times } from '../../../support/scripted';
import { aborted, began, play, tree } from '../composites/steps';

describe('service', () => {
  function served(options, spawn = {}) {
    const calls = [];
    const run = play(
      tree()
        .service('S', () => calls.push(run.tree.time), options)
        .idle(),
      spawn,
    );
    return { ...run, calls };
  }

  it('is called before its child, and no more after it', () => {
    const log = [];
    const result = script('RS');
    const { tick } = play(
      tree()
        .sequence()
        .service('S', () => log.push('S'))
        .action('A', () => (log.push('A'), result()))
        .idle()
        .end(),
    );
    times(4, () => tick());
    expect(log.join('')).toBe('SASA');
  });

  it('keeps its interval over a sleeping child, and begins again after an abort', () => {
    const run = served({ interval: variable('interval', 3) });
    times(5, () => run.tick(1));
    run.tree.restart();
    times(4, () => run.tick(1));
    expect(run.calls).toEqual([1, 4, 6, 9]);
  });

  it('from a class, is seen by a guard in the same tick', () => {
    const alarm = variable('alarm', false);
    class Listens extends Service {
      onService() {
        this.blackboard.set(alarm, this.time >= 2);
      }
    }
    const { tick, expectTrace } = play(
      tree()
        .service(Listens, { interval: 2 })
        .selector()
        .blackboardGuard(alarm, '==', true, { abort: 'both' })
        .action('A', running)
        .action('Low', running)
        .end(),
    );
    tick();
    tick(2);
    expectTrace(began('Low'), aborted('Low'), began('A'));
  });

  it('deviates both ways within bounds, by the seed', () => {
    const gaps = (seed) => {
      const { tick, calls } = served({ interval: 2, deviation: 1 }, { seed });
      times(800, () => tick(0.25));
      return calls.slice(1).map((time, index) => time - calls[index]);
    };
    expect([Math.min(...gaps(1)), Math.max(...gaps(1))]).toEqual([1.25, 3]);
    expect(gaps(1)).toEqual(gaps(1));
    expect(gaps(2)).not.toEqual(gaps(1));
  });

  it.each(['interval', 'deviation'])('refuses a negative %s', (option) => {
    expect(() => served({ [option]: -1 })).toThrow(`"${option}" must be`);
  });
});

describe('sync', () => {
  const health = variable('health', 0);
  const synced = (agent, options) =>
    play(
      tree()
        .sync(health, { property: 'hp', ...options })
        .idle(),
      { agent },
    );

  it('reads a property at its interval, until it is aborted', () => {
    const agent = { hp: 0 };
    const { tick, abort, blackboard } = synced(agent, { interval: 2 });
    const step = () => (agent.hp++, tick(1), blackboard.get(health));
    expect(times(4, step)).toEqual([1, 1, 3, 3]);
    abort();
    expect(times(2, step)).toEqual([3, 3]);
  });

  it('reads a getter and a method', () => {
    for (const agent of [
      {
        base: 4,
        get hp() {
          return this.base;
        },
      },
      {
        base: 4,
        hp() {
          return this.base;
        },
      },
    ]) {
      const { tick, blackboard } = synced(agent, {});
      tick();
      expect(blackboard.get(health)).toBe(4);
    }
  });

  it('both ways, follows the side that changed, and the far one in a conflict', () => {
    const agent = { hp: 5 };
    const { tick, blackboard } = synced(agent, { direction: 'both' });
    const both = () => (tick(), [agent.hp, blackboard.get(health)]);
    expect(both()).toEqual([5, 5]);
    blackboard.set(health, 6);
    expect(both()).toEqual([6, 6]);
    agent.hp = 7;
    blackboard.set(health, 8);
    expect(both()).toEqual([7, 7]);
  });

  it.each(['out', 'both'] as const)('%s, does not lose what its child wrote in its last tick', (direction) => {
    const agent = { hp: 5 };
    play(tree().sync(health, { property: 'hp', direction }).setVariable(health, 9), { agent }).tick();
    expect(agent.hp).toBe(9);
  });

  it('out, does not lose a write when aborted, nor send out a reset', () => {
    const agent = { hp: 5 };
    const run = synced(agent, { direction: 'out', interval: 9 });
    run.tick();
    run.blackboard.set(health, 3);
    run.tree.reset();
    expect(agent.hp).toBe(3);
  });

  it('follows a global', () => {
    const other = variable('worldHealth', 3, { scope: 'global' });
    const { tick, blackboard, manager } = play(tree().sync(health, { other, direction: 'both' }).idle());
    tick();
    expect(blackboard.get(health)).toBe(3);
    blackboard.set(health, 4);
    tick();
    expect(manager.globals.get(other)).toBe(4);
  });

  it("follows another tree's variable, for as long as there is one", () => {
    const { tick, blackboard, manager } = play(
      tree().sync(health, { other: health, group: 'boss', direction: 'both' }).idle(),
    );
    expect(tick()).toBe('running');
    const boss = manager.spawn(tree().idle().build(), {}, { group: 'boss' });
    boss.blackboard.set(health, 7);
    tick();
    expect(blackboard.get(health)).toBe(7);
    blackboard.set(health, 8);
    tick();
    expect(boss.blackboard.get(health)).toBe(8);
    boss.destroy();
    expect([tick(), blackboard.get(health)]).toEqual(['running', 8]);
  });

  it('says what is wrong', () => {
    expect(() => synced({}, { property: undefined })).toThrow('either a "property"');
    expect(() => synced({}, { other: health })).toThrow('either a "property"');
    expect(() => synced({}, { group: 'boss' })).toThrow('For another tree');
    expect(synced({}, {}).tick).toThrow('no property "hp"');
    expect(synced({ hp: () => 1 }, { direction: 'out' }).tick).toThrow('can only be read');
  });
});
