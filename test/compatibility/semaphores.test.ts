// Version 2 did not note in which variable a semaphore counted, so a load that drops its run has to work that out.
import { expect, it } from 'vitest';
import { BehaviorManager, TreeBuilder, variable } from 'ticktree';
import { read } from './game';

const cranes = variable('cranes', 0, { scope: 'global' });
const lift = new TreeBuilder('Lift').semaphore(cranes, { max: 2 }).idle({ id: 'hold' }).build();
const docker = new TreeBuilder('Docker').sequence().subtree(lift).end().build();
const temp = new TreeBuilder('Temp').subtree(variable('job', null)).build();
const resting = new TreeBuilder('Docker').idle().build();

it.each([
  ['nothing has changed', docker, {}, 2],
  ['its agent is gone', docker, { mapEntity: (id) => (id === 1 ? null : id) }, 1],
  ['the agent of its dynamic subtree is gone', docker, { mapEntity: (id) => (id === 2 ? null : id) }, 1],
  ['a patch has removed it', resting, { ifChanged: 'adapt' }, 1],
])('counts the holders of a save of version 2 if %s', (_, definition, options, count) => {
  const manager = new BehaviorManager({ logger() {} });
  manager.restoreAll(JSON.parse(read('semaphores.json', 'v2')), { definitions: [definition, temp, lift], ...options });
  expect(manager.globals.get(cranes)).toBe(count);
});
