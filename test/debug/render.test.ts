import { expect, test } from 'vitest';
import { TreeBuilder, variable } from 'ticktree';
import { toMermaid, toOutline } from 'ticktree/debug';

const rest = new TreeBuilder('Rest').wait(variable('pause', 1)).build();
// prettier-ignore
const guard = new TreeBuilder('Guard')
  .selector({ abort: 'self', comment: 'First\nthings' })
    .condition('Hurt?', () => true)
    .subtree(rest)
    .idle({ disabled: true })
  .end()
  .build();

test('an outline has a line for each task', () => {
  expect(toOutline(guard).split('\n')).toEqual([
    'Guard',
    '  selector abort="self" // First things',
    '    condition "Hurt?"',
    '    subtree "Rest"',
    '      wait seconds=$pause',
    '    idle disabled=true',
    '',
  ]);
});

test('a diagram links each task to its parent', () => {
  expect(toMermaid(guard).split('\n')).toEqual([
    'flowchart TD',
    '  t0["selector<br>abort=#quot;self#quot;"]',
    '  t0 --> t1(["condition #quot;Hurt?#quot;"])',
    '  t0 --> t2[["subtree #quot;Rest#quot;"]]',
    '  t2 --> t3("wait<br>seconds=#36;pause")',
    '  t0 -.-> t4("idle<br>disabled=true")',
    '',
  ]);
});

test('hostile names stay text', () => {
  const name = '"]\nclick t0 <img> `x` %%{a}%% direction LR \x1b[2J';
  const definition = new TreeBuilder(name).idle({ name, comment: name }).build();
  expect(toOutline(definition)).toMatch(/^(\P{Cc}+\n){2}$/u);
  expect(toMermaid(definition)).toMatch(/^flowchart TD\n {2}t0\("[\w #;]+"\)\n$/);
  expect(toMermaid(definition)).not.toContain('direction LR');
});
