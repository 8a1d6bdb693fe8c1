import { isComposite, isEnabled } from './kinds';

const without = (object, key) => Object.fromEntries(Object.entries(object).filter(([other]) => other !== key));

function* simplerTasks(task) {
  const { children = [], options = {} } = task;
  yield* children;
  if (isComposite(task) && task.type !== 'simpleParallel' && children.length > 1) {
    for (const child of children) yield { ...task, children: children.filter((other) => other !== child) };
  }
  for (const key of ['does', 'slowAbort', 'abortsOn']) if (key in task) yield without(task, key);
  for (const key of Object.keys(options)) yield { ...task, options: without(options, key) };
  for (const child of children) {
    for (const simpler of simplerTasks(child)) {
      yield { ...task, children: children.map((other) => (other === child ? simpler : other)) };
    }
  }
}

function* simplerCases(testCase) {
  const { tree, frames, executionsPerTick, logsEveryHook } = testCase;
  if (frames.length > 1) yield { ...testCase, frames: frames.slice(0, -1) };
  for (const simpler of simplerTasks(tree)) if (isEnabled(simpler)) yield { ...testCase, tree: simpler };
  for (const [frame, command] of frames.entries()) if (command) yield { ...testCase, frames: frames.with(frame, '') };
  if (executionsPerTick > 1) yield { ...testCase, executionsPerTick: executionsPerTick - 1 };
  if (logsEveryHook) yield { ...testCase, logsEveryHook: false };
}

/** Takes parts out of a case for as long as `stillFails` holds. */
export function shrink(testCase, stillFails) {
  for (const simpler of simplerCases(testCase)) if (stillFails(simpler)) return shrink(simpler, stillFails);
  return testCase;
}
