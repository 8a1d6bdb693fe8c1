import { describe, expect, it } from 'vitest';
import { Action, BehaviorManager, Decorator, param, TreeBuilder, variable } from 'ticktree';
import { noting, runningTree } from '../../support/running-tree';
import { actionWith } from '../../support/scripted';

const build = (fragment, settings) => new TreeBuilder('T', settings).use(fragment).build();

describe('a swap', () => {
  it.each([
    ['sequence', 'success'],
    ['selector', 'failure'],
  ])('that removes the running last child of a %s ends it with %s', (word, status) => {
    const log = [];
    const first = (b) => b[word]().action('First', noting(log, 'First', status));
    const { tick, tree } = runningTree((b) => first(b).idle().end());
    tick();
    tree.swap(build((b) => first(b).end()));
    expect([tick(), log]).toEqual([status, ['First']]);
  });

  it('that fails before the new parents have started still aborts the task that was to go on', () => {
    const log = [];
    const Work = actionWith({ onEnd: (status) => log.push(status) });
    class Broken extends Decorator {
      onAwake() {
        throw new Error('boom');
      }
    }
    const { tick, tree } = runningTree((b) => b.action(Work, { id: 'work' }));
    tick();
    expect(() => tree.swap(build((b) => b.decorator(Broken).action(Work, { id: 'work' })))).toThrow('boom');
    expect([tree.statusOf('work'), log]).toEqual(['inactive', ['inactive']]);
  });

  it('keeps an interrupt that has not been carried out', () => {
    class Gate extends Decorator {}
    const gated = (b) => b.decorator(Gate).idle();
    const { tick, tree } = runningTree(gated);
    tick();
    tree.findTasks(Gate)[0].interrupt('success');
    tree.swap(build(gated));
    expect(tick()).toBe('success');
  });

  const logging = (log, label) =>
    class extends Action {
      static meta = { type: 'logging' };
      out = param.output();
      onUpdate() {
        return this.agent === 'finishes' ? 'success' : 'running';
      }
      onStart() {
        log.push(`${label} start`);
      }
      onEnd() {
        log.push(`${label} end`);
      }
      onDestroy() {
        log.push(`${label} destroy`);
      }
    };

  it('ends the run of a reloaded task that holds its result, before it destroys that task', () => {
    const log = [];
    const holding = (label) => build((b) => b.action(logging(log, label), { instant: false }));
    const manager = new BehaviorManager();
    const tree = manager.spawn(holding('old'), 'finishes');
    manager.tick();
    tree.swap(holding('new'));
    expect(log).toEqual(['old start', 'old end', 'old destroy', 'new start']);
  });

  it('goes on with a shared task that now needs an instance of its own', () => {
    const log = [];
    const Task = logging(log, 'task');
    const { tick, tree } = runningTree((b) => b.action(Task, { out: variable('out', 0) }));
    tick();
    tree.swap(build((b) => b.action(Task)));
    expect([tick(), log]).toEqual(['running', ['task start']]);
  });

  it('begins to log if the new definition asks for it', () => {
    const { tick, tree, lines } = runningTree((b) => b.idle());
    tree.swap(build((b) => b.idle(), { logTaskChanges: true }));
    tick();
    expect(lines).toEqual(['[0.00 s] #0 T > idle: start']);
  });

  it("that makes a variable global drops the tree's own value", () => {
    const { tree, manager } = runningTree((b) => b.declare(variable('alarm', 1)).idle());
    tree.blackboard.set('alarm', 2);
    const alarm = variable('alarm', 1, { scope: 'global' });
    manager.globals.set(alarm, 3);
    tree.swap(build((b) => b.declare(alarm).idle()));
    expect(tree.blackboard.get(alarm)).toBe(3);
  });
});
