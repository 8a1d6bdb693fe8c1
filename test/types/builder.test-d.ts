// Checked by `tsc`: each `@ts-expect-error` is itself an error if the line below it compiles.
import { expectTypeOf } from 'vitest';
import { Action, BehaviorManager, bind, Conditional, event, param, taskRef, TreeBuilder, variable } from 'ticktree';
import type { BehaviorTree, OptionsArgument, TaskStatus } from 'ticktree';
import { testTask } from 'ticktree/testing';

interface Walker {
  walk(): void;
}
interface Npc extends Walker {
  canSee(): boolean;
  enemy: Npc | null;
}
declare const npc: Npc;
declare const walker: Walker;

const enemy = variable<Npc | null>('enemy', null);
const speed = variable('speed', 2);
const label = variable('label', '');
const maybeSpeed = variable<number | null>('maybeSpeed', null);
const hit = event<[damage: number, from: Npc]>('hit');

class Walk extends Action<Walker> {
  speed = param(2);
  walked = param.output<number>();
  private steps = 0;
  override onUpdate(): TaskStatus {
    this.walked.value = ++this.steps;
    // @ts-expect-error An input is not written.
    this.speed.value = 3;
    return 'running';
  }
}
class Chase extends Action<Npc> {
  target = param.required<Npc | null>();
  override onUpdate = () => true;
}
class Count extends Action {
  total = param.inOut<number>();
  other = taskRef(Walk);
  override onUpdate = () => this.other.value.speed.value > this.total.value++;
}
class Sees extends Conditional<Npc> {
  override onUpdate = () => this.agent.canSee();
}
class Clash extends Action {
  priority = param(1);
  override onUpdate = () => true;
}
export class MemberClash extends Action {
  // @ts-expect-error A param is not named like a member.
  override time = param(1);
  override onUpdate = () => true;
}

const builder = new TreeBuilder<Npc>('Npc');
const walkers = new TreeBuilder<Walker>('Walker');

// Params
builder.action(Walk).action(Walk, { speed, walked: maybeSpeed, id: 'walk' }).action(Chase, { target: enemy });
builder.action(Count, { total: speed, other: 'walk' });
// @ts-expect-error Misspelt.
builder.action(Walk, { sped: 1 });
// @ts-expect-error The wrong type of constant.
builder.action(Walk, { speed: 'fast' });
// @ts-expect-error A variable that may hold what the input cannot.
builder.action(Walk, { speed: maybeSpeed });
// @ts-expect-error A variable that cannot hold the output.
builder.action(Walk, { walked: label });
// @ts-expect-error A constant for an output.
builder.action(Walk, { walked: 1 });
// @ts-expect-error Read and written, so the type must be the same.
builder.action(Count, { total: maybeSpeed, other: 'walk' });
// @ts-expect-error A required param is missing.
builder.action(Chase);
// @ts-expect-error A required param is missing.
builder.action(Chase, { name: 'Chase' });
// @ts-expect-error A task reference is missing.
builder.action(Count, { total: speed });
// @ts-expect-error A param is not named like a common option.
builder.action(Clash);
// @ts-expect-error Only composites and guards take an abort type.
builder.action(Walk, { abort: 'self' });
// @ts-expect-error Misspelt, on a class without params.
builder.condition(Sees, { nmae: 'Sees' });

// Agents and kinds
// @ts-expect-error A task for a wide agent does not fit a narrow one.
walkers.action(Chase, { target: null });
// @ts-expect-error A conditional is not an action.
builder.action(Sees);
// @ts-expect-error An action is not a conditional.
builder.condition(Walk);

class WalkerBuilder<Agent extends Walker> extends TreeBuilder<Agent> {
  walk(...options: OptionsArgument<Walk>): this {
    // @ts-expect-error Not every walker can see.
    this.condition(Sees);
    return this.action(Walk, ...options).condition('Walks', (agent) => agent.walk !== undefined);
  }
}
expectTypeOf(new WalkerBuilder<Npc>('Own words').sequence().walk({ speed }).end()).toEqualTypeOf<WalkerBuilder<Npc>>();

// Functions
builder.condition('Enemy', (agent) => agent.enemy).condition('Untyped', (_, context) => context.get('enemy'));
// @ts-expect-error The call was forgotten.
builder.condition('Sees', (agent) => agent.canSee);
// @ts-expect-error A condition answers at once.
builder.condition('Late', async () => true);
builder.async('Load', async () => {}, { inFlight: 'fail' });
builder.coroutine('Dance', function* () {}, { inFlight: 'restart' });
// @ts-expect-error Work in flight restarts or fails.
builder.async('Load', async () => {}, { inFlight: 'resume' });
// @ts-expect-error An action returns a status.
builder.action('Walk', (agent) => agent.walk());

// Built-ins
builder.wait(speed).repeat(speed).compare(speed, '>', 1).compare(1, '<', speed).compare(enemy, '!=', null);
builder.compare(maybeSpeed, '<', speed).parallel({ succeed: 2, fail: 'all' }).selector('Named', { abort: 'both' });
builder.hasReceivedEvent(hit, { store: [speed, enemy] }).hasReceivedEvent(hit, { store: speed });
// @ts-expect-error A number is not compared with a string.
builder.compare(speed, '==', 'fast');
// @ts-expect-error Not seconds.
builder.wait(label);
// @ts-expect-error The variable cannot hold the argument.
builder.hasReceivedEvent(hit, { store: [label] });

// Spawning, variables and events
const manager = new BehaviorManager();
const tree = manager.spawn(walkers.build(), npc);
expectTypeOf(tree).toEqualTypeOf<BehaviorTree<Npc>>();
manager.spawn(new TreeBuilder('No agent').build());
manager.tick(tree);
// @ts-expect-error The agent is too narrow.
manager.spawn(builder.build(), walker);
// @ts-expect-error The agent is missing.
manager.spawn(builder.build());
expectTypeOf(tree.blackboard.get(enemy)).toEqualTypeOf<Npc | null>();
expectTypeOf(tree.blackboard.get('enemy')).toBeUnknown();
// @ts-expect-error The wrong type of value.
tree.blackboard.set(speed, 'fast');
tree.on(hit, (damage) => expectTypeOf(damage).toBeNumber());
// @ts-expect-error An argument is missing.
tree.send(hit, 1);
// @ts-expect-error The wrong type of argument.
manager.broadcast(hit, '1', npc);

// Testing
expectTypeOf(testTask(Walk, { agent: npc, params: { speed: 1 } }).task).toEqualTypeOf<Walk>();
// @ts-expect-error Misspelt.
testTask(Walk, { params: { sped: 1 } });

// Subtrees
builder.subtree(walkers.build(), { bind: [bind(speed, 4), bind(enemy, null)] });
// @ts-expect-error A subtree for a wide agent does not fit a narrow one.
walkers.subtree(builder.build());
// @ts-expect-error The wrong type of value.
bind(speed, label);
builder.sendEvent(hit, { args: [speed, npc] });
// @ts-expect-error The arguments are missing.
builder.sendEvent(hit);

const spot = variable<{ x: number; y: number } | null>('spot', null);
bind(spot, { x: 1, y: 2 });
new TreeBuilder<Npc>('Literals')
  .setVariable(spot, { x: 1, y: 2 })
  .blackboardGuard(spot, '!=', { x: 1, y: 2 })
  .compare(spot, '!=', { x: 1, y: 2 })
  // @ts-expect-error The literal is still checked.
  .setVariable(spot, { x: 1 })
  .do('Nothing', (npc) => npc.walk())
  .do('Statements', (npc) => {
    npc.walk();
  })
  .do('Throws', () => {
    throw new Error();
  })
  .do('Untyped', () => JSON.parse('1'))
  .do('Forgotten on purpose', () => void Promise.resolve())
  // @ts-expect-error Nothing would catch its rejection.
  .do('Async', async () => {});
