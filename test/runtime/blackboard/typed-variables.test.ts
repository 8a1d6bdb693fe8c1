import { describe, expect, it } from 'vitest';
import { BehaviorManager, bind, Blackboard, TreeBuilder, variable } from 'ticktree';

const ammo = variable('ammo', 3, { type: 'count', max: 10, description: 'Arrows left.' });
const archer = (key = ammo) => new TreeBuilder('Archer').addToVariable(key, -2).build();

describe('a typed variable', () => {
  it.each([
    [{ type: 'seconds' }, -1, '"x" must be a number of seconds, 0 or more, not -1.'],
    [{ min: 1 }, 0, '"x" must be 1 or more, not 0.'],
    [{ max: 1 }, 2, '"x" must be 1 or less, not 2.'],
    [{ max: 1 }, '0', '"x" must be a number, not "0".'],
    [{ min: 0 }, NaN, '"x" must be a number, not NaN.'],
    [{ choices: ['a', 'b'] }, 'c', '"x" must be one of "a", "b", not "c".'],
  ])('with %j refuses %j as its initial value, from its function and in a write', (declared, value, message) => {
    expect(() => variable('x', value, declared)).toThrow(message);
    expect(() => new Blackboard().get(variable('x', () => value, declared))).toThrow(message);
    const board = new Blackboard([variable('x', null, declared)]);
    expect(() => board.set('x', value)).toThrow(message);
    board.clear('x');
    expect(board.get('x')).toBe(null);
  });

  it.each([
    [{ maximum: 1 }, 'there is no option "maximum". Use one of: scope, entity, type, min, max,'],
    ['global', 'the options must be an object'],
    [{ type: 'int' }, '"type" must be one of'],
    [{ min: '1' }, '"min" must be a number'],
    [{ min: 2, max: 1 }, '"max" must be 2 or more'],
    [{ choices: [] }, '"choices" must be an array with a value'],
    [{ description: 1 }, '"description" must be a string'],
  ])('cannot be declared with %j', (declared, message) => {
    expect(() => variable('x', null, declared)).toThrow(message);
  });

  it('halts the task that writes a wrong value, and keeps the old one', () => {
    const manager = new BehaviorManager({ onError() {} });
    const tree = manager.spawn(archer(), {}, { variables: { ammo: 1 } });
    manager.update(1);
    expect(tree.error.message).toContain(
      'addToVariable: The variable "ammo" must be a whole number, 0 or more, not -1.',
    );
    expect(tree.blackboard.get(ammo)).toBe(1);
  });

  it('is checked in the private copy that a bound constant makes', () => {
    const manager = new BehaviorManager();
    manager.spawn(new TreeBuilder('T').subtree(archer(), { bind: [bind(ammo, 1)] }).build());
    expect(() => manager.update(1)).toThrow('"Archer/ammo" must be a whole number');
  });

  it('refuses a spawn with a wrong value', () => {
    const manager = new BehaviorManager();
    const definition = new TreeBuilder('T').declare(ammo).idle().build();
    expect(() => manager.spawn(definition, {}, { variables: { ammo: 11 } })).toThrow('10 or less');
    expect(manager.trees).toEqual([]);
  });

  it('keeps a value from before a patch narrowed its range, in a load, a swap and a reset', () => {
    const narrowed = archer(variable('ammo', 3, { max: 5 }));
    const manager = new BehaviorManager();
    const tree = manager.spawn(archer(), {}, { variables: { ammo: 9 } });
    const loaded = manager.restore(tree.snapshot(), narrowed, {});
    tree.swap(narrowed);
    for (const each of [tree, loaded]) {
      each.reset();
      expect(each.blackboard.get('ammo')).toBe(9);
      expect(() => each.blackboard.set('ammo', 8)).toThrow('5 or less');
    }
  });
});

describe("spawn's variables", () => {
  const definition = new TreeBuilder('T')
    .declare(variable('patience', 1), variable('hp', 1), variable('slot1', 1))
    .idle()
    .build();
  const spawn = (variables, share) => new BehaviorManager().spawn(definition, {}, { variables, share });

  it.each(['patiense', 'Patience', 'patince', 'patiencee', 'pateince', 'atience', 'HP'])('refuse %s', (name) => {
    expect(() => spawn({ [name]: 2 })).toThrow(`Spawning "T": There is no variable "${name}". Did you mean`);
  });

  it.each(['mp', 'slot2', 'patient', 'courage'])('take %s, which functions may use', (name) => {
    expect(spawn({ [name]: 2 }).blackboard.get(name)).toBe(2);
  });

  it('take a near name that stands beside the declared one', () => {
    expect(spawn({ patiences: 2, patience: 3 }).blackboard.get('patiences')).toBe(2);
  });

  it.each(['patience', 'morale'])("refuse %s, which is the squad's", (name) => {
    const squad = new Blackboard([variable(name, 5)]);
    expect(() => spawn({ [name]: 2 }, [squad])).toThrow(`Spawning "T": The variable "${name}" is shared.`);
    expect(squad.get(name)).toBe(5);
  });

  it("refuse a global, and keep an undeclared name apart from another tree's global", () => {
    const night = variable('night', false, { scope: 'global' });
    const manager = new BehaviorManager();
    const owl = new TreeBuilder('Owl').declare(night).idle().build();
    manager.globals.set(night, true);
    expect(() => manager.spawn(owl, {}, { variables: { night: false } })).toThrow('"night" is shared');
    expect(manager.trees).toEqual([]);
    expect(manager.spawn(definition, {}, { variables: { night: false } }).blackboard.get('night')).toBe(false);
    expect(manager.globals.get(night)).toBe(true);
  });
});
