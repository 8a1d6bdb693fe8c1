import { describe, expect, it } from 'vitest';
import { Action, BehaviorManager, Conditional, TreeBuilder, variable } from 'ticktree';
import { loadTree, saveTree, TaskRegistry } from 'ticktree/data';
import { checkpoint, rewind } from 'ticktree/rollback';

const problem = variable('problem', '');
const outer = variable('outer', '');
const store = { store: problem };

/** Notes a call, and throws if the agent says so. */
function call(agent, what) {
  if (!what.endsWith('onUpdate')) agent.log.push(what);
  if (agent.throwsIn.includes(what)) throw new Error(what);
}

class Work extends Action {
  static meta = { type: 'Work' };
  onUpdate() {
    call(this.agent, `${this.name}.onUpdate`);
    return this.agent.result;
  }
}
for (const hook of ['onStart', 'onAbort', 'onEnd', 'onEvent']) {
  Work.prototype[hook] = function () {
    call(this.agent, `${this.name}.${hook}`);
  };
}

class Check extends Conditional {
  onUpdate() {
    call(this.agent, 'Check.onUpdate');
    return this.agent.answer;
  }
}

function spawn(builder, throwsIn = []) {
  const manager = new BehaviorManager();
  const agent = { log: [], throwsIn, result: 'running', answer: true };
  const tree = manager.spawn(builder.build(), agent);
  const tick = () => (manager.update(1), agent.log.splice(0).join(' '));
  return { manager, agent, tree, tick, stored: (key = problem) => tree.blackboard.get(key) };
}

const work = (builder, name = 'A') => builder.action(Work, { name });
/** What `add` adds, under a `catchError`, with a fallback. */
const guarded = (add) => work(add(new TreeBuilder('T').selector().catchError(store)), 'Fallback').end();

describe('an error in a hook', () => {
  it.each(['onStart', 'onUpdate'])('%s aborts the child, and the fallback runs in the same tick', (hook) => {
    const { tick, stored, tree } = spawn(guarded(work), [`A.${hook}`]);
    expect(tick()).toBe('A.onStart A.onAbort A.onEnd Fallback.onStart');
    expect([stored(), tree.state, tree.error]).toEqual([
      `T > selector > catchError > A: A.${hook}`,
      'running',
      undefined,
    ]);
  });

  it('onEnd turns a success into a failure, and is not called twice', () => {
    const { tick, agent } = spawn(guarded(work), ['A.onEnd']);
    agent.result = 'success';
    expect(tick()).toBe('A.onStart A.onEnd Fallback.onStart Fallback.onEnd');
  });

  it('keeps the first error when the clean-up throws too', () => {
    const both = guarded((builder) => work(work(builder.parallel()), 'B').end());
    const { tick, stored } = spawn(both, ['B.onUpdate', 'A.onAbort', 'A.onEnd']);
    expect(tick()).toBe('A.onStart B.onStart A.onAbort A.onEnd B.onAbort B.onEnd Fallback.onStart');
    expect(stored()).toMatch(/B.onUpdate$/);
  });

  it('onAbort does not disturb an abort from above, or a stop', () => {
    const builder = work(work(new TreeBuilder('T').selector().timeLimit(1).catchError(store)), 'B').end();
    const { tick, stored, tree } = spawn(builder, ['A.onAbort']);
    tick();
    tree.restart();
    expect([tree.state, stored()]).toEqual(['running', expect.stringMatching(/A.onAbort$/)]);
    expect([tick(), tick()]).toEqual(['A.onAbort A.onEnd A.onStart', 'A.onAbort A.onEnd B.onStart']);
  });

  it('onEvent fails it in the next tick, and the other tasks still hear the event', () => {
    const { tick, tree } = spawn(guarded(work), ['A.onEvent']);
    tick();
    tree.send('hit');
    expect(tick()).toBe('A.onEvent Fallback.onEvent A.onAbort A.onEnd Fallback.onStart');
    tree.send('hit');
    expect(tick()).toBe('A.onEvent Fallback.onEvent');
  });

  it('of a utility gives the score 0', () => {
    const builder = new TreeBuilder('T').utilitySelector().catchError(store);
    work(builder.utility('U', (agent) => (call(agent, 'U.onUpdate'), 2)));
    const { tick, agent, stored } = spawn(
      work(
        builder.utility('V', () => 1),
        'B',
      ).end(),
    );
    tick();
    agent.throwsIn = ['U.onUpdate'];
    expect([tick(), tick()]).toEqual(['A.onAbort A.onEnd B.onStart', '']);
    expect(stored()).toMatch(/U.onUpdate$/);
  });
});

it('lets retry try a rejected promise again', async () => {
  let calls = 0;
  const fetch = async () => (++calls < 3 ? Promise.reject(new Error('Offline')) : true);
  const { tick, tree } = spawn(new TreeBuilder('T').retry(3).catchError().async('Fetch', fetch));
  for (let frame = 0; frame < 8; frame++) await new Promise((resolve) => setTimeout(resolve, 0, tick()));
  expect([calls, tree.status]).toEqual([3, 'success']);
});

it('catches a service, and calls none below it after that', () => {
  const serve = (builder, name) => builder.service(name, (agent) => call(agent, name));
  const { tick, agent } = spawn(guarded((builder) => work(serve(serve(builder, 'S'), 'Inner'))));
  tick();
  agent.throwsIn = ['S'];
  expect(tick()).toBe('S A.onAbort A.onEnd Fallback.onStart');
});

describe('an error in a watch', () => {
  it('fails a catcher that runs', () => {
    const { tick, agent } = spawn(
      guarded((builder) => work(builder.sequence({ abort: 'self' }).condition(Check)).end()),
    );
    tick();
    agent.throwsIn = ['Check.onUpdate'];
    expect([tick(), tick()]).toEqual(['A.onAbort A.onEnd Fallback.onStart', '']);
  });

  it('fails one that had succeeded, whatever lies between', () => {
    const builder = new TreeBuilder('T').sequence({ abort: 'self' }).catchError(store).inverter().condition(Check);
    const { tick, agent, tree } = spawn(work(builder).end());
    agent.answer = false;
    tick();
    agent.throwsIn = ['Check.onUpdate'];
    expect([tick(), tree.status]).toEqual(['A.onAbort A.onEnd', 'failure']);
  });

  it('leaves the fallback of one that had failed alone, and the watch goes on', () => {
    const builder = new TreeBuilder('T').selector({ abort: 'self' }).catchError(store).inverter().condition(Check);
    const { tick, agent, tree, stored } = spawn(work(builder).end());
    tick();
    agent.throwsIn = ['Check.onUpdate'];
    expect([tick(), stored()]).toEqual(['', expect.stringMatching(/Check.onUpdate$/)]);
    Object.assign(agent, { throwsIn: [], answer: false });
    expect([tick(), tree.status]).toEqual(['A.onAbort A.onEnd', 'success']);
  });
});

it.each(['onUpdate', 'onEvent'])('catches %s in a dynamic subtree, which can run again', (hook) => {
  const job = variable('job', () => work(new TreeBuilder('Job')).build());
  const { tick, agent, tree, stored } = spawn(new TreeBuilder('T').repeat().catchError(store).subtree(job), [
    `A.${hook}`,
  ]);
  const first = tick();
  if (hook === 'onEvent') tree.send('hit');
  agent.throwsIn = [];
  expect(`${first} ${tick()} ${tick()}`).toMatch(/^A.onStart (A.onEvent )?A.onAbort A.onEnd A.onStart ?$/);
  expect(stored()).toMatch(/^T > repeat > catchError > .* > Job > A: /);
});

describe('nested catchers', () => {
  const nested = () =>
    work(work(new TreeBuilder('T').catchError({ store: outer }).selector().catchError(store)), 'B').end();

  it('give an error to the nearest', () => {
    const { tick, stored, tree } = spawn(nested(), ['A.onUpdate', 'B.onUpdate']);
    tick();
    expect([stored().slice(-10), stored(outer).slice(-10), tree.status]).toEqual([
      'A.onUpdate',
      'B.onUpdate',
      'failure',
    ]);
  });

  it('pass on what a listener of the store throws', () => {
    const { tick, stored, tree } = spawn(nested(), ['A.onUpdate']);
    tree.blackboard.onChange(problem, () => JSON.parse('{'));
    expect(tick()).toBe('A.onStart A.onAbort A.onEnd');
    expect(stored(outer)).toMatch(/catchError: .*JSON/);
  });
});

it('leaves an error beside it to halt the tree, with those of the clean-up suppressed', () => {
  const builder = work(work(new TreeBuilder('T').parallel().catchError(store)), 'B').end();
  const { tick, tree, stored } = spawn(builder, ['B.onUpdate', 'A.onAbort']);
  expect(tick).toThrow('T > parallel > B: B.onUpdate');
  expect([tree.state, tree.error.suppressed.length, stored()]).toEqual(['error', 1, '']);
});

it('lets its tree sleep', () => {
  const { manager, tick } = spawn(new TreeBuilder('T').catchError().wait(10));
  let ticks = 0;
  manager.spawn(new TreeBuilder('Other').action('Count', () => (ticks++, 'running')).build());
  tick();
  // A tree that is skipped does not count against the budget.
  for (let frame = 0; frame < 4; frame++) manager.update(1, { maxTrees: 1 });
  expect(ticks).toBe(5);
});

it.each(['file', 'load', 'swap', 'rewind'])('keeps a caught error, and the failure that is due, over a %s', (way) => {
  const registry = new TaskRegistry().add('Work', Work);
  let definition = guarded(work).build();
  if (way === 'file') definition = loadTree(saveTree(definition, { registry }), { registry });
  const { manager, agent, tick } = spawn({ build: () => definition }, ['A.onEvent']);
  let [tree] = manager.trees;
  tick();
  tree.send('hit');
  if (way === 'swap') tree.swap(guarded(work).build());
  if (way === 'load') {
    const saved = JSON.parse(JSON.stringify(tree.snapshot()));
    tree.destroy();
    tree = manager.restore(saved, definition, agent);
  }
  if (way === 'rewind') {
    const mark = checkpoint(manager);
    tick();
    tree.blackboard.set(problem, 'later');
    rewind(manager, mark);
  }
  agent.log = [];
  expect([tick(), tree.blackboard.get('problem')]).toEqual([
    'A.onAbort A.onEnd Fallback.onStart',
    'T > selector > catchError > A: A.onEvent',
  ]);
});
