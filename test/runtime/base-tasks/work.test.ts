import { BehaviorManager, bind, LatentAction, param, TreeBuilder, variable } from 'ticktree';
import { loadTree, saveTree, TaskRegistry } from 'ticktree/data';
import { checkpoint, rewind } from 'ticktree/rollback';
import { describe, expect, it } from 'vitest';

const answer = variable('answer', 'none');
const note = variable('note', 'kept');

// Each run gives its agent, which is a list, its context and a function that finishes it.
const ask = (runs, context) => new Promise((finish) => runs.push({ context, finish }));
function* wait(runs, context) {
  let isDone = false;
  runs.push({ context, finish: () => (isDone = true) });
  while (!isDone) yield;
}
class Ask extends LatentAction {
  static meta = { type: 'ask' };

  onExecute(finish) {
    this.agent.push({ context: this.context, finish });
  }
}
const KINDS = {
  async: (builder, options) => builder.async('Work', ask, options),
  coroutine: (builder, options) => builder.coroutine('Work', wait, options),
  LatentAction: (builder, options) => builder.action(Ask, options),
};

function start(definition) {
  const [manager, runs] = [new BehaviorManager(), []];
  const tree = manager.spawn(definition, runs);
  let heard = 0;
  tree.on('done', () => heard++);
  /** Writes through a run's context in every way, and names the ways that had an effect. */
  const effectsOf = ({ context }) => {
    tree.blackboard.set(answer, 'none');
    tree.blackboard.set(note, 'kept');
    tree.blackboard.set('direct', false);
    const stream = () => String(tree.snapshot({ inFlight: 'restart' }).tree.random);
    const [streamBefore, heardBefore] = [stream(), heard];
    context.set(answer, 'given');
    context.clear(note);
    context.blackboard.set('direct', true);
    context.send('done');
    expect(context.random()).toBeLessThan(1);
    const effects = {
      set: tree.blackboard.get(answer) === 'given',
      clear: !tree.blackboard.isSet(note),
      blackboard: tree.blackboard.get('direct'),
      send: heard > heardBefore,
      random: stream() !== streamBefore,
    };
    return Object.keys(effects).filter((way) => effects[way]);
  };
  const finish = async (run) => {
    run.finish();
    await new Promise((resolve) => setTimeout(resolve));
    manager.update(0);
  };
  return { manager, tree, runs, effectsOf, finish };
}

const ALL = ['set', 'clear', 'blackboard', 'send', 'random'];

describe.each(Object.entries(KINDS))('the context of %s work', (_, add) => {
  const alone = (options?) => add(new TreeBuilder('T'), options).build();

  it('writes nothing once it has timed out, while that of the next try does', () => {
    const { manager, runs, effectsOf } = start(add(new TreeBuilder('T').retry(2).timeLimit(1)).build());
    for (const seconds of [0, 1.1, 0]) manager.update(seconds);
    expect(runs.map(effectsOf)).toEqual([[], ALL]);
  });

  it.each([
    ['a stop', (tree) => tree.stop()],
    ['a reset', (tree) => tree.reset()],
    ['a swap that drops it', (tree) => tree.swap(new TreeBuilder('T').idle().build())],
  ])('writes nothing after %s, and still reads', (_, interrupt) => {
    const { manager, tree, runs, effectsOf } = start(alone());
    manager.update(0);
    interrupt(tree);
    expect(effectsOf(runs[0])).toEqual([]);
    expect(runs[0].context.get(note)).toBe('kept');
  });

  it('goes on writing over a pause, and over a swap that keeps it', () => {
    const { manager, tree, runs, effectsOf } = start(alone());
    manager.update(0);
    tree.pause();
    tree.swap(alone());
    expect(runs.map(effectsOf)).toEqual([ALL]);
  });

  it('writes nothing after a rewind, even once the replay has come as far', () => {
    const { manager, runs, effectsOf } = start(alone());
    const mark = checkpoint(manager);
    manager.update(0);
    rewind(manager, mark);
    expect(runs.map(effectsOf)).toEqual([[]]);
    manager.update(0);
    expect(runs.map(effectsOf)).toEqual([[], ALL]);
  });

  it('goes on writing after its result, unless a rewind goes back to before that', async () => {
    const { manager, runs, effectsOf, finish } = start(alone());
    const before = checkpoint(manager);
    manager.update(0);
    await finish(runs[0]);
    const after = checkpoint(manager);
    expect(effectsOf(runs[0])).toEqual(ALL);
    rewind(manager, before);
    expect(effectsOf(runs[0])).toEqual([]);
    rewind(manager, after);
    expect(effectsOf(runs[0])).toEqual(ALL);
  });

  it('writes nothing after a rewind to when an earlier run was holding its result', async () => {
    const { manager, runs, effectsOf, finish } = start(add(new TreeBuilder('T').repeat(), { instant: false }).build());
    manager.update(0);
    await finish(runs[0]);
    const mark = checkpoint(manager);
    for (let frame = 0; frame < 2; frame++) manager.update(0);
    rewind(manager, mark);
    expect(runs.map(effectsOf)).toEqual([ALL, []]);
  });

  it("sees its subtree's bindings", () => {
    const { manager, tree, runs } = start(
      new TreeBuilder('Outer').subtree(alone(), { bind: [bind(answer, note)] }).build(),
    );
    manager.update(0);
    runs[0].context.set(answer, 'bound');
    expect(tree.blackboard.get(note)).toBe('bound');
  });
});

it("a coroutine's finally still writes when it is aborted", () => {
  function* hold(_, context) {
    try {
      yield 9;
    } finally {
      context.set(answer, 'released');
    }
  }
  const { manager, tree } = start(new TreeBuilder('T').coroutine('Hold', hold).build());
  manager.update(0);
  tree.stop();
  expect(tree.blackboard.get(answer)).toBe('released');
});

describe('inFlight', () => {
  const registry = new TaskRegistry().add(Ask).add({ ask, wait });

  it.each(Object.entries(KINDS))("of %s work goes through a file, and wins over the save's", (_, add) => {
    const text = saveTree(add(new TreeBuilder('T'), { inFlight: 'fail' }).build(), { registry });
    expect(JSON.parse(text).root.params.inFlight).toBe('fail');
    expect(() => loadTree(text.replace('"fail"', '"retry"'), { registry })).toThrow(/inFlight.*"restart"/);

    const { manager, tree } = start(loadTree(text, { registry }));
    manager.update(0);
    const copies = [{}, { inFlight: 'restart' }].map((options) =>
      manager.restore(tree.snapshot(options), tree.definition, []),
    );
    manager.update(0);
    for (const { status, agent } of copies) expect([status, agent]).toEqual(['failure', []]);
  });

  it('can be chosen by a subclass for all its uses', () => {
    class AskAgain extends Ask {
      static meta = { type: 'askAgain' };
      inFlight = param('restart');
    }
    const { manager, tree } = start(new TreeBuilder('T').action(AskAgain).build());
    manager.update(0);
    const copy = manager.restore(tree.snapshot(), tree.definition, []);
    manager.update(0);
    expect([copy.status, copy.agent.length]).toEqual(['running', 1]);
  });
});
