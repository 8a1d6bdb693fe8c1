import { expect, it } from 'vitest';
import { BehaviorManager, TreeBuilder } from 'ticktree';
import { Limit } from 'ticktree/core';
import { registry } from './game';

/** The keys under which version 1 saved each built-in's fields. Users' snapshots hold them, so none may change. */
const VERSION_1 = {
  filter: ['order', 'position'],
  randomSequence: ['order', 'position'],
  randomSelector: ['order', 'position'],
  weightedSelector: ['order', 'position'],
  prioritySelector: ['order', 'position', 'priorities'],
  utilitySelector: ['failed', 'failures', 'previousFailures', 'forced'],
  parallel: ['results', 'successesNeeded', 'failuresNeeded'],
  parallelSelector: ['results'],
  parallelComplete: ['results'],
  simpleParallel: ['main'],
  monitor: ['results'],
  blackboardGuard: ['seen'],
  limit: ['starts'],
  cooldown: ['readyAt', 'isOpen'],
  timeLimit: ['deadline'],
  semaphore: ['isHolding'],
  sync: ['agreed', 'hasAgreed'],
  repeat: ['lapsLeft'],
  retry: ['attemptsLeft'],
  forEach: ['pending', 'total'],
  hasReceivedEvent: ['latch', 'latchedAt'],
  moveTo: ['stride', 'path', 'corner', 'plannedGoal', 'leftAt'],
  patrol: ['stride', 'path', 'corner', 'plannedGoal', 'leftAt', 'next', 'isReturning'],
  patrolWithin: ['stride', 'path', 'corner', 'plannedGoal', 'leftAt', 'home', 'goal', 'hasGoal'],
  flee: ['stride', 'path', 'corner', 'plannedGoal', 'leftAt', 'refuge', 'hasRefuge', 'threatWas'],
  'mdsl.root': ['isUnderway'],
  'mdsl.sequence': ['isUnderway', 'current'],
  'mdsl.selector': ['isUnderway', 'current'],
  'mdsl.parallel': ['isUnderway', 'results'],
  'mdsl.race': ['isUnderway', 'results'],
  'mdsl.all': ['isUnderway', 'results'],
  'mdsl.lotto': ['isUnderway', 'drawn'],
  'mdsl.flip': ['isUnderway'],
  'mdsl.succeed': ['isUnderway'],
  'mdsl.fail': ['isUnderway'],
  'mdsl.repeat': ['isUnderway', 'lapsLeft'],
  'mdsl.retry': ['isUnderway', 'lapsLeft'],
  'mdsl.action': ['isUnderway'],
  'mdsl.condition': ['isUnderway'],
  'mdsl.wait': ['isUnderway', 'target', 'waited'],
  'mdsl.missingBranch': ['isUnderway'],
  'behavior3.limiter': ['completions'],
  'behavior3.maxTime': ['deadline'],
  'behavior3.wait': ['deadline'],
};

/** The keys that version 2 adds. They may not change either. */
const VERSION_2 = {
  hasReceivedEvent: [...VERSION_1.hasReceivedEvent, 'laterEvents'],
  utilitySelector: [...VERSION_1.utilitySelector, 'scoreAt'],
  claim: ['claimed', 'places', 'turn'],
  states: ['state', 'enteredAt', 'events', 'sentAt'],
  resumingSequence: ['position'],
  perceive: ['memories', 'heard', 'noiseAt'],
};

/** The keys that version 3 adds. */
const VERSION_3 = {
  states: [...VERSION_2.states, 'dropped', 'args', 'ages'],
  waitForEvent: ['latch'],
  perceive: [...VERSION_2.perceive, 'waiting'],
};

const builtIns = registry.tasks.filter(({ builtIn }) => builtIn);

/** Params and `abortsOn` are left out: their names are public, and so cannot change. */
function fieldsOf({ taskClass, params }) {
  const task = new taskClass();
  const publicNames = [...params.map(({ name }) => name), 'abortsOn'];
  return Object.keys(task).filter((name) => !publicNames.includes(name));
}

it('gives the fields of the built-ins the names that versions 1 to 3 saved them under', () => {
  const fields = builtIns.map((entry) => [entry.type, fieldsOf(entry).sort()]).filter(([, names]) => names.length > 0);
  const pinned = Object.entries({ ...VERSION_1, ...VERSION_2, ...VERSION_3 }).map(([type, names]) => [
    type,
    names.toSorted(),
  ]);
  expect(Object.fromEntries(fields)).toEqual(Object.fromEntries(pinned));
});

it("saves a subclass's own fields beside those of the built-in", () => {
  class Noting extends Limit {
    static meta = { type: 'noting' };
    notes = 10;
  }
  const manager = new BehaviorManager();
  const original = manager.spawn(new TreeBuilder('T').decorator(Noting, { count: 2 }).idle().build());
  manager.update(1);
  const tree = new BehaviorManager().restore(original.snapshot(), original.definition);
  expect(tree.findTasks(Noting)[0].onSave()).toEqual({ starts: 1, notes: 10 });
});
