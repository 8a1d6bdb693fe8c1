import { BehaviorManager, TreeBuilder, variable } from 'ticktree';
import { expect, it } from 'vitest';

const json = (value) => JSON.parse(JSON.stringify(value));
const declaring = (...keys) =>
  new TreeBuilder('T')
    .declare(...keys)
    .idle()
    .build();

it('reports the set value of a variable that has become global, and not one that was tuning', () => {
  const keys = (scope) => [variable('alarm', 0, { scope }), variable('luck', () => 3, { scope })];
  const tree = new BehaviorManager().spawn(declaring(...keys('tree')));
  tree.blackboard.set('alarm', tree.blackboard.get('luck'));
  const dropped = [];
  const options = { onDropped: (each) => dropped.push(each) };
  const copy = new BehaviorManager().restore(json(tree.snapshot()), declaring(...keys('global')), undefined, options);
  expect(copy.blackboard.get('alarm')).toBe(0);
  const message = 'T: the variable "alarm" is global now, so its value is dropped.';
  expect(dropped).toEqual([{ tree: copy, kind: 'variable', path: 'T', message }]);
});
