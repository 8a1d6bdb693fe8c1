import { readFileSync } from 'node:fs';
import { Action, Composite, Conditional, param, taskRefs } from 'ticktree';
import { importBehavior3, importMdsl, saveTree, TaskRegistry } from 'ticktree/data';
import { expect, test } from 'vitest';
import * as demoTasks from '../../../../examples/demo/tasks';
import { readTaskModule } from '../../../../src/tools/compile/task-module';
import { node, treeOf } from '../../../data/behavior3/files';
import { simulate } from './support';
import { file, fn, task } from './tree-data';

class Near extends Conditional {
  range = param.required();
  found = param.output();
  onUpdate() {
    throw new Error('The game ran.');
  }
}
class Work extends Action {
  onUpdate() {
    throw new Error('The game ran.');
  }
}
class Together extends Composite {
  canRunParallelChildren() {
    return true;
  }
}
const registry = new TaskRegistry().add({ near: Near, work: Work, together: Together, idle: class extends Work {} });
const dataOf = (definition) => JSON.parse(saveTree(definition));

test("the demo's guard patrols, fights and follows a lead", async () => {
  const data = JSON.parse(readFileSync('examples/demo/guard.tree.json', 'utf8'));
  const before = structuredClone(data);
  const { step, why, tree, input, simulator } = await simulate(data, { registry: readTaskModule(demoTasks).registry });
  expect(step()).toEqual(['Patrol']);
  step({ 'Sees intruder': true });
  expect(why('patrol')).toBe('Patrol was aborted at 0.20 s by "Sees intruder", which turned true.');
  simulator.advance(0.4);
  input('Whistle').tell('success');
  step({ 'Sees intruder': true });
  expect(tree.statusOf('alert')).toBe('success');
  tree.blackboard.set('lead', { x: 1, y: 2 });
  tree.blackboard.get('route').push(1);
  expect(step({ 'Sees intruder': false })).toEqual(['Walk there']);
  expect(step({ 'Walk there': 'success' })).toEqual(['Look around']);
  expect(data).toEqual(before);
});

test("the user's classes get their kinds and params from the palette", async () => {
  const near = task('near', 'Near', { params: { range: 2, found: { $var: 'foe' } }, comment: 'Close by' });
  const both = task('together', 'Both', {}, task('work', 'Left'), task('idle', 'Right'));
  const root = task(
    'selector',
    'Top',
    {},
    task('sequence', 'Fight', { abort: 'both' }, near, both),
    task('unknown', 'Rest'),
  );
  const { step, simulator } = await simulate(file(root, { variables: { foe: {} } }), { registry });
  expect(step()).toEqual(['Rest']);
  expect(step({ Near: true })).toEqual(['Left', 'Right']);
  expect(step({ Near: false })).toEqual(['Rest']);
  expect(simulator.view.tasks[2]).toMatchObject({
    type: 'near',
    kind: 'conditional',
    comment: 'Close by',
    params: [
      ['range', '2'],
      ['found', '$foe'],
    ],
  });
  expect(simulator.notes.map(({ text }) => text)).toEqual([
    'It does not write to "foe" here.',
    'Without its code, it runs its children side by side.',
  ]);
  await expect(simulate(file(task('near', 'Near')), { registry })).rejects.toThrow('"range" is required');
});

test('an action that was told to end, and is aborted first, does not end early the next time', async () => {
  const { step, input } = await simulate(
    file(
      task('selector', 'Top', {}, fn('guard', 'Alert', { abort: 'both' }, fn('async', 'Run')), fn('coroutine', 'Rest')),
      {
        settings: { restartWhenComplete: true },
      },
    ),
  );
  step();
  input('Rest').tell('success');
  input('Run').tell('success');
  expect(step({ Alert: true })).toEqual(['Run']);
  expect(step({ Alert: false })).toEqual(['Rest']);
});

test("scores and priorities are asked of the utility decorator, or else of the user's class", async () => {
  const children = [fn('utility', 'Hunger', {}, task('work', 'Eat')), task('inverter', 'Not', {}, task('work', 'Nap'))];
  const utility = await simulate(file(task('utilitySelector', 'Top', {}, ...children)), { registry });
  expect(utility.labels).toEqual(['Hunger: score', 'Eat', 'Nap', 'Nap: score']);
  expect(utility.step({ 'Nap: score': 2 })).toEqual(['Nap']);
  expect(utility.step({ 'Hunger: score': 3 })).toEqual(['Eat']);

  const ranked = [task('work', 'Fixed', { priority: 1 }), task('work', 'Asked')];
  const priority = await simulate(file(task('prioritySelector', 'Top', {}, ...ranked)), { registry });
  expect(priority.labels).toEqual(['Fixed', 'Asked', 'Asked: priority']);
  expect(priority.step({ 'Asked: priority': 2 })).toEqual(['Asked']);
});

test('each use of a subtree file has its own inputs and bindings', async () => {
  const rest = file(
    task('sequence', 'Rest', {}, task('wait', 'Nap', { params: { seconds: { $var: 'nap' } } }), fn('action', 'Yawn')),
    {
      variables: { nap: { initial: 9 } },
    },
  );
  const use = (name, nap) => task('subtree', name, { ref: 'parts/rest.json', bind: { nap } });
  const data = file(task('parallel', 'Top', {}, use('Short', 0), use('Long', 0.1)));
  const { step, simulator } = await simulate(data, { files: { 'parts/rest.json': rest } });
  expect(step()).toEqual(['Yawn']);
  expect(step()).toEqual(['Yawn', 'Yawn']);
  simulator.inputs[0].value = 'success';
  expect(step()).toEqual(['Yawn']);
  await expect(simulate(data)).rejects.toThrow('There is no file "parts/rest.json"');
});

test('the trees that variables and bindings hold have stand-ins too, and a factory leaves its variable unset', async () => {
  const job = { $tree: { name: 'Job', root: fn('action', 'Dig') } };
  const inner = {
    name: 'Inner',
    variables: { job: {} },
    root: task('dynamicSubtree', 'Do', { params: { definition: { $var: 'job' } } }),
  };
  const root = task('parallel', 'Top', {}, task('subtree', 'Use', { tree: inner, bind: { job } }));
  const { step, tree, simulator } = await simulate(file(root, { variables: { bag: { initial: { $fn: 'makeBag' } } } }));
  expect(step()).toEqual(['Dig']);
  expect(simulator.unmade).toEqual(['bag']);
  expect(tree.blackboard.get('bag')).toBeUndefined();
});

test('a task with no name takes that of its function, and a disabled one has no input', async () => {
  const root = task(
    'sequence',
    'Top',
    {},
    fn('condition', 'isHungry', { name: undefined }),
    fn('action', 'Off', { disabled: true }),
  );
  expect((await simulate(file(root))).labels).toEqual(['isHungry']);
});

test('a task that addresses other trees finds one, until the designer says not', async () => {
  const send = task('sendEvent', 'Shout', { params: { event: 'help', group: 'squad' } });
  const { step, tree } = await simulate(file(task('repeat', 'Top', {}, send)));
  step();
  expect(tree.statusOf('Shout')).toBe('success');
  step({ 'Shout: finds a tree': false });
  expect(tree.statusOf('Shout')).toBe('failure');
});

test("an MDSL tree keeps its guards' rules", async () => {
  const text = `root { selector {
    sequence while(Has, "key") exit(Done) { condition [Has, "map"] action [Travel] }
    action [Search] until(Has, "luck") then succeed
  } }`;
  const { step, labels, tree } = await simulate(dataOf(importMdsl(text)));
  const [key, map, travel, search, luck] = labels;
  expect(labels).toHaveLength(5);
  expect(step({ [map]: true })).toEqual([travel]);
  expect(step({ [key]: false })).toEqual([search]);
  step({ [luck]: true });
  expect(tree.status).toBe('success');
});

test('a behavior3 tree asks the designer in place of the agent', async () => {
  const custom_nodes = [
    { name: 'sees', category: 'condition' },
    { name: 'act', category: 'action' },
  ];
  const root = node('Priority', {}, node('Sequence', {}, node('sees'), node('act')), node('Runner'));
  const { step } = await simulate(dataOf(importBehavior3(treeOf(root, { custom_nodes }))));
  expect(step()).toEqual([]);
  expect(step({ sees: true })).toEqual(['act']);
  expect(step({ sees: false })).toEqual([]);
});

test('a negated guard gets the answer of its test, and a list of references loads', async () => {
  class Lead extends Work {
    crew = taskRefs(Work);
  }
  const guard = fn(
    'guard',
    'Tired',
    { negate: true, abort: 'both' },
    task('lead', 'Lead', { params: { crew: ['w'] } }),
  );
  const data = file(task('selector', 'Root', {}, guard, task('work', 'Rest', { id: 'w' })));
  const { step } = await simulate(data, { registry: new TaskRegistry().add({ lead: Lead, work: Work }) });
  expect([step(), step({ Tired: true }), step({ Tired: false })]).toEqual([['Lead'], ['Rest'], ['Lead']]);
});

test.each([
  ['change', []],
  ['never', ['work']],
  ['success', ['work']],
])('a conditional keeps the abort rule %s of its class', async (rule, running) => {
  class Hit extends Conditional {
    abortsOn = rule;
    onUpdate() {
      throw new Error('The game ran.');
    }
  }
  const children = [{ type: 'hit' }, { type: 'work' }];
  const data = { format: 'ticktree', version: 1, name: 'T', root: { type: 'sequence', abort: 'self', children } };
  const { step } = await simulate(data, { registry: new TaskRegistry().add({ hit: Hit, work: Work }) });
  expect([step({ hit: true }), step({ hit: false })]).toEqual([['work'], running]);
});
