import { BehaviorManager, TreeBuilder } from 'ticktree';
import { loadRecording, record, saveRecording } from 'ticktree/debug';
import { expect, test } from 'vitest';
import { describeMark, marksOf } from '../../../src/tools/inspector/marks';

test('each transition has a mark, also one that is taken twice in a row', () => {
  const transitions = [
    { from: 'Wake', to: 'Fight' },
    { from: 'Fight', to: 'Fight', on: 'hit' },
  ];
  const boss = new TreeBuilder('Boss')
    .states('Mood', { transitions })
    .wait(1, { name: 'Wake' })
    .idle({ name: 'Fight' })
    .end()
    .build();
  const manager = new BehaviorManager();
  const recorder = record(manager);
  const tree = manager.spawn(boss);
  for (let tick = 1; tick <= 6; tick++) {
    if (tick === 4 || tick === 6) tree.send('hit');
    manager.update(1);
  }
  for (const [recorded] of [recorder.trees, loadRecording(saveRecording(recorder)).trees]) {
    const marks = marksOf(recorded, 0).filter(({ type }) => type === 'stateChange');
    expect(marks.map((mark) => `${mark.tick} ${describeMark(mark, recorded.history.now.view)}`)).toEqual([
      '2 Mood: Wake → Fight at its end',
      '4 Mood: Fight → Fight on "hit"',
      '6 Mood: Fight → Fight on "hit"',
    ]);
  }
});
