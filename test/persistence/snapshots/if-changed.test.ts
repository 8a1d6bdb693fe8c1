import { expect, it } from 'vitest';
import { Action, BehaviorManager, TreeBuilder, TreeDefinition, variable } from 'ticktree';
import { randomTree } from '../../properties/random-tree';
import { SEEDS, Witness } from '../../support/witness';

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
      [name] = 0;
      onUpdate() {
        this.later = 1;
        return 'running';
      }
    };
  const [before, after] = ['laps', 'l'].map((name) => new TreeBuilder('T').action('Run', withField(name)).build());
  expect(patched(before, after).dropped).toEqual(['field T > Run laps']);
});

it('leaves the same tasks running as a swap does', () => {
  const allows = (maker, kind) =>
    !maker.nests && !maker.competes && !['latent', 'async', 'coroutine', 'slowStopper'].includes(kind);
  for (const seed of SEEDS.slice(0, SEEDS.length / 3)) {
    const { definition, ids } = randomTree(seed, allows);
    const wrapped = new TreeBuilder('Random').inverter().idle().build();
    const edited = TreeDefinition.from({
      ...definition.source,
      root: { ...wrapped.root, children: [definition.root] },
    });
    for (const [from, to] of [
      [definition, edited],
      [edited, definition],
    ]) {
      const manager = new BehaviorManager({ logger() {} });
      const tree = manager.spawn(from, new Witness(seed));
      for (let frame = 0; frame < 3; frame++) manager.update(0.25);
      const adapted = manager.restore(stored(tree.snapshot()), to, new Witness(seed), { ifChanged: 'adapt' });
      tree.swap(to);
      const [first, second] = [adapted, tree].map((each) => ids.map((id) => each.statusOf(id)));
      expect(first, `seed ${seed}`).toEqual(second);
    }
  }
});
