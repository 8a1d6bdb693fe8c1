import { describe, expect, it } from 'vitest';
import { Action, BehaviorManager, bind, Blackboard, computed, event, param, TreeBuilder, variable } from 'ticktree';
import { expression } from 'ticktree/data';
import { checkpoint, rewind } from 'ticktree/rollback';
import { SpatialBuilder } from 'ticktree/spatial';
import { isSkipped } from '../../../src/runtime/engine/state/tree-flags';
import { RUNNER } from '../../../src/runtime/manager/base-tree';
import { times } from '../../support/scripted';

const health = variable('health', 100);
const patience = computed((npc) => npc.patience);
const isHurt = (limit = 30) => expression(`health < ${limit}`, [health]);

function spawn(builder, agent = {}, options) {
  const manager = new BehaviorManager();
  const tree = manager.spawn(builder.build(), agent, options);
  const tick = () => (manager.update(1), tree.status);
  return { manager, tree, tick };
}

/** It flees once `addTest`'s test holds, and until then rests. */
const coward = (addTest) =>
  new TreeBuilder('Coward')
    .selector()
    .sequence({ abort: 'lowerPriority' })
    .use(addTest)
    .do('Note', (agent) => (agent.hasFled = true))
    .idle({ id: 'flee' })
    .end()
    .idle({ id: 'rest' })
    .end();

describe('a computed value', () => {
  it("gives each agent its own time to wait, although they share the task's instance", () => {
    const manager = new BehaviorManager();
    const definition = new TreeBuilder('T').wait(patience).build();
    const trees = [1, 2].map((seconds) => manager.spawn(definition, { patience: seconds }));
    const tick = () => (manager.update(1), trees.map(({ status }) => status[0]).join(''));
    expect(times(2, tick)).toEqual(['rr', 'sr']);
  });

  it.each([true, false])("is worked out at each read of a user's param (stateless: %s)", (stateless) => {
    class Note extends Action {
      static stateless = stateless;
      amount = param(0);
      onUpdate() {
        [this.amount.value, this.amount.value].forEach((value) => this.agent.notes.push(value));
        return true;
      }
    }
    const agent = { notes: [] };
    spawn(new TreeBuilder('T').action(Note, { amount: computed(({ notes }) => notes.length) }), agent).tick();
    const other = { notes: [5] };
    spawn(new TreeBuilder('T').action(Note, { amount: computed(({ notes }) => notes.length) }), other).tick();
    expect([agent.notes, other.notes]).toEqual([
      [0, 0],
      [5, 1, 1],
    ]);
  });

  it('is held to the type that its param states', () => {
    expect(spawn(new TreeBuilder('T').wait(patience), { patience: '2' }).tick).toThrow(
      'T > wait: "seconds" must be a number of seconds, 0 or more, not "2". It comes from "computed".',
    );
  });

  it('works inside lists: weights, event arguments, transitions and considerations', () => {
    const hit = event('hit');
    const chosen = variable('chosen', null);
    const heard = [];
    const { tree, tick } = spawn(
      new TreeBuilder('T')
        .sequence()
        .weightedSelector({ weights: [computed(() => 0), patience] })
        .idle()
        .sendEvent(hit, { args: [patience] })
        .end()
        .pickBest([{ size: 1 }, { size: 9 }], chosen, {
          considerations: [
            { input: 'size', from: computed(() => 10), to: patience, weight: patience },
            { input: patience },
          ],
          filter: patience,
        })
        .states({ transitions: [{ from: 'a', to: 'b', after: patience, when: [patience, '>', computed(() => 1)] }] })
        .idle({ name: 'a' })
        .do('b', () => {})
        .end()
        .end(),
      { patience: 2 },
    );
    tree.on(hit, (value) => heard.push(value));
    expect(times(3, tick)).toEqual(['running', 'running', 'success']);
    expect([heard, tree.blackboard.get(chosen)]).toEqual([[2], { size: 1 }]);
  });

  it('sets the speed, the target and the sight of spatial tasks', () => {
    const agent = { position: { x: 0, y: 0 }, forward: { x: 1, y: 0 }, patience: 2, goal: { x: 9, y: 0 } };
    const goal = computed((npc) => npc.goal);
    const builder = new SpatialBuilder('T').sequence().canSee(goal, { lineOfSight: patience });
    spawn(builder.moveTo(goal, { speed: patience }).end(), agent).tick();
    expect(agent.position).toEqual({ x: 2, y: 0 });
  });

  it('chooses the case of a switch, and the tree of a dynamic subtree', () => {
    const inner = new TreeBuilder('Inner').wait(patience).build();
    const builder = new TreeBuilder('T').switch(patience).idle({ name: '2' });
    const { tick } = spawn(
      builder
        .subtree(
          computed(() => inner),
          { name: '1' },
        )
        .end(),
      { patience: 1 },
    );
    expect(times(2, tick)).toEqual(['running', 'success']);
  });

  it('can be read through a context, but is no variable to write, bind or declare', () => {
    const { tree, tick } = spawn(
      new TreeBuilder('T').condition('Read', (_, context) => context.get(patience) === 2),
      { patience: 2 },
    );
    expect(tick()).toBe('success');
    expect(() => tree.blackboard.set(patience, 1)).toThrow('Expected a key made by variable()');
    expect(() => new TreeBuilder('T').setVariable(patience, 1).build()).toThrow('so it takes a variable');
    expect(() => new TreeBuilder('T').hasReceivedEvent('hit', { store: patience }).build()).toThrow('"store" takes');
    expect(() => new TreeBuilder('T').declare(patience).idle().build()).toThrow('Only keys made by variable()');
    expect(() => bind(health, patience)).toThrow('cannot be bound to a computed value');
    expect(() => new Blackboard([patience])).toThrow('keys made by variable()');
    expect(() => computed(5)).toThrow('computed() takes a function, not 5.');
  });

  it('is polled in a class that would otherwise observe', () => {
    const agent = { patience: 5 };
    const { tree, tick } = spawn(
      coward((b) => b.compare(patience, '<', 3)),
      agent,
    );
    times(2, tick);
    agent.patience = 1;
    tick();
    expect(tree.statusOf('flee')).toBe('running');
  });
});

describe.each([
  ['a condition', (limit) => (b) => b.condition('Hurt', isHurt(limit))],
  ['a comparison', (limit) => (b) => b.compare(isHurt(limit), '==', true)],
  ['a guard', (limit) => (b) => b.guard('Hurt', isHurt(limit), { abort: 'lowerPriority' }).wait(0)],
])('%s that reads only variables', (_, test) => {
  it('lets its tree sleep until one of them changes', () => {
    const { tree, tick } = spawn(coward(test()));
    times(2, tick);
    expect(isSkipped(tree[RUNNER])).toBe(true);
    tree.blackboard.set('health', 10);
    tick();
    expect(tree.statusOf('flee')).toBe('running');
  });

  it("follows a subtree's binding, also that of a dynamic one", () => {
    const shield = variable('shield', 100);
    const inner = coward(test()).build();
    for (const definition of [inner, variable('plan', inner)]) {
      const builder = new TreeBuilder('T').subtree(definition, { bind: [bind(health, shield)] });
      const { tree, tick } = spawn(builder);
      times(2, tick);
      tree.blackboard.set(health, 10);
      tick();
      expect(tree.agent.hasFled).toBe(undefined);
      tree.blackboard.set(shield, 10);
      tick();
      expect(tree.agent.hasFled).toBe(true);
    }
  });

  it('is asked again after a swap has changed it, and not after one that has not', () => {
    const { tree, tick } = spawn(coward(test()));
    times(2, tick);
    tree.swap(coward(test()).build());
    expect(isSkipped(tree[RUNNER])).toBe(true);
    tree.swap(coward(test(200)).build());
    tick();
    expect(tree.statusOf('flee')).toBe('running');
  });

  it('is asked again after a load into a patched tree, and observes after any load', () => {
    const { tree, tick } = spawn(coward(test()));
    times(2, tick);
    const snapshot = JSON.parse(JSON.stringify(tree.snapshot()));
    const manager = new BehaviorManager();
    const [same, patched] = [30, 200].map((limit) => manager.restore(snapshot, coward(test(limit)).build(), {}));
    manager.update(1);
    expect([same.statusOf('rest'), patched.statusOf('flee')]).toEqual(['running', 'running']);
    same.blackboard.set(health, 1);
    manager.update(1);
    expect(same.statusOf('flee')).toBe('running');
  });

  it('observes again after a rewind, and in a squad', () => {
    const { manager, tree, tick } = spawn(coward(test()));
    times(2, tick);
    const saved = checkpoint(manager);
    tree.blackboard.set(health, 10);
    tick();
    rewind(manager, saved);
    tick();
    expect(tree.statusOf('rest')).toBe('running');
    const squad = new Blackboard([health]);
    squad.set(health, 5);
    tree.join(squad);
    tick();
    expect(tree.statusOf('flee')).toBe('running');
  });
});
