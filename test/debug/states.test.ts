import { BehaviorManager, TreeBuilder, variable } from 'ticktree';
import { expression, LoadError, loadTree, TaskRegistry } from 'ticktree/data';
import { explain, findWarnings, loadRecording, record, saveRecording, toMermaid, toOutline } from 'ticktree/debug';
import { describe, expect, it } from 'vitest';
import { loadError, roundTrip } from '../data/files/support';
import { guardFile } from '../tools/editor/states-data';

const registry = new TaskRegistry().add('seesEnemy', () => false);
for (const name of ['Walk', 'Chase', 'Strike', 'Flee']) registry.add(name, () => 'running');
const guard = loadTree(guardFile(), { registry });

describe('explain', () => {
  function recorded(definition = guard) {
    const manager = new BehaviorManager();
    const recorder = record(manager);
    const tree = manager.spawn(definition);
    manager.update(1);
    return { manager, recorder, tree, why: (name) => explain(recorder, tree, name) };
  }

  it('names the transitions that have not led to a state', () => {
    const { why } = recorded();
    expect(why('Chase').text).toBe(
      'Chase has not run: "Patrol" is still running. Transition 2, to "Fight", waits for the event "alarm". Transition 3, to "Fight", waits for seesEnemy() to be true.',
    );
    expect(why('Flee').text).toContain('Transition 1, to "Flee", waits for $health < 30 to be true.');
    expect(why('Walk').transitions).toBeUndefined();
  });

  it('names the one that was taken, for the machine, the new state and the old one', () => {
    const { manager, tree, why } = recorded();
    tree.send('alarm');
    manager.update(1);
    manager.update(2);
    const taken = 'Transition 2 led from "Patrol" to "Fight" on "alarm".';
    for (const name of ['Brain', 'Fight', 'Walk']) expect(why(name).text).toContain(taken);
    expect(why('Fight').transitions).toEqual({ machine: '#0', taken: 1, waiting: [0, 3, 4] });
    expect(why('Fight').text).toContain('Transition 5, to "Flee", waits for "Fight" to fail.');
    expect(why('Patrol').text).toContain('Transition 4, to "Patrol", waits for 3.00 s more.');
  });

  it('tells of a `where`, and of a test from any state that holds the machine where it is', () => {
    const health = variable('health', 0);
    const transitions = [
      { to: 'Dead', when: [health, '<=', 0] },
      { to: 'Flee', when: [health, '<', 30] },
      { to: 'Flee', on: 'hit', where: expression('args[0] > 9') },
    ];
    const builder = new TreeBuilder('T').states({ transitions }).idle({ name: 'Dead' }).idle({ name: 'Flee' });
    const { recorder, tree, why } = recorded(builder.end().build());
    expect(why('Flee').text).toContain('waits for $health < 30 to be true, and $health <= 0 to be false.');
    expect(why('Flee').text).toContain('waits for the event "hit" where ${args[0] > 9}.');
    expect(toOutline(tree.definition)).toContain('on "hit" where ${args[0] > 9}');
    expect(saveRecording(loadRecording(saveRecording(recorder)))).toContain('args[0] > 9');
  });

  it('blames the machine, not a cooldown, for a task in a state that was left', () => {
    const definition = new TreeBuilder('T')
      .states({ transitions: [{ to: 'Flee', on: 'hit' }] })
      .repeat(undefined, { name: 'Fight' })
      .selector()
      .cooldown(9)
      .do('Shoot', () => 'success')
      .wait(0.5)
      .end()
      .idle({ name: 'Flee' })
      .end()
      .build();
    const { manager, tree, why } = recorded(definition);
    manager.update(1);
    expect(why('Shoot').reason).toBe('coolingDown');
    tree.send('hit');
    manager.update(1);
    expect(why('Shoot').reason).toBe('siblingRunning');
    expect(why('Shoot').text).toContain('Transition 1 led from "Fight" to "Flee"');
  });

  it('shows a cooldown that aborts by its type', () => {
    const shoot = (b) =>
      b
        .do('Shoot', () => 'success')
        .idle()
        .end()
        .build();
    const builder = () => new TreeBuilder('T').selector();
    expect(toOutline(shoot(builder().cooldown(1, { abort: 'lowerPriority' })))).toMatch(/cooldown\b.*lowerPriority/);
  });

  it('gives the value that a switch has no case for', () => {
    const order = variable('order', 'Hual');
    const definition = new TreeBuilder('T').switch(order).idle({ name: 'Haul' }).end().build();
    expect(recorded(definition).why('Haul').text).toContain('(the value is "Hual")');
  });

  it('tells apart the outer and the inner transitions of a machine that is a state', () => {
    const nested = new TreeBuilder('T')
      .states('Outer', { transitions: [{ to: 'Dead', on: 'die' }] })
      .states('Inner', { transitions: [{ to: 'B', on: 'go' }] })
      .idle({ name: 'A' })
      .idle({ name: 'B' })
      .end()
      .idle({ name: 'Dead' })
      .end()
      .build();
    expect(recorded(nested).why('Inner').text).toContain(
      'In "Outer": Transition 1, to "Dead", waits for the event "die". In "Inner": Transition 1, to "B", waits for the event "go".',
    );
  });

  it('says when no transition leads there, also in a saved recording', () => {
    const { manager, recorder, tree, why } = recorded();
    tree.blackboard.set('health', 0);
    manager.update(1);
    expect(why('Fight').text).toContain('No transition leads from "Flee" to "Fight".');
    const loaded = loadRecording(saveRecording(recorder));
    expect(explain(loaded, loaded.trees[0], 'Flee')).toEqual(why('Flee'));
  });
});

describe('warnings', () => {
  const warningsFor = (transitions) =>
    findWarnings(
      new TreeBuilder('T')
        .states('M', { transitions })
        .idle({ name: 'A' })
        .wait(1, { name: 'B' })
        .idle({ name: 'C' })
        .end()
        .build(),
    ).map(({ code, path, message }) => `${code} ${path}: ${message}`);

  it('finds none where every state can be reached', () => {
    expect(findWarnings(guard)).toEqual([]);
    expect(
      warningsFor([
        { to: 'B', when: variable('go', false) },
        { from: 'B', to: 'C' },
      ]),
    ).toEqual([]);
  });

  it('finds a state that nothing leads to, and one that only that state leads to', () => {
    expect(warningsFor([{ from: 'B', to: 'C' }])).toEqual([
      expect.stringMatching(/^unreachable T > M > B: .* no transition leads to it/),
      expect.stringMatching(
        /^unreachable T > M > C: .* transition 1 leads to it only from a state that is never reached/,
      ),
    ]);
  });

  it('finds a state that waits for a result that never comes', () => {
    const transitions = [
      { to: 'B', on: 'go' },
      { to: 'C', result: 'failure' },
    ];
    expect(warningsFor(transitions)).toEqual([expect.stringMatching(/^unreachable T > M > C/)]);
  });
});

it('lists transitions in an outline and draws them in Mermaid', () => {
  expect(toOutline(guard)).toContain('[any → Flee when $health < 30] [Patrol → Fight on "alarm"]');
  expect(toMermaid(guard)).toContain('t3 ==>|"after 5 s"| t1\n  t6 ==>|"after 5 s"| t1');
});

describe('files', () => {
  it('keeps functions by name, events and variables', () => {
    const [first, second, third] = roundTrip(guard, registry).root.options.transitions;
    expect([first.when[0].name, second.on.name, registry.nameOf(third.when)]).toEqual(['health', 'alarm', 'seesEnemy']);
  });

  it('says where an unknown state is', () => {
    const error = loadError(JSON.stringify(guardFile(), null, 2).replace('"to": "Fight"', '"to": "Fihgt"'), {
      registry,
    });
    expect(error).toBeInstanceOf(LoadError);
    expect(error.message).toMatch(/Brain.*Transition 2: There is no state "Fihgt". Did you mean "Fight"\?/s);
  });
});

it.each([
  [
    { 0: 'Dig', 1: 'Hual' },
    ['Dig', 'Haul'],
    ['The case "1" names "Hual", but there is no such child, so the switch fails. Did you mean "Haul"?'],
  ],
  [
    ['Dig', 'Nap'],
    ['Dig', 'default'],
    [expect.stringContaining('"Nap", but there is no such child, so the switch runs "default".')],
  ],
  [{ 0: 'Dig', 1: 'Haul', Dig: 0, Haul: 1 }, ['Dig', 'Haul'], []],
  [{ 0: 'Dig', 1: 'Haul', Dig: 0, Haul: 1 }, ['Dig', 'default'], []],
  [{ 0: 'Dig', 1: 'Haul', Dig: 0, Haul: 1 }, ['Dig', 'Hual', 'default'], [expect.stringContaining('"Haul"')]],
  [variable('cases', ['Nap']), ['Dig'], []],
])('warns of each case of %j that names none of %j', (cases, names, expected) => {
  const builder = new TreeBuilder('T').switch(variable('order', 0), { cases });
  for (const name of names) builder.idle({ name });
  const warnings = findWarnings(builder.end().build());
  expect(warnings).toMatchObject(expected.map((message) => ({ code: 'missingCase', message })));
});
