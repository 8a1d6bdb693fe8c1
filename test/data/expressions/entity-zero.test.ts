import { TreeBuilder, bind, variable } from 'ticktree';
import { expression } from 'ticktree/data';
import { record } from 'ticktree/debug';
import { describe, expect, it } from 'vitest';
import { runningTree } from '../../support/running-tree';

const foe = variable('foe', 0, { entity: true });
const ally = variable('ally', null, { entity: true });
const ammo = variable('ammo', 0);
const written = (text) => expression(text, [foe, ally, ammo]);

describe.each([false, true])('while it is recorded: %s', (isRecorded) => {
  function run(fragment) {
    const running = runningTree(fragment);
    if (isRecorded) record(running.manager);
    running.tick();
    return running.tree;
  }

  it.each([
    ['foe', 'success'],
    ['not foe', 'failure'],
    ['foe and ammo == 0', 'success'],
    ['ally or foe', 'success'],
    ['ally ?? foe', 'success'],
    ['(foe ? 1 : 2) == 1', 'success'],
    ['foe == 0', 'success'],
    ['ally', 'failure'],
    ['ammo', 'failure'],
    ['foe and ammo', 'failure'],
    ['foe * 1', 'failure'],
  ])('the condition %s gives %s for entity 0', (text, expected) => {
    expect(run((b) => b.condition('C', written(text))).status).toBe(expected);
  });

  it('is still 0 as a value', () => {
    expect(run((b) => b.setVariable(ally, written('foe or 5'))).blackboard.get(ally)).toBe(0);
  });

  const target = variable('target', null);
  const machine = (b, when) =>
    b
      .states({ transitions: [{ to: 'B', when }] })
      .idle({ name: 'A' })
      .wait(0, { name: 'B' })
      .end();

  it.each([
    ['the variable', foe, 'success'],
    ['an expression', written('foe'), 'success'],
    ['a variable that is bound to it', target, 'success'],
    ['an expression of that one', expression('target', [target]), 'success'],
    ['a plain number', ammo, 'running'],
  ])('passes the test of a transition as %s', (_, when, expected) => {
    const inner = machine(new TreeBuilder('Inner'), when).build();
    expect(run((b) => b.subtree(inner, { bind: [bind(target, foe)] })).status).toBe(expected);
  });
});
