import { BehaviorManager, TreeBuilder } from 'ticktree';

/** Spawns a tree as a game would. `testTree` traces its tree, which takes plain tasks off their shortcut. */
export function runningTree(fragment, { executionsPerTick, ...options } = {}) {
  const lines = [];
  const manager = new BehaviorManager({ executionsPerTick, logger: (line) => lines.push(line) });
  const tree = manager.spawn(new TreeBuilder('T').use(fragment).build(), undefined, options);
  const tick = (seconds = 0) => {
    manager.update(seconds);
    return tree.status;
  };
  return { manager, tree, tick, lines };
}

/** A function for a task that adds `name` to `log`, and gives `answer` or what that returns. */
export function noting(log, name, answer) {
  return (...args) => {
    log.push(name);
    return typeof answer === 'function' ? answer(...args) : answer;
  };
}
