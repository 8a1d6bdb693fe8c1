import { describe, expect, it } from 'vitest';
import { Action, BuildError, Composite, param, taskRef, TreeBuilder, variable } from 'ticktree';
import { testTree } from 'ticktree/testing';
import { actionWith, errorOf } from '../../support/scripted';

class Move extends Action {
  target = param.required();
  speed = param(2);
  arrived = param.output();
  onUpdate() {
    return 'success';
  }
}
class Pair extends Composite {
  maxChildren() {
    return 2;
  }
}
class Pointer extends actionWith({}) {
  other = taskRef(Move);
}
const withField = (name) =>
  class Clash extends actionWith({}) {
    [name] = param(1);
  };
class Eager extends actionWith({}) {
  home = this.agent;
}
const again = (builder) => builder.inverter().use(again);

describe('a BuildError', () => {
  it('shows every mistake, and the outline with their lines marked', () => {
    const error = errorOf(() => new TreeBuilder('Sentry').selector().sequence('Fight').wait(-1).idle().end().build());
    expect(error).toBeInstanceOf(BuildError);
    expect(error.message.split('\n')).toEqual([
      'Sentry > selector: It is never closed. Add an .end() for it.',
      'Sentry > selector > Fight > wait: "seconds" must be a number of seconds, 0 or more, not -1.',
      '',
      '> selector',
      '    sequence "Fight"',
      '>     wait',
      '      idle',
    ]);
  });

  it.each([
    ['an extra end', (b) => b.sequence().idle().end().end(), 'T > sequence: There is an .end() too many'],
    ['a childless decorator', (b) => b.sequence().idle().inverter().end(), 'T > sequence > inverter: It has no child'],
    ['a childless root', (b) => b.repeat(), 'T > repeat: It has no child'],
    ['an empty composite', (b) => b.selector('S').end(), 'T > S: It is empty'],
    ['an empty tree', (b) => b, 'T: The tree is empty'],
    ['two roots', (b) => b.idle().wait(1), 'T > wait: This is a second root'],
    ['a duplicate id', (b) => b.sequence({ id: 'a' }).idle({ id: 'a' }).end(), 'idle: The id "a" is used twice'],
    ['too many children', (b) => b.composite(Pair).idle().idle().idle().end(), 'it has 3, and takes at most 2'],
    ['a NaN duration', (b) => b.wait(NaN), '0 or more, not NaN'],
    ['a missing duration', (b) => b.wait(), '"seconds" is required'],
    ['a fractional count', (b) => b.repeat(1.5).idle(), '"count" must be a whole number'],
    ['a quorum of none', (b) => b.parallel({ fail: 0 }).idle().end(), '"fail" must be "one", "all" or'],
    ['a misspelt param', (b) => b.action(Move, { target: 1, sped: 1 }), 'Did you mean "speed"?'],
    ['a missing param', (b) => b.action(Move), '"target" is required'],
    ['a wrong type', (b) => b.action(Move, { target: 1, speed: 'fast' }), '"speed" must be a number, not "fast"'],
    ['a wrong variable', (b) => b.wait(variable('v', 'x')), 'cannot be the variable "v", which holds a string'],
    ['a constant output', (b) => b.action(Move, { target: 1, arrived: true }), 'so it takes a variable'],
    ['a param named like an option', (b) => b.action(withField('priority')), '"priority" is named like'],
    ['a param named like a member', (b) => b.action(withField('time')), '"time" is named like'],
    ['a constructor that needs the tree', (b) => b.action(Eager), 'Use onAwake'],
    ['a class of another kind', (b) => b.condition(Move), 'extends Action, not Conditional'],
    ['a class with no onUpdate', (b) => b.action(class extends Action {}), 'an onUpdate method'],
    ['a function with no name', (b) => b.action(() => true), 'For a function, give a name first'],
    ['a name with no function', (b) => b.condition('C', true), '"run" must be a function, not true'],
    ['options that are not an object', (b) => b.idle('Rest'), 'options must be an object'],
    ['an abort type on a parallel', (b) => b.parallel({ abort: 'self' }).idle().end(), 'no single branch to abort'],
    ['an abort type on a leaf', (b) => b.idle({ abort: 'self' }), 'Only composites, guards and cooldowns'],
    [
      'an unknown abort type',
      (b) => b.sequence({ abort: 'lower' }).idle().end(),
      '"lowerPriority", "both", not "lower"',
    ],
    ['an unknown operator', (b) => b.compare(1, '=', 1), '"operator" must be one of'],
    ['a store of constants', (b) => b.hasReceivedEvent('e', { store: [1] }), '"store" takes a variable'],
    ['nothing to run', (b) => b.sequence().idle({ disabled: true }).end(), 'Every task is disabled'],
    ['a reference to nothing', (b) => b.action(Pointer, { other: 'x' }), 'no task has that id'],
    ['a reference to another class', (b) => b.action(Pointer, { id: 'x', other: 'x' }), 'which is not a Move'],
    [
      'a reference to a disabled task',
      (b) => b.sequence().action(Pointer, { other: 'x' }).action(Move, { id: 'x', target: 1, disabled: true }).end(),
      'which is disabled',
    ],
    [
      'one name in two scopes',
      (b) => b.compare(variable('v', 1), '==', variable('v', 1, { scope: 'global' })),
      'both global',
    ],
    ['a fragment that uses itself', again, 'over 500 levels deep'],
  ])('explains %s', (_, write, message) => {
    const error = errorOf(() => new TreeBuilder('T').use(write).build());
    expect(error).toBeInstanceOf(BuildError);
    expect(error.message).toContain(message);
  });

  it('suggests the setting that was meant', () => {
    expect(() => new TreeBuilder('T', { restartWhenCompleted: true }).idle().build()).toThrow('"restartWhenComplete"?');
  });

  it('keeps control characters out of the terminal', () => {
    const { message } = errorOf(() => new TreeBuilder('T\u001b').wait(-1, { name: '\u001b[2J' }).build());
    expect(message).toContain('T\\u001b > \\u001b[2J');
    expect(message).not.toContain('\u001b');
  });
});

describe('a definition', () => {
  it('does not change when its builder or its options do', () => {
    const options = { name: 'Rest' };
    const builder = new TreeBuilder('T').idle(options);
    const definition = builder.build();
    options.name = 'Changed';
    builder.wait(1);
    expect(definition.tasks.map(({ path }) => path)).toEqual(['T > Rest']);
    expect(() => (definition.root.options.name = 'Changed')).toThrow(TypeError);
  });

  it('keeps disabled tasks, and runs none of them', () => {
    const builder = new TreeBuilder('T').sequence().inverter().idle({ id: 'off', disabled: true }).wait(0).end();
    const { tick, tree } = testTree(builder.build());
    expect([tick(), tree.statusOf('off')]).toEqual(['success', 'inactive']);
    expect(tree.definition.tasks.map(({ enabled }) => enabled)).toEqual([true, false, false, true]);
  });

  it('quotes a name that would read as two steps of a path', () => {
    expect(new TreeBuilder('T').idle({ name: 'A > B' }).build().tasks[0].path).toBe('T > "A > B"');
  });

  it('suggests the id that was meant', () => {
    expect(() => new TreeBuilder('T').idle({ id: 'rest' }).build().task('rset')).toThrow('Did you mean "rest"?');
  });
});
