// Changes the squads of a live tree. Whatever refers to a variable's cell has to be pointed at its new one.
import type { Blackboard } from '../blackboard/blackboard';
import type { Cell } from '../blackboard/cell';
import { resubscribe } from '../blackboard/tree-blackboard';
import { brandOf } from '../common/brand';
import { describe } from '../common/text';
import { ARRIVE, UNCHANGED } from '../definition/private-hooks';
import { perform } from '../engine/commands';
import { runnersIn } from '../engine/embedded-tree';
import { bindTasks, unbindTasks } from '../engine/instances';
import type { Node } from '../engine/program/node';
import { wake } from '../engine/sleep';
import type { Runner } from '../engine/state/runner';
import { instanceOf } from '../engine/state/task-state';
import { trace } from '../engine/trace';
import type { ManagedRunner } from './crowd';

/** What `tree.join` and `tree.leave` do. It takes effect at once, so that the hook which calls it can go on to use the squad. */
export function setMembership(runner: ManagedRunner, squad: Blackboard, isMember: boolean): void {
  if (brandOf(squad) !== 'blackboard' || 'squads' in squad) {
    throw new TypeError(`A squad is made with new Blackboard([keys]), and ${describe(squad)} is not one.`);
  }
  const { blackboard } = runner;
  if (blackboard.squads.includes(squad) === isMember) return;
  runner.host.share(squad);
  perform(runner, () => {
    const runners = runnersIn(runner);
    const formerSlots = runners.map(({ slots }) => slots.slice());
    const subscriptions = Array.from(blackboard.subscriptions ?? [], (each) => [each, each.cell.value] as const);
    subscriptions.sort(([first], [second]) => first.entry.serial - second.entry.serial);

    // The list is replaced, never changed: a checkpoint may hold the old one.
    blackboard.squads = isMember ? [...blackboard.squads, squad] : blackboard.squads.filter((each) => each !== squad);
    // The squad's variables take the place of the tree's own of those names.
    squad.declared.forEach((_, name) => {
      blackboard.cells.get(name)?.forget();
      blackboard.startingValues?.delete(name);
    });
    runners.forEach(unbindTasks);
    runners.forEach(bindTasks);
    resubscribe(blackboard);
    trace(runner, 'squads', null);

    // The user's code is only called now, when all is connected again.
    runners.forEach((each, at) => each.program.nodes.forEach((node) => tellTask(each, node, formerSlots[at])));
    for (const [subscription, before] of subscriptions) {
      const { cell, entry } = subscription;
      if (blackboard.subscriptions!.has(subscription) && !Object.is(cell.value, before)) entry.hear(cell.value, before);
    }
  });
}

/** Tells a task which of its params are bound to other cells than those in its former slots, if any are. */
function tellTask(runner: Runner, node: Node, formerSlots: Runner['slots']): void {
  const formerCells = new Map<string, Cell>();
  for (const { name, field, slot } of node.params.variables) {
    if (runner.slots[slot] === formerSlots[slot]) continue;
    formerCells.set(name, formerSlots[slot] as Cell);
    if (node.isWatched && !node.isPolled && field.use !== 'output') wake(runner, node);
  }
  if (formerCells.size > 0) instanceOf(runner, node)[ARRIVE]?.({ ...UNCHANGED, formerCells });
}
