// Checked by `tsc`: each `@ts-expect-error` is itself an error if the line below it compiles.
import { expectTypeOf } from 'vitest';
import { Conditional, param, Service, TreeBuilder, variable, type TaskStatus } from 'ticktree';

interface Npc {
  hp: number;
  name: string;
}
class Scan extends Service<Npc> {
  range = param.required<number>();
  override onService(): void {}
}
class IsHurt extends Conditional<Npc> {
  below = param(5);
  override onUpdate = () => true;
}
const count = variable('count', 1);
const label = variable('label', '');
const labels = variable<string[]>('labels', []);
const npc = new TreeBuilder<Npc>('T');

npc.cooldown(count, { tag: 'gun' }).timeLimit(count).delay(1).retry(count).limit(2).interrupt('work');
npc
  .weightedSelector({ weights: [1, count] })
  .utilitySelector({ margin: count })
  .simpleParallel({ finish: 'delayed' });
npc.guard(IsHurt, { below: count, abort: 'both' }).service(Scan, { range: 3, interval: count, deviation: 0.1 });
npc.blackboardGuard(label, 'isSet', { abort: 'self', restartOnChange: true }).blackboardGuard(count, '<', count);
npc.forEach(labels, label, { index: count }).forEach([1, 2], count).semaphore('hands').semaphore(count, { max: 2 });
npc.sync(count, { property: 'hp', direction: 'both' }).sync(count, { other: count, group: 'boss' });
npc.repeatWhile('Alive', (agent) => agent.hp).utility('Health', (agent) => agent.hp);
npc.ensure('Tidy', (agent, _, status) => {
  expectTypeOf(agent).toEqualTypeOf<Npc>();
  expectTypeOf(status).toEqualTypeOf<TaskStatus>();
});

// @ts-expect-error Seconds are a number.
npc.cooldown(label);
// @ts-expect-error The count is needed.
npc.retry();
// @ts-expect-error Weights are numbers.
npc.weightedSelector({ weights: [label] });
// @ts-expect-error There is no such finish.
npc.simpleParallel({ finish: 'later' });
// @ts-expect-error A score is a number.
npc.utility('Name', (agent) => agent.name);
// @ts-expect-error A test cannot be async.
npc.repeatWhile('Later', async () => true);
// @ts-expect-error A required param is missing.
npc.service(Scan);
// @ts-expect-error A conditional is no service.
npc.service(IsHurt);
// @ts-expect-error A service is no guard.
npc.guard(Scan, { range: 1 });
// @ts-expect-error The service needs another agent.
new TreeBuilder<{ id: number }>('T').service(Scan, { range: 1 });
// @ts-expect-error The sides differ in type.
npc.blackboardGuard(count, '<', 'five');
// @ts-expect-error A comparison needs a value.
npc.blackboardGuard(count, '<');
// @ts-expect-error The item cannot hold an element.
npc.forEach(labels, count);
// @ts-expect-error The holders are counted in a number.
npc.semaphore(label);
// @ts-expect-error The agent has no such property.
npc.sync(count, { property: 'mana' });
// @ts-expect-error The property has another type.
npc.sync(count, { property: 'name' });
// @ts-expect-error The variables differ in type.
npc.sync(count, { other: label });
// @ts-expect-error It takes one far side.
npc.sync(count, { property: 'hp', other: count });
