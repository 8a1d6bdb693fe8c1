import { describe, expect, it } from 'vitest';
import { BehaviorManager, Blackboard, TaskError, variable } from 'ticktree';
import { loadTree, saveTree, TaskRegistry } from 'ticktree/data';
import { fileOf } from './support';

const registry = new TaskRegistry().add('health', (npc) => npc.health);
const idle = { type: 'idle' };
const hp = { $var: 'hp' };
const compare = (params) => ({ type: 'compare', params: { operator: '<', ...params } });
const strike = { name: 'Strike', variables: { damage: { initial: 8 } }, root: idle };

describe('a file with a mistake that the builder refuses', () => {
  it.each([
    ['Write { "$var": "hp" }', compare({ left: 'hp', right: 30 })],
    ['Write { "$var": "hp" }', compare({ left: 'hp', operator: '==', right: 'full' })],
    ['a function < 30 never changes', compare({ left: { $fn: 'health' }, right: 30 })],
    ['"hp" < undefined never changes', compare({ left: hp })],
    ['never changes', { type: 'blackboardGuard', params: { variable: hp, test: '==', value: '1' }, children: [idle] }],
    [
      'Transition 1: ',
      { type: 'states', params: { transitions: [{ to: 'idle', when: [hp, '<', 'x'] }] }, children: [idle] },
    ],
    ['"damage" must be a number, not "16"', { type: 'subtree', bind: { damage: '16' }, tree: strike }],
    ['Did you mean "damage"?', { type: 'subtree', bind: { damgae: 16 }, tree: strike }],
  ])('opens with the error %s, saves as it was, and halts at that task', (message, task) => {
    const file = fileOf(
      { type: 'sequence', children: [{ type: 'wait', params: { seconds: 1 } }, task] },
      { variables: { hp: { initial: 10 } } },
    );
    const problems = [];
    const definition = loadTree(file, { registry, onWarning: (problem) => problems.push(problem) });
    expect(problems).toMatchObject([{ severity: 'error', message: expect.stringContaining(message) }]);
    expect(JSON.parse(saveTree(definition))).toEqual(file);

    const manager = new BehaviorManager({ onError() {} });
    const tree = manager.spawn(definition, { health: 10 });
    manager.update(1);
    expect(tree.state).toBe('running');
    manager.update(1);
    expect(tree.error).toBeInstanceOf(TaskError);
    expect(tree.error.message).toContain(message);
    expect(tree.error.path).toBe(definition.tasks[2].path);
  });
});

describe("a file's variable that is named like a global", () => {
  const night = variable('night', false, { scope: 'global' });
  const sleeper = (scope) =>
    fileOf(
      { type: 'blackboardGuard', abort: 'self', params: { variable: { $var: 'night' } }, children: [idle] },
      { variables: { night: { initial: false, ...(scope && { scope }) } } },
    );
  const REFUSAL = 'The variable "night" states no scope in its file';

  function play(act) {
    const errors = [];
    const manager = new BehaviorManager({ onError: (error) => errors.push(error.message) });
    act(manager);
    manager.update(1);
    manager.update(1);
    return errors;
  }

  it('halts the tree if it states no scope, whichever comes first, and after a swap', () => {
    const definition = loadTree(sleeper());
    const acts = [
      (manager) => (manager.globals.set(night, true), manager.spawn(definition)),
      (manager) => (manager.spawn(definition), manager.update(1), manager.update(1), manager.globals.set(night, true)),
      (manager) => (manager.spawn(definition), manager.globals.set('night', true)),
      (manager) => manager.spawn(loadTree(sleeper('global'))).swap(definition),
    ];
    for (const act of acts) expect(play(act)).toEqual([expect.stringContaining(REFUSAL)]);
  });

  it("is fine if it states a scope, which is saved again, or is a squad's", () => {
    const errors = play((manager) => {
      manager.globals.set(night, true);
      manager.spawn(loadTree(sleeper('global')));
      manager.spawn(loadTree(saveTree(loadTree(sleeper('tree')))));
      manager.spawn(loadTree(sleeper()), {}, { share: [new Blackboard([variable('night', false)])] });
    });
    expect(errors).toEqual([]);
  });
});
