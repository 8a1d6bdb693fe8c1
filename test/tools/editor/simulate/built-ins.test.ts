import { loadTree, TaskRegistry } from 'ticktree/data';
import { expect, test } from 'vitest';
import { viewOf } from '../../../../src/debug/view/tree-view';
import { simulate } from './support';
import { file, fn, task } from './tree-data';

const VALUES = { function: { $fn: 'code' }, event: 'ping', string: 'text', any: { $var: 'value' } };
const call = { call: 'Method' };
const SPECIAL = {
  compare: { params: { left: 1, operator: '==', right: 1 } },
  states: { params: { transitions: [{ from: 'First', to: 'Second', when: { $fn: 'code' } }] } },
  utility: { params: { run: { $fn: 'code' } } },
  async: { params: { run: { $fn: 'code' }, inFlight: 'fail' } },
  coroutine: { params: { run: { $fn: 'code' }, inFlight: 'restart' } },
  pickBest: { params: { candidates: [1, 2], store: { $var: 'value' } } },
  perceive: { params: { candidates: { $fn: 'code' }, target: { $var: 'value' } } },
  forEach: { params: { array: [1] } },
  sync: { params: { variable: { $var: 'value' }, property: 'health' } },
  log: { params: { message: { $fn: 'code' } } },
  triggerInterrupt: { params: { target: 'stop' } },
  subtree: { params: undefined, tree: { name: 'Inner', root: fn('action', 'Inner') } },
  dynamicSubtree: { params: { definition: { $tree: { name: 'Inner', root: fn('action', 'Inner') } } } },
  startTree: { params: { group: 'others' } },
  stopTree: { params: { ownAgent: true } },
  restartTree: { params: { target: { $var: 'value' } } },
  'mdsl.root': { params: { while: call, entry: call, step: call, exit: call } },
};
/** These are there to halt a tree. */
const ERRORS = { 'mdsl.missingBranch': /No root is named/, 'behavior3.error': /error/i };

test.each(new TaskRegistry().tasks)('$type runs without a game, and looks as it does in one', async (entry) => {
  const { type, kind, params } = entry;
  const required = params.filter((param) => param.required).map(({ name, type }) => [name, VALUES[type] ?? 1]);
  const count = { composite: 2, decorator: 1, guard: 1 }[kind] ?? 0;
  const children = ['First', 'Second'].slice(0, count).map((name) => fn('action', name));
  const subject = task(type, 'Subject', { params: Object.fromEntries(required), ...SPECIAL[type] }, ...children);
  const data = file(task('interrupt', 'Top', { id: 'stop' }, subject), {
    settings: { restartWhenComplete: true },
    variables: { value: { initial: type === 'toggleVariable' ? false : 0 } },
  });

  const { simulator, tree } = await simulate(data);
  expect(simulator.view).toEqual(viewOf(loadTree(data, { unknown: 'keep' })));
  for (const [flag, ending] of [
    [true, 'running'],
    [true, 'success'],
    [false, 'failure'],
  ]) {
    for (const input of simulator.inputs)
      input.value = { boolean: flag, string: ending, number: 1 }[typeof input.value];
    simulator.advance(1.5);
  }
  if (type in ERRORS) expect(tree.error.message).toMatch(ERRORS[type]);
  else expect(tree.error).toBeUndefined();
  expect(simulator.recorded.history.now.tasks.get(simulator.view.tasks[1].id).runs).toBeGreaterThan(0);
});
