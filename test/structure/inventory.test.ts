import { BehaviorManager, TreeBuilder } from 'ticktree';
import { expect, test } from 'vitest';
import * as inventory from '../../src/persistence/inventory';
import { pendingOf, wiringOf } from '../../src/runtime/engine/state/runner';
import { RUNNER } from '../../src/runtime/manager/base-tree';

const runner = new BehaviorManager().spawn(new TreeBuilder('Tree').idle().build())[RUNNER];

test.each([
  ['RUNNER', runner],
  ['PENDING', pendingOf(runner)],
  ['WIRING', wiringOf(runner)],
  ['BLACKBOARD', runner.blackboard],
  ['CROWD', runner.host],
  ['SCHEDULER', runner.host.scheduler],
])('the inventory %s says how each field is saved, and lists no field that is gone', (name, object) => {
  const listed = Object.keys(inventory[name]);
  expect(Object.keys(object).filter((field) => !listed.includes(field))).toEqual([]);
  expect(listed.filter((field) => !(field in object))).toEqual([]);
});
