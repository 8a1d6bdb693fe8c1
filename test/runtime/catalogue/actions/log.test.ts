import { expect, it } from 'vitest';
import { BehaviorManager, TreeBuilder, variable } from 'ticktree';

const looping = () => new TreeBuilder('T', { restartWhenComplete: true });

it('log prints text, variables and what functions return', () => {
  const lines = [];
  const manager = new BehaviorManager({ logger: (line) => lines.push(line) });
  manager.spawn(
    looping()
      .sequence()
      .log('a\u001b')
      .log(variable('v', 2))
      .log((agent) => agent)
      .end()
      .build(),
    'me',
  );
  manager.update(0);
  expect(lines).toEqual(['a\\u001b', '2', 'me']);
});
