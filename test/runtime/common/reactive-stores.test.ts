import { reactive, ref } from '@vue/reactivity';
import { proxy, snapshot } from 'valtio/vanilla';
import { describe, expect, it } from 'vitest';
import { Action, BehaviorManager, bind, Blackboard, computed, event, TreeBuilder, variable } from 'ticktree';
import { CoreManager } from 'ticktree/core';
import { expression, TaskRegistry } from 'ticktree/data';
import { explain, loadRecording, record, saveRecording } from 'ticktree/debug';
import { checkpoint, rewind } from 'ticktree/rollback';
import { Coverage } from 'ticktree/testing';

const alarm = variable('alarm', 0);
const noises = variable('noises', []);
const hit = event('hit');

class Nap extends Action {
  static meta = { type: 'nap' };
  naps = 0;
  onUpdate() {
    this.naps++;
    return 'running';
  }
}
const nap = new TreeBuilder('Nap').declare(alarm).action(Nap, { id: 'nap' }).build();

describe.each([
  ["Vue's reactive", reactive],
  ["Vue's ref", (state) => ref(state).value],
  ["Valtio's proxy", proxy],
  ["Valtio's snapshot", (state) => snapshot(proxy(state))],
])('%s', (_, hold) => {
  it('holds the objects of the library as they are', () => {
    const manager = new BehaviorManager();
    const tree = manager.spawn(nap, 1);
    const recorder = record(manager);
    manager.update(1);
    const [task] = tree.findTasks(Nap);
    const things = {
      manager,
      coreManager: new CoreManager(),
      tree,
      blackboard: tree.blackboard,
      globals: manager.globals,
      squad: new Blackboard([alarm]),
      definition: nap,
      taskInfo: nap.task('nap'),
      task,
      context: task.context,
      builder: new TreeBuilder('T'),
      computed: computed(() => 1),
      expression: expression('alarm > 0', [alarm]),
      checkpoint: checkpoint(manager),
      recorder,
      recordedTree: recorder.trees[0],
      recording: loadRecording(saveRecording(recorder)),
      registry: new TaskRegistry(),
      coverage: new Coverage(),
    };
    const held = hold({ ...things });
    expect(Object.keys(things).filter((name) => held[name] !== things[name])).toEqual([]);
  });

  it('runs, saves, rewinds and explains a game that it holds', () => {
    const game = hold({ manager: new BehaviorManager(), nap, squads: [new Blackboard([alarm])] });
    const { trees, recorder } = hold({
      recorder: record(game.manager),
      trees: [game.manager.spawn(game.nap, 1, { share: game.squads })],
    });
    game.manager.update(1);
    const { past, save } = hold({ past: checkpoint(game.manager), save: trees[0].snapshot() });
    trees[0].blackboard.set(alarm, 1);
    expect(game.squads[0].get(alarm)).toBe(1);
    expect(explain(recorder, trees[0], 'nap').text).toContain('running');
    rewind(game.manager, past);
    expect(game.squads[0].get(alarm)).toBe(0);
    expect(game.manager.restore(save, game.nap, 2).findTasks(Nap)[0].naps).toBe(1);
  });

  it('holds keys and bindings that still work', () => {
    const keys = hold({ alarm, noises, hit, binding: bind(alarm, 5) });
    const inner = new TreeBuilder('Inner').setVariable(keys.noises, keys.alarm).build();
    const builder = new TreeBuilder('T').sequence().hasReceivedEvent(keys.hit);
    const manager = new BehaviorManager();
    const tree = manager.spawn(
      builder
        .subtree(inner, { bind: [keys.binding] })
        .end()
        .build(),
    );
    expect(tree.blackboard.get(keys.noises)).toEqual([]);
    tree.send(keys.hit);
    manager.update(1);
    expect(tree.blackboard.get(noises)).toBe(5);
  });
});

it('does not take an object of the library for a list of candidates', () => {
  expect(() => new TreeBuilder('T').pickBest(new Blackboard(), alarm).build()).toThrow('"candidates" must be');
});
