import { expect, it } from 'vitest';
import { Action, BehaviorManager, TreeBuilder, variable } from 'ticktree';

const stored = (snapshot) => JSON.parse(JSON.stringify(snapshot));
const chores = (...ids) =>
  ids
    .reduce((builder, id) => builder.wait(3, { id }), new TreeBuilder('Chores').sequence())
    .end()
    .build();

/** Saves after the first second of `before`, and restores into `after`. */
function patched(before, after, ifChanged, { inner = [], variables } = {}) {
  const manager = new BehaviorManager();
  manager.spawn(before, 0, { variables });
  for (const seconds of [0, 1]) manager.update(seconds);
  const dropped = [];
  const onDropped = ({ kind, path, field }) => dropped.push([kind, path, field].join(' ').trim());
  const [tree] = manager.restoreAll(stored(manager.snapshot()), {
    definitions: [after, ...inner],
    ifChanged,
    onDropped,
  });
  return { manager, tree, dropped };
}

it('adapts: a running task goes on where it has moved to', () => {
  const { manager, tree, dropped } = patched(chores('a', 'b'), chores('new', 'a', 'b'), 'adapt');
  manager.update(2);
  expect([['new', 'a', 'b'].map((id) => tree.statusOf(id)), dropped]).toEqual([['inactive', 'success', 'running'], []]);
});

it('adapts: a running task that is gone is reported', () => {
  const { manager, tree, dropped } = patched(chores('a', 'b'), chores('b'), 'adapt');
  manager.update(0);
  expect([tree.statusOf('b'), dropped]).toEqual(['running', ['task Chores > sequence > a']]);
});

it('restarts with the variables', () => {
  const { manager, tree, dropped } = patched(chores('a'), chores('new', 'a'), 'restart', { variables: { gold: 5 } });
  manager.update(0);
  expect([tree.statusOf('new'), tree.blackboard.get('gold'), dropped]).toEqual(['running', 5, ['tree Chores']]);
});

it.each([
  ['adapt', 'success'],
  ['restart', 'running'],
])('%ss a dynamic subtree', (ifChanged, status) => {
  const outer = new TreeBuilder('Outer').subtree(variable('job', null)).build();
  const options = { variables: { job: chores('a') }, inner: [chores('new', 'a')] };
  const { manager, tree } = patched(outer, outer, ifChanged, options);
  manager.update(2);
  expect(tree.status).toBe(status);
});

it('gives back the place of a semaphore whose run is dropped', () => {
  const holders = variable('holders', 0, { scope: 'global' });
  const guarded = (id) => new TreeBuilder('T').semaphore(holders).idle({ id }).build();
  const { manager, tree } = patched(guarded('old'), guarded('new'), 'restart');
  manager.update(0);
  expect([tree.statusOf('new'), manager.globals.get(holders)]).toEqual(['running', 1]);
});

it('reports a field that the class no longer has, but not one that the task adds as it runs', () => {
  const withField = (name) =>
    class extends Action {
      static meta = { type: 'run' };
      [name] = 0;
      onUpdate() {
        this[name]++;
        this.later = 1;
        return 'running';
      }
    };
  const [before, after] = ['laps', 'l'].map((name) => new TreeBuilder('T').action('Run', withField(name)).build());
  expect(patched(before, after).dropped).toEqual(['field T > Run laps']);
});
