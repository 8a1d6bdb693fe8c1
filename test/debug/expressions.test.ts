import { expect, test } from 'vitest';
import { BehaviorManager, TreeBuilder, variable } from 'ticktree';
import { expression, loadTree, TaskRegistry } from 'ticktree/data';
import { explain, loadRecording, record, saveRecording, toOutline } from 'ticktree/debug';

const health = variable('health', 80);
const keys = [health, variable('maxHealth', 100), variable('ammo', 2), variable('target', null)];
const HURT = 'health / maxHealth < 0.3 and ammo > 0';
const NOT_HURT = 'health / maxHealth < 0.3 is false: health is 80 and maxHealth is 100.';

const sentry = (text, options?) =>
  new TreeBuilder('Sentry')
    .selector({ abort: 'self' })
    .sequence({ abort: 'both' })
    .condition('Test', expression(text, keys, options), { id: 'test' })
    .idle({ id: 'flee' })
    .end()
    .wait(expression('ammo * 50', keys), { id: 'rest' })
    .end()
    .build();

function watch(definition, agent = {}, options = {}) {
  const manager = new BehaviorManager();
  const recorder = record(manager, options);
  const tree = manager.spawn(definition, agent);
  manager.update(1);
  /** It also holds a saved recording to the same answer. */
  const why = (id, when?) => {
    const explanation = explain(recorder, tree, id, when);
    const saved = loadRecording(saveRecording(recorder));
    expect(explain(saved, saved.trees[0], id, when)).toEqual(explanation);
    return explanation;
  };
  return { manager, tree, why };
}

test('an explanation shows the clause that decided, and its parts', () => {
  const { why } = watch(sentry(HURT));
  expect(why('test').text).toContain(` ${NOT_HURT}`);
  expect(why('flee').parts).toEqual([NOT_HURT]);
  expect(why('rest').parts).toEqual(['ammo * 50 is 100: ammo is 2.']);
});

test('an abort keeps the parts of its time, and so does a past tick', () => {
  const { manager, tree, why } = watch(sentry(HURT));
  for (const value of [20, 10]) {
    tree.blackboard.set(health, value);
    manager.update(1);
  }
  expect(why('rest').parts[0]).toBe(`${HURT} is true: health is 20, maxHealth is 100 and ammo is 2.`);
  expect(why('flee', { tick: 1 }).parts).toEqual([NOT_HURT]);
});

test('the parts outlast the entries that a short recording drops', () => {
  const { manager, why } = watch(sentry(HURT), {}, { maxTicks: 2 });
  for (let tick = 0; tick < 6; tick++) manager.update(1);
  expect(why('flee').parts).toEqual([NOT_HURT]);
});

test.each([
  ['target', 'target is unset.'],
  [
    'target.hp > 1 or agent.gun.name == "axe"',
    'target.hp > 1 or agent.gun.name == "axe" is false: target.hp is unset and agent.gun.name is "bow".',
  ],
  [
    '(ammo > 5 ? health : time / 3) > agent.luck',
    '(ammo > 5 ? health : time / 3) > agent.luck is false: ammo is 2, time is 1 and agent.luck is 0.666667.',
  ],
])('the parts of %s', (text, sentence) => {
  expect(watch(sentry(text), { gun: { name: 'bow' }, luck: 2 / 3 }).why('test').parts).toEqual([sentence]);
});

test('recording calls no function a second time', () => {
  let calls = 0;
  const registry = new TaskRegistry().add('threat', () => ++calls);
  const { why } = watch(sentry('threat() > 5', { registry }));
  expect([why('test').parts, calls]).toEqual([['threat() > 5 is false: threat() is 1.'], 1]);
});

test('a machine tells the parts of the transitions that it waits for', () => {
  const definition = new TreeBuilder('Machine')
    .states({ transitions: [{ to: 'Flee', when: expression(HURT, keys) }] })
    .idle({ name: 'Calm' })
    .idle({ name: 'Flee' })
    .end()
    .build();
  const { manager, why } = watch(definition);
  manager.update(1);
  expect(why('Flee').text).toContain(`waits for \${${HURT}} to be true. ${NOT_HURT}`);
});

test('an outline shows the text', () => {
  expect(toOutline(sentry(HURT))).toContain(`run=\${${HURT}}`);
});

test('a guard with no name goes by its expression', () => {
  const root = { type: 'guard', params: { run: { $expr: 'hp > 5' } }, children: [{ type: 'idle', id: 'rest' }] };
  const definition = loadTree({ format: 'ticktree', version: 1, name: 'Own', variables: { hp: { initial: 3 } }, root });
  expect(watch(definition).why('rest').text).toContain('the guard "hp > 5" was closed');
  expect(toOutline(definition)).toBe('Own\n  guard run=${hp > 5}\n    idle\n');
});
