import { expect, it } from 'vitest';
import { BehaviorManager, TreeBuilder } from 'ticktree';
import { checkpoint, rewind } from 'ticktree/rollback';
import { randomFrom } from '../../model/random';

const DAY = 86400;
const note = (agent) => agent.log.push(agent.frame);

/** Each adds a branch that notes the frame in which its timer of `seconds` is due. */
const TIMERS = {
  wait: (builder, seconds) => builder.sequence().wait(seconds).do('Note', note).end(),
  delay: (builder, seconds) => builder.delay(seconds).do('Note', note),
  timeLimit: (builder, seconds) => builder.selector().timeLimit(seconds).idle().do('Note', note).end(),
  cooldown: (builder, seconds) =>
    builder.repeat().selector().cooldown(seconds, { abort: 'lowerPriority' }).do('Note', note).idle().end(),
  service: (builder, seconds) => builder.service('Note', note, { interval: seconds }).idle(),
  after: (builder, seconds) =>
    builder
      .states({ transitions: [{ from: 'A', to: 'B', after: seconds }] })
      .idle({ name: 'A' })
      .do('B', note)
      .end(),
};

/** The frames that are noted by a timer which starts once the manager, and then the tree too, have run for a time. */
function play({ timer, seconds, rate }, { managerAge = 0, treeAge = 0, isAwake = false, isRestored = false }) {
  const builder = new TreeBuilder('T').sequence().waitUntil('Go', (agent) => agent.frame > 0);
  TIMERS[timer](builder.parallel(), seconds).action('Poll', () => 'running', { disabled: !isAwake });
  const definition = builder.end().end().build();
  const agent = { frame: 0, log: [] };
  let manager = new BehaviorManager();
  manager.update(managerAge);
  const tree = manager.spawn(definition, agent);
  manager.update(treeAge);
  if (isRestored) (manager = new BehaviorManager()).restore(tree.snapshot(), definition, agent);
  while (agent.frame++ < seconds * rate + 5) manager.update(1 / rate);
  return agent.log;
}

it.each(Object.keys(TIMERS))('%s is due in the same frame on any clock, asleep or awake', (timer) => {
  for (let seed = 0; seed < 2; seed++) {
    const { between, pick } = randomFrom(seed + 10 * timer.length);
    const given = { timer, seconds: between(60, 120), rate: pick([30, 50, 60, 144]) };
    const age = between(30, 1000) * DAY + between(0, 999) / 1000;
    const expected = play(given, {});
    expect(expected).toContain(given.seconds * given.rate + 1);
    for (const ages of [{ managerAge: age }, { treeAge: age }, { treeAge: age, isRestored: true }]) {
      for (const isAwake of [false, true])
        expect(play(given, { ...ages, isAwake }), JSON.stringify([given, ages, isAwake])).toEqual(expected);
    }
  }
});

it.each([30, 50, 60, 144])("keeps a tree's own interval after a year, at %i frames a second", (rate) => {
  const manager = new BehaviorManager();
  manager.update(365 * DAY);
  const agent = { frame: 0, log: [] };
  manager.spawn(new TreeBuilder('T').repeat().do('Note', note).build(), agent, { updateInterval: 100 });
  while (agent.frame++ <= 200 * rate) manager.update(1 / rate);
  expect(agent.log).toEqual([1, 100 * rate + 1, 200 * rate + 1]);
});

it('goes on with the same clock, to the last bit, after a load and after a rewind', () => {
  const definition = new TreeBuilder('T').idle().build();
  const timesOf = (manager) => Array.from({ length: 30 }, () => (manager.update(1 / 60), manager.trees[0].time));
  const manager = new BehaviorManager();
  manager.update(30 * DAY);
  manager.spawn(definition);
  for (let frames = 0; frames < 5; frames++) {
    manager.update(1 / 60);
    const loaded = new BehaviorManager();
    loaded.restoreAll(JSON.parse(JSON.stringify(manager.snapshot())), { definitions: [definition] });
    const mark = checkpoint(manager);
    const expected = timesOf(manager);
    manager.update(1 / 7);
    rewind(manager, mark);
    expect(timesOf(manager)).toEqual(expected);
    expect(timesOf(loaded)).toEqual(expected);
  }
});
