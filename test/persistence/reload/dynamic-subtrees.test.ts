import { describe, expect, it } from 'vitest';
import { BehaviorManager, bind, Blackboard, Conditional, param, TreeBuilder, variable } from 'ticktree';
import type { TreeDefinition, Value } from 'ticktree';
import { checkpoint, rewind } from 'ticktree/rollback';

const slot = variable<TreeDefinition | null>('slot', null);
const speed = variable('speed', 0);

describe('a swap of a definition that runs as a dynamic subtree', () => {
  const said: string[] = [];
  const combat = (word: string): TreeDefinition =>
    new TreeBuilder(`Combat ${word}`)
      .sequence({ id: 'all' })
      .wait(2)
      .do('Say', () => said.push(word))
      .end()
      .build();
  const [old, next] = [combat('old'), combat('new')];
  const brain = (key = slot): TreeDefinition =>
    new TreeBuilder('Brain', { restartWhenComplete: true }).subtree(key).build();
  const run = (manager: BehaviorManager, frames: number): string[] => {
    said.length = 0;
    for (let frame = 0; frame < frames; frame++) manager.update(1);
    return said.slice();
  };

  it('keeps the running wait, and reaches later starts and snapshots', () => {
    const [manager, outer] = [new BehaviorManager(), brain()];
    manager.spawn(outer, undefined, { variables: { slot: old } });
    run(manager, 2);
    expect(manager.swap(old, next)).toEqual([]);
    const snapshot = manager.snapshot();
    expect(run(manager, 1)).toEqual(['new']);
    expect(run(manager, 3)).toEqual(['new']);
    manager.restoreAll(snapshot, { definitions: [outer, next] });
    expect(run(manager, 1)).toEqual(['new']);
  });

  it('reaches a nested one, from inside a hook', () => {
    const manager = new BehaviorManager();
    const middle = new TreeBuilder('Middle')
      .parallel()
      .subtree(variable('deep', () => old))
      .do('Reload', () => manager.swap(old, next))
      .end()
      .build();
    manager.spawn(brain(), undefined, { variables: { slot: middle } });
    expect(run(manager, 3)).toEqual(['new']);
  });

  it.each(['spawn', 'initial', 'global', 'squad'])('outlasts a reset, with the definition given by %s', (source) => {
    const scope = source === 'global' ? 'global' : 'tree';
    const key = source === 'spawn' ? slot : variable<TreeDefinition | null>('slot', () => old, { scope });
    const manager = new BehaviorManager();
    const tree = manager.spawn(brain(key), undefined, {
      variables: source === 'spawn' ? { slot: old } : {},
      share: source === 'squad' ? [new Blackboard([key])] : [],
    });
    manager.swap(old, next);
    tree.reset();
    tree.start();
    expect(run(manager, 3)).toEqual(['new']);
  });
});

describe('a swap of the tree around a dynamic subtree', () => {
  const outer = (value: Value<number>): TreeDefinition =>
    new TreeBuilder('Outer').subtree(slot, { bind: [bind(speed, value)] }).build();

  it.each([
    [1, 2],
    [variable('walk', 1), variable('run', 2)],
    [1, variable('run', 2)],
  ])('gives it the new binding while it runs, and asks its watches again', (before, after) => {
    class IsSlow extends Conditional {
      speed = param(0);
      override onUpdate(): boolean {
        return this.speed.value < 2;
      }
    }
    const inner = new TreeBuilder('Inner')
      .sequence({ abort: 'self' })
      .condition(IsSlow, { speed })
      .idle()
      .end()
      .build();
    const manager = new BehaviorManager();
    const tree = manager.spawn(outer(before), undefined, { variables: { slot: inner } });
    manager.update(1);
    tree.swap(outer(before));
    manager.update(1);
    expect(tree.status).toBe('running');
    const point = checkpoint(manager);
    tree.swap(outer(after));
    manager.update(1);
    expect(tree.status).toBe('failure');

    rewind(manager, point);
    manager.update(1);
    expect(tree.status).toBe('running');
    if (typeof before === 'number') return;
    tree.blackboard.set(before.name, 3);
    manager.update(1);
    expect(tree.status).toBe('failure');
  });
});

describe('a changed initial value', () => {
  const keysOf = (value: number) => [
    variable('own', [{ value }]),
    variable('squad', value),
    variable('all', value, { scope: 'global' }),
  ];
  const make = (value: number): TreeDefinition =>
    new TreeBuilder('Tuned')
      .declare(...keysOf(value))
      .idle()
      .build();

  it('reaches only the variables that nothing has set or changed', () => {
    const [manager, old] = [new BehaviorManager(), make(1)];
    const share = [new Blackboard([keysOf(1)[1]])];
    const trees = [{}, {}, { own: [{ value: 1 }] }].map((variables) =>
      manager.spawn(old, undefined, { share, variables }),
    );
    for (const tree of trees) for (const name of ['own', 'all']) tree.blackboard.get(name);
    (trees[1].blackboard.get('own') as { value: number }[])[0].value = 7;
    manager.swap(old, make(2));
    const value = 2;
    expect(trees.map((tree) => tree.blackboard.get('own'))).toEqual([[{ value }], [{ value: 7 }], [{ value: 1 }]]);
    expect([share[0].get('squad'), manager.globals.get('all')]).toEqual([value, value]);
  });

  it('reaches a global while no tree runs', () => {
    const manager = new BehaviorManager();
    manager.globals.get(variable('all', 1, { scope: 'global' }));
    manager.swap(make(1), make(2));
    expect(manager.globals.get('all')).toBe(2);
  });
});
