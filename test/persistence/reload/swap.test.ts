import { describe, expect, it } from 'vitest';
import { Action, BehaviorManager, bind, LatentAction, param, TreeBuilder, variable } from 'ticktree';
import { testTree } from 'ticktree/testing';
import { actionWith, running, times } from '../../support/scripted';

const tree = (fragment, settings) => new TreeBuilder('T', settings).use(fragment).build();
const nothing = () => {};

function swapped(before, after, options) {
  const harness = testTree(tree(before), { traced: 'all', ...options });
  harness.tick();
  const from = harness.trace.length;
  harness.tree.swap(tree(after));
  harness.tick();
  return { ...harness, steps: harness.trace.slice(from).join(' ') };
}

describe('a running task', () => {
  const walk = (builder) => builder.action('Walk', running);

  it('goes on when siblings come and go', () => {
    const { steps } = swapped(
      (b) => b.sequence().do('Old', nothing).use(walk).end(),
      (b) => b.sequence().do('A', nothing).do('B', nothing).use(walk).idle().end(),
    );
    expect(steps).toBe('Walk.update');
  });

  it('is aborted when it is gone, and its parent goes on after what it had done', () => {
    const { steps } = swapped(
      (b) => b.sequence().do('Done', nothing).repeat().use(walk).end(),
      (b) => b.sequence().do('New', nothing).do('Done', nothing).action('Run', running).end(),
    );
    expect(steps).toBe('Walk.abort Walk.end(inactive) repeat.abort repeat.end(inactive) Run.start Run.update');
  });

  it('goes on under new parents if it has an id', () => {
    const { steps } = swapped(
      (b) => b.inverter().action('Walk', running, { id: 'walk' }),
      (b) => b.randomSequence().idle().action('Renamed', running, { id: 'walk' }).end(),
    );
    expect(steps).toBe('inverter.abort inverter.end(inactive) randomSequence.start Renamed.update');
  });

  it('is aborted by a new guard that is closed', () => {
    const { steps } = swapped(
      (b) => b.idle({ id: 'rest' }),
      (b) => b.guard('Closed', () => false).idle({ id: 'rest' }),
    );
    expect(steps).toBe('Closed.start Closed.update idle.abort idle.end(inactive) Closed.end(failure)');
  });

  it('keeps its fields and takes the new params, and starts again only if its class was reloaded', () => {
    const log = [];
    const load = (version) =>
      class Count extends Action {
        step = param(1);
        total = 0;
        onUpdate() {
          log.push(`${version}: ${(this.total += this.step.value)}`);
          return 'running';
        }
      };
    const First = load('first');
    const harness = swapped(
      (b) => b.action(First, { step: 10 }),
      (b) => b.action(First),
    );
    harness.tree.swap(tree((b) => b.action(load('second'), { step: variable('step', 100) })));
    harness.tick();
    expect(log).toEqual(['first: 10', 'first: 11', 'second: 111']);
    expect(harness.trace.filter((step) => step.endsWith('start'))).toHaveLength(2);
  });

  it('keeps its work in flight, while that of a removed one is ignored', () => {
    const finishes = [];
    class Latent extends LatentAction {
      onExecute(finish) {
        finishes.push(finish);
      }
    }
    const { tick } = swapped(
      (b) => b.parallel().action(Latent, { name: 'Gone' }).action(Latent).end(),
      (b) => b.parallel().action(Latent).end(),
    );
    finishes[0](false);
    expect(tick()).toBe('running');
    finishes[1]();
    expect([tick(), finishes.length]).toEqual(['success', 2]);
  });
});

describe('the tree', () => {
  it('keeps its watches, and checks one whose params have changed', () => {
    const health = variable('health', 50);
    const flee = (limit) => (b) => b.selector({ abort: 'self' }).compare(health, '<', limit).idle().end();
    const same = swapped(flee(20), flee(20));
    same.blackboard.set(health, 10);
    expect([same.steps, same.tick(), swapped(flee(20), flee(60)).tree.status]).toEqual(['', 'success', 'success']);
  });

  it('keeps its variables and overrides, and takes new settings and bound constants', () => {
    const [speed, seen] = [variable('speed', 1), variable('seen', 0)];
    const inner = tree((b) => b.setVariable(seen, speed));
    const version = (value, settings) =>
      tree((b) => b.repeat().subtree(inner, { bind: [bind(speed, value)] }), settings);
    const harness = testTree(version(4), { group: 'mine', variables: { gold: 9 } });
    harness.tick();
    harness.tree.swap(version(6, { group: 'theirs', description: 'new' }));
    harness.tick();
    expect([harness.blackboard.get(seen), harness.blackboard.get('gold')]).toEqual([6, 9]);
    expect(harness.tree.settings).toMatchObject({ group: 'mine', description: 'new' });
  });

  it('destroys the tasks that go and awakes those that come', () => {
    const log = [];
    const Logged = actionWith({
      onAwake() {
        log.push(`awake ${this.name}`);
      },
      onDestroy() {
        log.push(`destroy ${this.name}`);
      },
    });
    const pair = (name) => (b) => b.sequence().action(Logged, { name: 'Stays' }).action(Logged, { name }).end();
    swapped(pair('Goes'), pair('Comes'));
    expect(log).toEqual(['awake Stays', 'awake Goes', 'destroy Goes', 'awake Comes']);
  });

  it('is swapped at the end of its tick, if a hook asks', () => {
    const next = tree((b) => b.idle());
    const harness = testTree(
      tree((b) =>
        b
          .sequence()
          .do('Swap', (_, context) => context.tree.swap(next))
          .action('Walk', running)
          .end(),
      ),
    );
    harness.tick();
    expect([harness.tree.definition, ...harness.trace.slice(-3)]).toEqual([
      next,
      'Walk.update',
      'Walk.abort',
      'Walk.end(inactive)',
    ]);
  });
});

it('manager.swap reaches all trees of one definition, sleeping or not', () => {
  const [old, next, other] = [tree((b) => b.idle()), tree((b) => b.wait(0)), tree((b) => b.idle())];
  const manager = new BehaviorManager();
  for (const definition of [old, other, old]) manager.spawn(definition);
  times(2, () => manager.update(1));
  expect(manager.swap(old, next)).toHaveLength(2);
  manager.update(1);
  expect(manager.trees.map(({ state, time }) => `${state} ${time}`)).toEqual(['finished 3', 'running 3', 'finished 3']);
});

it('stops checking a watch that the new tree gives nothing to abort', () => {
  let asked = 0;
  const isClear = () => (asked++, false);
  const work = () => 'running' as const;
  // prettier-ignore
  const treeWith = (abort: 'both' | 'self') => new TreeBuilder('T')
    .selector()
      .sequence({ id: 'first', abort }).condition('clear', isClear).idle().end()
      .action('work', work)
    .end()
    .build();
  const manager = new BehaviorManager();
  const tree = manager.spawn(treeWith('both'));
  for (let tick = 0; tick < 3; tick++) manager.update(1);
  expect(asked).toBe(3);

  tree.swap(treeWith('self'));
  manager.update(1);
  expect(asked).toBe(3);
});

it.each(['stop', 'restart', 'destroy'])(
  'a %s from inside a swap ends a task whose new parent has not started',
  (command) => {
    const Halts = actionWith({
      onAwake() {
        this.tree[command]();
      },
    });
    const ends = [];
    const Walk = actionWith({ onEnd: (status) => ends.push(status) });
    const walker = new BehaviorManager().spawn(tree((b) => b.action(Walk, { id: 'walk' })));
    walker.manager.update(1);
    walker.swap(tree((b) => b.sequence().action(Walk, { id: 'walk' }).action(Halts).end()));
    expect(ends).toEqual(['inactive']);
  },
);
