import { describe, expect, it } from 'vitest';
import { Action, BehaviorManager, LatentAction, param, variable } from 'ticktree';
import { TaskRegistry } from 'ticktree/data';
import { load, play, started, treeOf, typed } from '../carry';

/** The task has not run, and never will. */
const snapshotOf = (fragment, options) =>
  started(treeOf((b) => b.sequence().idle().use(fragment).end())).snapshot(options);
const named = (name, Class) => Object.defineProperty(Class, 'name', { value: name });

describe('a saved class', () => {
  it('needs a type of its own, also in a tree that is only held', () => {
    class AimHigh extends typed('aim') {}
    const advice = "static meta = { type: 'aimHigh' };";
    expect(() => snapshotOf((b) => b.action(AimHigh))).toThrow(advice);
    expect(() =>
      snapshotOf((b) =>
        b.subtree(
          variable(
            'job',
            treeOf((b) => b.action(AimHigh), 'Job'),
          ),
        ),
      ),
    ).toThrow(advice);
  });

  it('can have its type from a registry', () => {
    const build = (name) => {
      const Class = named(
        name,
        class extends typed(
          'unused',
          () => ({ laps: 0 }),
          (task) => task.laps++,
        ) {},
      );
      new TaskRegistry().add({ Walk: Class });
      return Class;
    };
    const [Before, After] = [build('a'), build('b')];
    const tree = load(
      started(treeOf((b) => b.action(Before))),
      treeOf((b) => b.action(After)),
    );
    expect(tree.findTasks(After)[0].laps).toBe(1);
  });

  it('keeps its own state if a minifier hands out the names anew, and the tasks change places', () => {
    const build = (type, name) =>
      named(
        name,
        typed(
          type,
          () => ({ ticks: 0 }),
          (task) => task.ticks++,
        ),
      );
    const old = started(treeOf((b) => b.sequence().action(build('aim', 'Xq')).action(build('reload', 'Zq')).end()));
    expect(JSON.stringify(old.snapshot())).not.toMatch(/Xq|Zq/);
    const [Aim, Reload] = [build('aim', 'Zq'), build('reload', 'Xq')];
    const patch = treeOf((b) => b.sequence().action(Reload).action(Aim).end());
    expect(() => load(old, patch)).toThrow('The snapshot is of a different tree');
    const tree = load(old, patch, { ifChanged: 'adapt' });
    expect([Aim, Reload].map((Class) => tree.findTasks(Class)[0].ticks)).toEqual([1, 0]);
  });

  it('leaves no class name in the path of a saved error', () => {
    const manager = new BehaviorManager({ onError() {} });
    const tree = manager.spawn(
      treeOf((b) =>
        b.action(
          named(
            'Xq',
            typed('broken', undefined, () => JSON.parse('{')),
          ),
        ),
      ),
    );
    play(manager, 1);
    expect(load(tree).error.path).toBe('T > broken');
  });

  it('has the path of an error in a dynamic subtree under its type too', () => {
    const inner = treeOf(
      (b) =>
        b.action(
          named(
            'Xq',
            typed('broken', undefined, () => JSON.parse('{')),
          ),
        ),
      'Inner',
    );
    const tree = new BehaviorManager({ onError() {} }).spawn(treeOf((b) => b.subtree(variable('job', inner))));
    play(tree.manager, 1);
    expect(JSON.stringify(tree.snapshot())).not.toContain('Xq');
  });

  it('is told from another of the same tree name by its tasks', () => {
    const definitions = ['aim', 'reload'].map((type) => treeOf((b) => b.action(typed(type))));
    const old = started(definitions[1]);
    expect(load(old, definitions[0], { definitions }).definition).toBe(definitions[1]);
    expect(() =>
      load(
        old,
        treeOf((b) => b.action(class extends typed('base') {})),
      ),
    ).toThrow('is a class without a type');
  });

  it('is refused if an arrow method was replaced', () => {
    const Moody = typed(
      'moody',
      () => ({ act: () => 1 }),
      (task) => (task.act = () => 2),
    );
    expect(() => load(started(treeOf((b) => b.action(Moody))))).toThrow('the field "act" holds a function');
  });
});

describe('a private member', () => {
  class Dig extends Action {
    static meta = { type: 'dig' };
    #depth = 0;
    onUpdate() {
      this.blackboard.set('depth', ++this.#depth);
      return 'running';
    }
  }

  it('is refused if it is a field, also of a base class', () => {
    class DigDeep extends Dig {
      static meta = { type: 'digDeep' };
    }
    for (const Class of [Dig, DigDeep])
      expect(() => snapshotOf((b) => b.action(Class))).toThrow('onSave() { return this.#depth; }');
  });

  it('is fine if the class saves it', () => {
    class Saving extends Action {
      static meta = { type: 'saving' };
      #depth = 0;
      onUpdate() {
        this.blackboard.set('depth', ++this.#depth);
        return 'running';
      }
      onSave() {
        return this.#depth;
      }
      onRestore(saved) {
        this.#depth = saved;
      }
    }
    const tree = load(started(treeOf((b) => b.action(Saving))));
    play(tree.manager, 1);
    expect(tree.blackboard.get('depth')).toBe(2);
  });

  it('is fine if it is a method, an arrow method or static', () => {
    class Paint extends Action {
      static meta = { type: 'paint' };
      static #COLOUR = '#fff';
      coats = '';
      #dip = () => Paint.#COLOUR;
      #brush() {
        this.coats += this.#dip();
      }
      onUpdate() {
        this.#brush();
        return 'running';
      }
    }
    expect(load(started(treeOf((b) => b.action(Paint)))).findTasks(Paint)[0].coats).toBe('#fff');
  });
});

describe('work in flight', () => {
  let starts;
  class Call extends LatentAction {
    static meta = { type: 'call' };
    onExecute() {
      starts++;
    }
  }
  function* buy() {
    starts++;
    yield 60;
  }

  /** How often the work has begun, and the tree's status, a frame after the load. */
  function outcome(fragment, inFlight) {
    starts = 0;
    const old = started(treeOf(fragment));
    const tree = load(old, old.definition, { inFlight });
    play(tree.manager, 1);
    return [starts, tree.status];
  }

  describe.each([
    ['a coroutine', (options) => (b) => b.coroutine('Buy', buy, options)],
    ['an async function', (options) => (b) => b.async('Ask', () => new Promise(() => starts++), options)],
    ['a latent action', (options) => (b) => b.action(Call, options)],
    [
      'a coroutine in a dynamic subtree',
      (options) => (b) =>
        b.subtree(
          variable(
            'job',
            treeOf((b) => b.coroutine('Buy', buy, options), 'Job'),
          ),
        ),
    ],
  ])('of %s', (_, task) => {
    it('needs a choice before it has ever run', () => {
      expect(() => snapshotOf(task())).toThrow("snapshot({ inFlight: 'restart' })");
    });

    it('starts again or fails, as the snapshot says', () => {
      expect([outcome(task(), 'restart'), outcome(task(), 'fail')]).toEqual([
        [2, 'running'],
        [1, 'failure'],
      ]);
    });

    it("follows the task's own choice first", () => {
      expect(outcome(task({ inFlight: 'fail' }), 'restart')).toEqual([1, 'failure']);
      expect(outcome(task({ inFlight: 'restart' }))).toEqual([2, 'running']);
    });
  });

  it('needs no choice in a class that says it is not resumable', () => {
    class Streaming extends typed('base') {
      static meta = { type: 'streaming' };
      static resumable = false;
    }
    expect(outcome((b) => b.action(Streaming))).toEqual([0, 'running']);
  });

  it('can be chosen for by a subclass', () => {
    class Failing extends Call {
      static meta = { type: 'failing' };
      inFlight = param('fail');
    }
    expect(outcome((b) => b.action(Failing))).toEqual([1, 'failure']);
  });

  it('takes no other choice', () => {
    expect(() => snapshotOf((b) => b.idle(), { inFlight: 'resume' })).toThrow(/inFlight.*restart.*fail/);
  });
});
