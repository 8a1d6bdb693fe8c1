import fc from 'fast-check';
import { Action, BehaviorManager, bind, Blackboard, param, TreeBuilder, variable } from 'ticktree';
import { loadRecording, record, saveRecording } from 'ticktree/debug';
import { checkpoint, checksum, rewind } from 'ticktree/rollback';
import { describe, expect, test } from 'vitest';

const target = variable('target', 'nobody');
const alarm = variable('alarm', false);
const attackers = variable('attackers', 0);
const job = variable('job', null);

function squadOf(values = {}) {
  const squad = new Blackboard([target, alarm, attackers]);
  for (const [name, value] of Object.entries(values)) squad.set(name, value);
  return squad;
}

/** Tells its agent, an array, what it sees and does. */
class Chase extends Action {
  whom = param('');
  onUpdate() {
    this.agent.push(this.whom.value);
    return 'running';
  }
  onAbort() {
    this.agent.push('abort');
  }
}

const chaser = new TreeBuilder('Chaser').action(Chase, { whom: target }).build();
const attackerWith = (options) =>
  new TreeBuilder('Attacker').semaphore(attackers, options).action(Chase, { whom: target, id: 'chase' }).build();
const attacker = attackerWith();
const dynamic = (inner, options) =>
  new TreeBuilder('Outer')
    .subtree(
      variable('job', () => inner),
      options,
    )
    .build();
// prettier-ignore
const sentry = new TreeBuilder('Sentry')
  .selector()
    .blackboardGuard(alarm, '==', true, { abort: 'both' }).idle({ id: 'fight' })
    .idle({ id: 'rest' })
  .end()
  .build();

describe('variables', () => {
  const whom = variable('whom', '');
  const inner = new TreeBuilder('Inner').action(Chase, { whom }).build();
  test.each([
    ['a task', chaser],
    ['a bound subtree', new TreeBuilder('Outer').subtree(inner, { bind: [bind(whom, target)] }).build()],
    ['a dynamic subtree', dynamic(inner, { bind: [bind(whom, target)] })],
  ])('the params of %s follow while it runs', (_, definition) => {
    const manager = new BehaviorManager();
    const [north, south] = [squadOf({ target: 'orc' }), squadOf({ target: 'troll' })];
    const tree = manager.spawn(definition, [], { variables: { target: 'rat' } });
    for (const change of [
      () => {},
      () => tree.join(north),
      () => tree.join(south),
      () => tree.leave(north),
      () => tree.leave(south),
    ]) {
      change();
      manager.update(0.1);
    }
    expect(tree.agent).toEqual(['rat', 'orc', 'orc', 'troll', 'nobody']);
    tree.reset();
    expect([tree.blackboard.get(target), north.get(target)]).toEqual(['nobody', 'orc']);
  });

  test('joining twice, leaving a stranger and changing a destroyed tree do nothing', () => {
    const squad = squadOf();
    const tree = new BehaviorManager().spawn(chaser, [], { variables: { target: 'rat' } });
    tree.leave(squad);
    expect(tree.blackboard.get(target)).toBe('rat');
    tree.join(squad);
    tree.join(squad);
    tree.destroy();
    tree.join(squadOf());
    expect(tree.squads).toEqual([squad]);
  });

  test('a hook that joins can write to the squad at once', () => {
    const squad = squadOf();
    const manager = new BehaviorManager();
    const enlist = (_, context) => (context.tree.join(squad), context.set(target, 'orc'));
    const tree = manager.spawn(
      new TreeBuilder('Recruit').sequence().do('Enlist', enlist).subtree(chaser).end().build(),
      [],
    );
    manager.update(0.1);
    expect([squad.get(target), tree.agent]).toEqual(['orc', ['orc']]);
  });

  test('a listener moves, and hears of the different value', () => {
    const squad = squadOf({ target: 'orc' });
    const tree = new BehaviorManager().spawn(chaser, []);
    const heard = [];
    const stop = tree.blackboard.onChange(target, (value, before) => heard.push(`${before}>${value}`));
    tree.blackboard.onChange(alarm, () => heard.push('alarm'));
    tree.join(squad);
    squad.set(target, 'troll');
    tree.leave(squad);
    squad.set(target, 'elf');
    stop();
    tree.join(squad);
    expect(heard).toEqual(['nobody>orc', 'orc>troll', 'troll>nobody']);
  });

  test('a sleeping guard is asked again, and then observes only its new squad', () => {
    const manager = new BehaviorManager();
    const [calm, alert] = [squadOf(), squadOf({ alarm: true })];
    const tree = manager.spawn(sentry, [], { share: [calm] });
    const step = () => (manager.update(0.1), manager.update(0.1), tree.statusOf('fight'));
    expect(step()).toBe('inactive');
    tree.leave(calm);
    tree.join(alert);
    expect(step()).toBe('running');
    alert.set(alarm, false);
    calm.set(alarm, true);
    expect(step()).toBe('inactive');
  });

  test.each([
    ['joins', (tree) => tree.join(new Blackboard([job]))],
    ['swaps', (tree) => tree.swap(new TreeBuilder('Sentry').declare(job).subtree(sentry).build())],
  ])('a guard does not miss a change during which an earlier listener %s its tree', (_, change) => {
    const manager = new BehaviorManager();
    const squad = squadOf();
    squad.onChange(alarm, () => change(tree));
    const tree = manager.spawn(new TreeBuilder('Sentry').subtree(sentry).build(), [], { share: [squad] });
    manager.update(0.1);
    squad.set(alarm, true);
    manager.update(0.1);
    expect(tree.statusOf('fight')).toBe('running');
  });

  test('bad input says what to do', () => {
    const tree = new BehaviorManager().spawn(chaser, []);
    expect(() => tree.join('north')).toThrow('A squad is made with new Blackboard([keys]), and "north" is not one.');
    expect(() => tree.join(tree.blackboard)).toThrow('new Blackboard');
    expect(() => (tree.group = {})).toThrow('"group" must be a string');
    expect(() => checkpoint(tree.manager, { squads: [{}] })).toThrow('"squads" must be an array of blackboards');
  });

  test('a blackboard lists its variables', () => {
    const manager = new BehaviorManager();
    const squad = new Blackboard([alarm]);
    manager.globals.set('night', true);
    const tree = manager.spawn(chaser, [], { share: [squad], variables: { health: 3 } });
    tree.blackboard.onChange('never set', () => {});
    expect([squad.keys(), manager.globals.keys()]).toEqual([['alarm'], ['night']]);
    expect(tree.blackboard.keys()).toEqual(['alarm', 'health', 'night', 'target']);
  });

  test('inside a subtree, it lists the bound names too', () => {
    const tree = new BehaviorManager().spawn(
      new TreeBuilder('Outer').subtree(inner, { bind: [bind(whom, target)] }).build(),
      [],
    );
    expect(tree.findTasks(Chase)[0].blackboard.keys()).toEqual(['target', 'whom']);
  });
});

describe('semaphores', () => {
  test.each([
    ['a tree', attacker],
    ['a dynamic subtree', dynamic(attacker)],
  ])('the holder in %s takes its place along, or waits for one', (_, definition) => {
    const manager = new BehaviorManager();
    const [north, south] = [squadOf({ target: 'orc' }), squadOf({ target: 'troll' })];
    const first = manager.spawn(definition, [], { share: [north] });
    manager.update(0.1);
    first.leave(north);
    first.join(south);
    expect([north.get(attackers), south.get(attackers)]).toEqual([0, 1]);

    const second = manager.spawn(definition, []);
    manager.update(0.1);
    second.join(south);
    manager.update(0.1);
    expect(second.agent).toEqual(['nobody', 'abort']);
    first.leave(south);
    manager.update(0.1);
    expect(second.agent).toEqual(['nobody', 'abort', 'troll']);
    expect(first.agent).toEqual(['orc', 'troll', 'troll', 'nobody']);
    manager.destroyAll();
    expect(south.get(attackers)).toBe(0);
  });

  test('a child that joins a full squad is aborted once its hook has returned', () => {
    const full = squadOf({ attackers: 1 });
    const steps = [];
    class Enlist extends Action {
      onUpdate() {
        this.tree.join(full);
        steps.push('joined');
        return 'running';
      }
      onAbort() {
        steps.push('abort');
      }
    }
    const manager = new BehaviorManager();
    const tree = manager.spawn(
      new TreeBuilder('Recruit').semaphore(attackers, { whenFull: 'fail' }).action(Enlist).build(),
    );
    manager.update(0.1);
    manager.update(0.1);
    expect([steps, tree.status, full.get(attackers)]).toEqual([['joined', 'abort'], 'failure', 1]);
  });
});

describe('groups', () => {
  const grouped = () => new TreeBuilder('Guard', { group: 'north' }).idle().build();

  test('find follows, in spawn order, and so does a rewind', () => {
    const manager = new BehaviorManager();
    const definition = grouped();
    const trees = [manager.spawn(definition, 0), manager.spawn(definition, 1, { group: 7 })];
    const agentsOf = (group) => manager.find({ group }).map(({ agent }) => agent);
    expect(agentsOf(7)).toEqual([1]);
    const before = checkpoint(manager);
    trees[0].group = 7;
    expect([agentsOf('north'), agentsOf(7)]).toEqual([[], [0, 1]]);
    rewind(manager, before);
    expect([agentsOf('north'), agentsOf(7)]).toEqual([[0], [1]]);
  });

  test.each(['south', 0, undefined])('the group %s outlasts a swap and a save', (group) => {
    const manager = new BehaviorManager();
    const tree = manager.spawn(grouped(), 0, { pauseWhenDisabled: true });
    tree.group = group;
    tree.swap(grouped());
    const restored = manager.restore(JSON.parse(JSON.stringify(tree.snapshot())), grouped(), 1);
    expect([tree.group, restored.group, restored.settings.pauseWhenDisabled]).toEqual([group, group, true]);
  });
});

test('a recording shows each tick with the squad of that tick, also from a file', () => {
  const manager = new BehaviorManager();
  const [north, south] = [squadOf({ target: 'orc' }), squadOf({ target: 'troll' })];
  const tree = manager.spawn(chaser, [], { share: [north] });
  const recorder = record(manager);
  let saved;
  const changes = [
    () => {},
    () => (tree.leave(north), tree.join(south), (saved = checkpoint(manager))),
    () => (south.set(target, 'elf'), north.set(target, 'imp')),
    () => tree.leave(south),
    () => rewind(manager, saved),
  ];
  for (const change of changes) {
    change();
    manager.update(0.1);
  }
  for (const recording of [recorder, loadRecording(saveRecording(recorder))]) {
    const seen = (name) =>
      changes.map((_, index) => recording.momentOf(recording.trees[0], index + 1).variables.get(name));
    expect(seen('target')).toEqual(['"orc"', '"troll"', '"elf"', '"nobody"', '"troll"']);
    expect(seen('alarm')[3]).toBe('left with its squad');
  }
});

test('through any regrouping, saves and rewinds, each count is that of the holders, and runs repeat', () => {
  const change = fc.tuple(fc.constantFrom('join', 'leave', 'restart', 'alarm'), fc.nat(3), fc.nat(2));
  const frames = fc.array(fc.array(change, { maxLength: 3 }), { minLength: 1, maxLength: 8 });
  // prettier-ignore
  const soldier = new TreeBuilder('Soldier')
    .selector()
      .blackboardGuard(alarm, '==', false, { abort: 'both' }).semaphore(attackers, { max: 2 }).idle({ id: 'attack' })
      .idle()
    .end()
    .build();
  const outer = new TreeBuilder('Outer').subtree(job, { id: 'job' }).build();
  const isAttacking = (tree) => tree.statusOf(tree.definition === outer ? 'job/attack' : 'attack') === 'running';

  function play(manager, squads, script) {
    return script.map((changes) => {
      for (const [what, who, which] of changes) {
        if (what === 'alarm') squads[which].set(alarm, !squads[which].get(alarm));
        else manager.trees[who][what](squads[which]);
      }
      manager.update(0.1);
      for (const squad of squads) {
        const holders = manager.trees.filter((tree) => tree.squads[0] === squad && isAttacking(tree)).length;
        expect(squad.get(attackers)).toBe(holders);
        expect(holders).toBeLessThanOrEqual(2);
      }
      return [checksum(manager), manager.trees.map(isAttacking)];
    });
  }

  const property = fc.property(frames, frames, frames, (start, mispredicted, rest) => {
    const manager = new BehaviorManager();
    const squads = [squadOf(), squadOf(), squadOf()];
    for (const id of [0, 1]) manager.spawn(soldier, id);
    for (const id of [2, 3]) manager.spawn(outer, id, { variables: { job: soldier } });
    play(manager, squads, start);

    const copy = new BehaviorManager();
    const copies = squads.map((squad) => squadOf({ alarm: squad.get(alarm) }));
    const encode = (value) => (squads.includes(value) ? squads.indexOf(value) : undefined);
    const text = JSON.stringify(manager.snapshot({ encode }));
    copy.restoreAll(JSON.parse(text), { definitions: [soldier, outer], decode: (index) => copies[index] });

    const saved = checkpoint(manager, { squads });
    play(manager, squads, mispredicted);
    rewind(manager, saved);
    expect(play(manager, squads, rest)).toEqual(play(copy, copies, rest));
  });
  fc.assert(property, { seed: 17, numRuns: 200 });
});
