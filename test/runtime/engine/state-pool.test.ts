import { expect, it } from 'vitest';
import { BehaviorManager, TreeBuilder, variable } from 'ticktree';
import { running, times } from '../../support/scripted';

it.each([
  ['a task that holds its result', (b) => b.sequence({ instant: false }).action('Work', running).end()],
  ['a guard without an abort type', (b) => b.guard('Open', () => true).action('Work', running)],
])("%s writes nothing into its neighbours' state", (_, fragment) => {
  const definition = new TreeBuilder('T').use(fragment).build();
  const manager = new BehaviorManager();
  const trees = times(5, () => manager.spawn(definition));
  manager.tick(trees[3]);
  const statuses = trees.map((tree) => definition.tasks.map(({ id }) => tree.statusOf(id)).join());
  expect(statuses).toEqual(times(5, (index) => (index === 3 ? 'running,running' : 'inactive,inactive')));
});

it('each agent of a crowd that fills several pages has its own state', () => {
  const definition = new TreeBuilder('T').sequence().wait(2).idle({ id: 'rest' }).end().build();
  const manager = new BehaviorManager();
  const trees = times(6000, () => manager.spawn(definition));
  manager.update(1);
  trees.forEach((tree, index) => index % 3 === 0 && tree.restart());
  manager.update(2);
  expect(trees.map((tree) => tree.statusOf('rest'))).toEqual(
    times(6000, (index) => (index % 3 ? 'running' : 'inactive')),
  );
});

it('a crowd that is large enough to be fetched ahead ticks each awake tree once, past gaps and sleepers', () => {
  const definition = new TreeBuilder('T')
    .sequence()
    .wait(variable('nap', 0))
    .action('Work', (agent) => (agent.ticks++, 'running'))
    .end()
    .build();
  const manager = new BehaviorManager();
  const agents = times(3000, () => ({ ticks: 0 }));
  const trees = agents.map((agent, index) =>
    manager.spawn(definition, agent, { variables: { nap: index % 5 ? 0 : 99 } }),
  );
  trees.forEach((tree, index) => index % 7 === 0 && tree.destroy());
  times(3, () => manager.update(1));
  expect(agents.map(({ ticks }) => ticks)).toEqual(times(3000, (index) => (index % 5 && index % 7 ? 3 : 0)));
});
