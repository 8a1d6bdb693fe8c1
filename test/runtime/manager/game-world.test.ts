import { Action, BehaviorManager, TreeBuilder, variable } from 'ticktree';
import { checkpoint, checksum, rewind } from 'ticktree/rollback';
import { testTask } from 'ticktree/testing';
import { expect, test } from 'vitest';

class Eat extends Action {
  static meta = { type: 'Eat' };

  onUpdate() {
    this.context.world.meals[this.agent]++;
    return true;
  }
}

const eater = new TreeBuilder('Eater').repeat().action(Eat).build();

test('classes, functions and dynamic subtrees reach the world, also for entity 0', () => {
  const job = variable('job', () => new TreeBuilder('Job').action(Eat).build());
  const definition = new TreeBuilder('Worker')
    .sequence()
    .action(Eat)
    .do('Snack', (id, { world }) => (world.meals[id] += 10))
    .subtree(job)
    .end()
    .build();
  const world = { meals: [0, 0] };
  const manager = new BehaviorManager({ world });
  manager.spawn(definition, 0);
  manager.update(0.1);
  expect(world.meals).toEqual([12, 0]);
});

test('a snapshot leaves the world out, and restored trees use that of their manager', () => {
  const first = new BehaviorManager({ world: { meals: [0], name: 'the first world' } });
  first.spawn(eater, 0);
  first.update(0.1);
  const text = JSON.stringify(first.snapshot());
  expect(text).not.toContain('the first world');

  const world = { meals: [5] };
  const second = new BehaviorManager({ world });
  second.restoreAll(JSON.parse(text), { definitions: [eater] });
  second.update(0.1);
  expect(world.meals).toEqual([6]);
});

test('a rewind and a checksum leave the world alone, even where a task keeps it in a field', () => {
  class Keeper extends Action {
    static meta = { type: 'keeper' };
    kept = null;
    onUpdate() {
      this.kept = this.context.world;
      return 'running';
    }
  }
  const world = { meals: [0] };
  const manager = new BehaviorManager({ world });
  manager.spawn(new TreeBuilder('Keeper').action(Keeper).build(), 0);
  manager.update(0.1);
  const [saved, sum] = [checkpoint(manager), checksum(manager)];
  world.meals = [7];
  rewind(manager, saved);
  expect(world.meals).toEqual([7]);
  expect(checksum(manager)).toBe(sum);
});

test('a task that keeps the world in a field is restored with the world of its manager', () => {
  class Keeper extends Action {
    static meta = { type: 'keeper' };
    kept = null;
    onStart() {
      this.kept = this.context.world;
    }
    onUpdate() {
      this.kept.meals[0]++;
      return 'running';
    }
  }
  const definition = new TreeBuilder('Keeper').action(Keeper).build();
  const first = new BehaviorManager({ world: { meals: [0], name: 'the first world' } });
  first.spawn(definition, 0);
  first.update(0.1);
  const text = JSON.stringify(first.snapshot());
  expect(text).not.toContain('the first world');

  const world = { meals: [5] };
  const second = new BehaviorManager({ world });
  second.restoreAll(JSON.parse(text), { definitions: [definition] });
  second.update(0.1);
  expect(world.meals).toEqual([6]);
});

test('without a world, the error says how to give one', () => {
  const manager = new BehaviorManager();
  manager.spawn(eater, 0);
  expect(() => manager.update(0.1)).toThrow(/Eater > .*Eat: .*new BehaviorManager\(\{ world \}\)/);
});

test('testTask takes a world', () => {
  const world = { meals: [0, 0] };
  testTask(Eat, { agent: 1, world }).tick();
  expect(world.meals).toEqual([0, 1]);
});
