/** Takes one tree through every entry but the inspector, and throws at the first wrong result. */
export function runScenario({ core, spatial, data, debug, testing }) {
  class Deliver extends core.Action {
    amount = core.param(1);
    onUpdate() {
      this.agent.delivered += this.amount.value;
      return 'success';
    }
  }
  const built = new spatial.SpatialBuilder('Courier')
    .sequence()
    .moveTo({ x: 4, y: 0 }, { name: 'Walk', speed: 2 })
    .action(Deliver, { name: 'Deliver', amount: 3 })
    .end()
    .build();
  const registry = new data.TaskRegistry().add({ Deliver });
  const definition = data.loadTree(data.saveTree(built, { registry }), { registry });

  const manager = new core.BehaviorManager();
  const recorder = debug.record(manager);
  const tree = manager.spawn(definition, { position: { x: 0, y: 0 }, delivered: 0 });
  manager.update(1);
  expect('the first step', tree.agent.position.x, 2);
  expect('the explanation', debug.explain(recorder, tree, 'Deliver').reason, 'siblingRunning');
  manager.update(1);
  expect('the status', tree.status, 'success');
  expect('the delivery', tree.agent.delivered, 3);

  const harness = testing.testTask(Deliver, { agent: { delivered: 0 } });
  expect('the tested task', harness.tick(), 'success');
  expect('one manager class for all entries', harness.manager instanceof core.BehaviorManager, true);
  expect('one action class for all entries', spatial.MoveTo.prototype instanceof core.Action, true);
  return tree;
}

function expect(what, actual, expected) {
  if (actual !== expected) throw new Error(`Expected ${expected} for ${what}, but got ${actual}.`);
}
