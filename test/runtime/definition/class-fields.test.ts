import { expect, it } from 'vitest';
import { Action, BuildError, Conditional, Decorator, param, Service, taskRef, taskRefs, TreeBuilder } from 'ticktree';

class Work extends Action {
  onUpdate() {
    return true;
  }
}
const building =
  (Class, options = {}) =>
  () =>
    new TreeBuilder('T').action(Class, options).build();

class Tuning {
  speed = param(1);
}

it.each([
  ['an array', () => [taskRef(Work)]],
  ['an object', () => ({ limits: { speed: param(1) } })],
  ['an instance', () => new Tuning()],
  ['a Map', () => new Map([['speed', param.output()]])],
  ['a Set', () => new Set([param(1)])],
  ["a param's default", () => param([taskRef(Work)])],
  ['a list of its other fields', (task) => [task.step]],
])('refuses a param in %s', (_, make) => {
  class Nested extends Work {
    step = param(1);
    held = make(this);
  }
  expect(building(Nested)).toThrow(BuildError);
  expect(building(Nested)).toThrow('The field "held" has a param inside it.');
});

class Counts extends Work {
  count = 0;
}
class Own extends Work {
  static stateless = true;
  target = undefined;
}
class Inherited extends Counts {
  static stateless = true;
}
class Private extends Work {
  static stateless = true;
  #count = 0;
  onUpdate() {
    return ++this.#count > 1;
  }
}

it.each([Own, Inherited, Private])('refuses the stateless class $name, which has a field', (Class) => {
  expect(building(Class)).toThrow(BuildError);
  expect(building(Class)).toThrow('All agents would share its fields.');
});

it('builds sound classes', () => {
  class Sound extends Work {
    others = taskRefs(Work);
    ring: unknown[] = [];
    lazy = {
      get value() {
        throw new Error('A getter ran.');
      },
    };
    constructor() {
      super();
      this.ring.push(this.ring);
    }
  }
  class Test extends Conditional {
    static stateless = true;
    onUpdate = () => true;
  }
  class Wrap extends Decorator {
    static stateless = true;
  }
  class Look extends Service {
    static stateless = true;
    onService() {
      this.#look();
    }
    #look() {}
  }
  expect(building(Sound, { others: [] })).not.toThrow();
  expect(building(class extends Own {})).not.toThrow();
  expect(new TreeBuilder('T').service(Look).decorator(Wrap).condition(Test).build().tasks).toHaveLength(3);
});
