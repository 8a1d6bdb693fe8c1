// An expression that has run often is compiled again, with entries and readers of which there are only so many.
import { expect, test } from 'vitest';
import { BehaviorManager, TreeBuilder } from 'ticktree';
import { expression } from 'ticktree/data';

/** Well past the evaluation at which an expression is compiled again. */
const RUNS = 1100;

test('an expression answers and refuses the same however often it has run, and however many others have', () => {
  const checkAll = (_: unknown, context: never) => {
    // There are more of these than of entries or readers.
    for (let index = 0; index < 120; index++) {
      const name = `field${index}`;
      const value = expression(`agent.part.${name}`) as (agent: unknown, context: never) => unknown;
      const read = (part: unknown) => value({ part }, context);
      const expectAnswers = () => {
        for (const each of [index + 0.5, -0, 'text', false, null, undefined, context])
          expect(read({ [name]: each })).toBe(each);
        expect(read(null)).toBeUndefined();
        expect(() => read({ [name]: NaN })).toThrow(`agent.part.${name} is NaN.`);
        expect(() => read({ [name]: read })).toThrow('is a function');
        expect(() => read({})).toThrow(`agent.part has no property "${name}".`);
      };
      expectAnswers();
      const runs = Array.from({ length: RUNS }, (_, run) => run / 4);
      expect(runs.every((each) => read({ [name]: each }) === each)).toBe(true);
      expectAnswers();
    }
  };
  const manager = new BehaviorManager();
  const tree = manager.spawn(new TreeBuilder('T').do('Check', checkAll as never, { id: 'check' }).build(), {});
  manager.update(0.5);
  expect(tree.statusOf('check')).toBe('success');
});
