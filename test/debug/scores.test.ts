import { expect, it } from 'vitest';
import { BehaviorManager, TreeBuilder } from 'ticktree';
import { explain, record } from 'ticktree/debug';

it('shows the scores of a selector, for it and for its children', () => {
  // prettier-ignore
  const chooser = new TreeBuilder('Chooser')
    .prioritySelector({ id: 'choice' })
      .idle({ name: 'Rest', id: 'rest', priority: 1 / 3 })
      .idle({ name: 'Eat', id: 'eat', priority: 2 })
    .end()
    .build();
  const manager = new BehaviorManager();
  const recorder = record(manager);
  const tree = manager.spawn(chooser);
  manager.update(1);
  for (const id of ['choice', 'rest', 'eat']) {
    expect(explain(recorder, tree, id).text).toMatch(/ Scores: "Eat" 2, "Rest" 0.3333\.$/);
  }
});
