import { describe, expect, it } from 'vitest';
import { Action, BehaviorManager, TreeBuilder, variable, type AbortType } from 'ticktree';
import { explain, record } from 'ticktree/debug';

function play(build, options = {}, settings = {}) {
  const agent = { near: false, open: true };
  const manager = new BehaviorManager({ onError: () => {}, ...options });
  const recorder = record(manager);
  const tree = manager.spawn(build(new TreeBuilder('T', { restartWhenComplete: true, ...settings })).build(), agent);
  const tick = (count = 1) => {
    while (count-- > 0) manager.update(0.1);
  };
  return { agent, manager, recorder, tree, tick, why: (id, at?) => explain(recorder, tree, id, at) };
}

// prettier-ignore
const fighter = (abort: AbortType) => (tree) => tree
  .selector('Root')
    .sequence('Fight', { abort })
      .condition('In range', (agent) => agent.near)
      .wait(1, { name: 'Attack' })
    .end()
    .idle({ name: 'Patrol' })
  .end();

describe('siblings', () => {
  it('names the condition that failed, and says that nothing watches it', () => {
    const { agent, tick, why } = play(fighter('none'));
    agent.near = true;
    tick(11);
    agent.near = false;
    tick(5);
    expect(why('Attack')).toEqual({
      reason: 'siblingFailed',
      cause: '#2',
      text: 'Attack has not run since 1.10 s: "In range" failed, and it is not being watched, because "Fight" has no abort type.',
    });
  });

  it.each([
    ['self', 'it is not being watched, because "Fight" aborts only its own branch.'],
    ['lowerPriority', 'it is being watched for a change.'],
  ])('with the abort type %s, says that %s', (abort, clause) => {
    const { tick, why } = play(fighter(abort));
    tick(2);
    expect(why('Attack').text).toBe(`Attack has not run: "In range" failed, and ${clause}`);
  });

  it('names the composite that keeps a watch from reaching further', () => {
    // prettier-ignore
    const { tick, why } = play((tree) => tree
      .selector().sequence('Outer').use(fighterBranch).end().idle().end());
    const text = 'because "Outer" is in the way, and has no abort type.';
    tick(2);
    expect(why('Attack').text).toContain(text);
    function fighterBranch(tree) {
      tree
        .sequence('Fight', { abort: 'both' })
        .condition('In range', () => false)
        .idle({ name: 'Attack' })
        .end();
    }
  });

  it('tells a sibling that is running from one that won', () => {
    const { agent, tick, why } = play(fighter('none'));
    agent.near = true;
    tick();
    expect(why('Patrol')).toMatchObject({
      reason: 'siblingRunning',
      text: 'Patrol has not run: "Fight" is still running.',
    });
    tick(10);
    expect(why('Patrol')).toMatchObject({ reason: 'siblingSucceeded', cause: '#1' });
  });

  it('sees that an active selector has left a later child behind', () => {
    // prettier-ignore
    const { agent, tick, why } = play((tree) => tree
      .activeSelector()
        .sequence('Fight').condition('In range', (agent) => agent.near).idle({ name: 'Attack' }).end()
        .condition('Bored', () => false)
        .idle({ name: 'Patrol' })
      .end());
    tick(2);
    expect(why('Attack').text).toBe('Attack has not run: "In range" failed.');
    agent.near = true;
    tick();
    expect(why('Bored').reason).toBe('siblingRunning');
    expect(why('Patrol').text).toBe('Patrol was aborted at 0.30 s by "activeSelector", which went to "Fight".');
  });
});

describe('the task itself', () => {
  it('is running, or has a result that comes from a leaf', () => {
    const { tick, why } = play(fighter('both'));
    tick(3);
    expect(why('Patrol')).toEqual({ reason: 'running', text: 'Patrol has been running since 0.10 s.' });
    expect(why('Fight')).toEqual({
      reason: 'failed',
      text: 'Fight failed at 0.10 s, because "In range" failed, and it is being watched for a change.',
    });
  });

  it('was aborted by a watch, now and in the past', () => {
    const { agent, tick, why } = play(fighter('both'));
    tick(3);
    agent.near = true;
    tick(2);
    expect(why('Patrol')).toEqual({
      reason: 'aborted',
      cause: '#2',
      text: 'Patrol was aborted at 0.40 s by "In range", which turned true.',
    });
    expect([3, 4].map((tick) => why('Patrol', { tick }).reason)).toEqual(['running', 'aborted']);
    expect(why('In range').reason).toBe('succeeded');
  });

  it('was aborted by its parent', () => {
    const { tick, why } = play((tree) => tree.selector().timeLimit(0.2).idle({ name: 'Work' }).idle().end());
    tick(4);
    expect(why('Work').text).toBe('Work was aborted at 0.30 s by "timeLimit", which failed.');
  });

  it('is disabled, or inside what is', () => {
    // prettier-ignore
    const { why } = play((tree) => tree
      .selector()
        .sequence('Off', { disabled: true }).idle({ name: 'Inner' }).end()
        .sequence('Empty').idle({ disabled: true }).end()
        .idle()
      .end());
    expect(['Off', 'Inner', 'Empty'].map((id) => why(id).text)).toEqual([
      'Off is disabled.',
      'Inner is inside "Off", which is disabled.',
      'Empty has no enabled child.',
    ]);
  });

  it('is out of budget', () => {
    const { tick, why } = play((tree) => tree.repeat().do('Lap', () => {}));
    tick(2);
    expect(why('Lap').reason).toBe('outOfBudget');
  });

  it('waits for a slow abort', () => {
    let finish;
    class Slow extends Action {
      onUpdate = () => 'running' as const;
      onAbort() {
        finish = this.deferAbort();
      }
    }
    // prettier-ignore
    const { agent, tick, why } = play((tree) => tree
      .selector()
        .guard('Near', (agent) => agent.near, { abort: 'both' }).idle({ name: 'Attack' })
        .action(Slow)
      .end());
    tick();
    agent.near = true;
    tick(3);
    expect(why('Attack').reason).toBe('slowAbort');
    finish();
    tick();
    expect(why('Attack').reason).toBe('running');
  });
});

describe('gates', () => {
  it('names a closed guard', () => {
    const { tick, why } = play((tree) =>
      tree
        .selector()
        .guard('Near', (agent) => agent.near)
        .idle({ name: 'Attack' })
        .idle()
        .end(),
    );
    tick();
    expect(why('Attack')).toEqual({
      reason: 'guardClosed',
      cause: '#1',
      text: 'Attack has not run: the guard "Near" was closed, and it is not being watched, because it has no abort type.',
    });
  });

  it('counts a cooldown down while the tree sleeps, and says that its end aborts nothing', () => {
    const { tick, why } = play((tree) =>
      tree
        .selector()
        .cooldown(2)
        .do('Shoot', () => {})
        .idle()
        .end(),
    );
    tick(6);
    expect(why('Shoot').text).toBe('Shoot has not run since 0.10 s: "cooldown" is cooling down, with 1.50 s left.');
    expect(why('Shoot', { tick: 3 }).secondsLeft).toBeCloseTo(1.8);
    tick(30);
    expect(why('Shoot')).toMatchObject({ reason: 'coolingDown', secondsLeft: 0 });
    expect(why('Shoot').text).toContain('It opened at 2.10 s, but the end of a cooldown aborts nothing.');
  });

  it('names any other parent that holds its child back', () => {
    const { tick, why } = play((tree) => tree.delay(5).idle({ name: 'Go' }));
    tick();
    expect(why('Go')).toMatchObject({
      reason: 'heldByParent',
      text: 'Go has not run: "delay" is running, and has not started it.',
    });
  });
});

describe('the tree', () => {
  it('is not running', () => {
    const { tree, tick, why } = play(fighter('both'));
    const texts = [why('Patrol').text];
    tick();
    for (const command of ['pause', 'stop', 'destroy']) {
      tree[command]();
      texts.push(why('Patrol').text);
    }
    expect(texts.map((text) => text.replace('Patrol cannot run: its tree ', ''))).toEqual([
      'has not ticked yet.',
      'is paused.',
      'is stopped, or was never started.',
      'was destroyed.',
    ]);
  });

  it('has finished, or was halted', () => {
    const done = play((tree) => tree.do('Once', () => {}), {}, { restartWhenComplete: false });
    const broken = play((tree) => tree.do('Once', () => JSON.parse('')));
    done.tick();
    broken.tick();
    expect(done.why('Once').text).toContain('has finished');
    expect(broken.why('Once').text).toMatch(/halted by an error: .*JSON/);
  });

  it('was already running when the recorder came, and no condition is asked', () => {
    let asked = 0;
    const manager = new BehaviorManager();
    const agent = {
      get near() {
        return asked++ < 0;
      },
    };
    const tree = manager.spawn(fighter('none')(new TreeBuilder('T')).build(), agent);
    manager.update(1);
    const recorder = record(manager);
    expect(explain(recorder, tree, 'Attack')).toMatchObject({ reason: 'siblingFailed', cause: '#2' });
    expect(explain(recorder, tree, 'Patrol').text).toBe('Patrol has been running since before 1.00 s.');
    expect(asked).toBe(1);
  });
});

it('says what is wrong with its arguments', () => {
  const { manager, recorder, tree, why } = play(fighter('none'));
  expect(() => why('Atack')).toThrow('T: no tasks answer to "Atack". Did you mean "Attack"?');
  expect(() => why('Attack', { tick: 5 })).toThrow('The recording holds the ticks 0 to 0, and not 5.');
  expect(() => explain(manager, tree, 'Attack')).toThrow('explain takes what record() or loadRecording() returned');
  const stranger = new BehaviorManager().spawn(tree.definition);
  expect(() => explain(recorder, stranger, 'Attack')).toThrow('is not in this recording');
});

describe('a small first tree', () => {
  it('tells how the last run went once the tree has finished', () => {
    const build = (tree) =>
      tree
        .sequence()
        .condition('Near', () => false)
        .idle({ name: 'Go' })
        .end();
    const { tick, why } = play(build, {}, { restartWhenComplete: false });
    tick();
    expect(why('Go').reason).toBe('treeNotRunning');
    expect(why('Go').text).toContain('does not have restartWhenComplete. Go has not run: "Near" failed');
    expect(why('Near').text).toContain('Near failed at 0.10 s');
  });

  it('calls an unnamed test by what it tests', () => {
    const threat = variable('threat', null);
    // prettier-ignore
    const { tick, why } = play((tree) => tree
      .selector()
        .blackboardGuard(threat, 'isSet').idle({ name: 'Flee' })
        .sequence().compare(variable('wood', 0), '>=', 3).idle({ name: 'Build' }).end()
        .idle()
      .end());
    tick();
    expect(why('Flee').text).toContain('"$threat isSet"');
    expect(why('Build').text).toContain('"$wood >= 3" failed');
  });
});
