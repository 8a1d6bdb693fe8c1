import { expect, it } from 'vitest';
import { BehaviorManager, TreeBuilder } from 'ticktree';
import { explain, record } from 'ticktree/debug';
import { explainAt } from '../../src/debug/explain/explain';
import { World } from '../properties/world';
import { SEEDS } from '../support/witness';

it('a closed guard says what it kept from running', () => {
  const manager = new BehaviorManager();
  const recorder = record(manager);
  const tree = manager.spawn(
    new TreeBuilder('Pet')
      .selector()
      .guard('Is hungry', (_, context) => (context.because('just fed'), false))
      .idle({ name: 'Eat' })
      .idle()
      .end()
      .build(),
  );
  manager.update(1);
  expect(explain(recorder, tree, 'Is hungry').text).toMatch(
    /^Is hungry failed at 1.00 s \(just fed\), so "Eat" did not start, and it is /,
  );
});

it('no task of a random tree is given as its own cause', async () => {
  const circular = new Set<string>();
  let count = 0;
  for (const seed of SEEDS) {
    const world = new World(seed);
    const recorder = record(world.manager);
    world.attempt(() => world.spawn(0));
    for (let frame = 0; frame < 4; frame++) {
      await world.play(frame + 1);
      for (const tree of recorder.trees) {
        const moment = recorder.momentOf(tree);
        const tasks = moment.view.tasks.map((task, index) => ({ ...task, name: `T${index}` }));
        moment.view = { ...moment.view, tasks };
        tasks.forEach(({ name }, index) => {
          // The sentences about scores, transitions and watches name tasks, and give no cause of the result.
          const [text] = explainAt(moment, index, recorder.lastTick).text.split(
            / (?:Scores:|In "|Transition|No trans|being watched)/,
          );
          count++;
          if (text.includes(`"${name}"`) || /"(T\d+)" \w+(?: \([^)]*\))?, because (?:the \w+ )?"\1"/.test(text))
            circular.add(text.replace(/[\d.]*\d/g, '#'));
        });
      }
    }
  }
  expect(count).toBeGreaterThan(1000);
  expect(Array.from(circular)).toEqual([]);
});
