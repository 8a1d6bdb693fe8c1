// What each type of task decides. `start`, `update` and `end` get `(task, tree)`.
// `task.memory` lasts for one run, `task.lifetime` until a reset, and `task.script` for ever.
import { CONDITIONALS, isDecorator } from './kinds';

export const RESULTS = { R: 'running', S: 'success', F: 'failure' };

const opposite = (status) => (status === 'success' ? 'failure' : 'success');
const runChild = (task, tree) => tree.run(task.children[0]);
const isCheck = (task) => (isDecorator(task) ? isCheck(task.children[0]) : CONDITIONALS.includes(task.type));

const conditional = {
  update: (task, tree) => ((task.memory.reusedAnswer ?? tree.ask(task)) ? 'success' : 'failure'),
  end(task, tree, status) {
    if (status !== 'inactive') tree.watches.record(task, status === 'success');
  },
};

const action = {
  act(task, tree, hook) {
    if (task.does?.hook !== hook || ++task.script.calls !== task.does.call) return;
    tree.say(task, `does(${task.does.command})`);
    tree.obeyFromHook(task.does.command);
  },
  start: (task, tree) => action.act(task, tree, 'onStart'),
  update(task, tree) {
    tree.say(task, 'update');
    const letter = task.results[task.script.updates++ % task.results.length];
    action.act(task, tree, 'onUpdate');
    return RESULTS[letter];
  },
  end(task, tree, status) {
    if (status !== 'inactive') action.act(task, tree, 'onEnd');
    else if (task.slowAbort) tree.actionsWaitUntil = Math.max(tree.actionsWaitUntil, tree.frame + task.slowAbort);
  },
};

const inOrder = (goOn) => ({
  update(task, tree) {
    for (; task.memory.index < task.children.length; task.memory.index++) {
      const { index } = task.memory;
      const child = task.children[index];
      if (!child.running && tree.mayRun(child)) tree.say(task, `childStarted(${index})`);
      const status = tree.run(child);
      if (status !== 'running') tree.say(task, `childExecuted(${status},${index})`);
      if (status !== goOn) return status;
    }
    return goOn;
  },
});

function runTogether(task, tree, children, succeed, fail) {
  const { results } = task.memory;
  const count = (status) => [...results.values()].filter((result) => result === status).length;
  const needed = (amount) => ({ one: 1, all: children.length })[amount] ?? amount;
  for (const child of children.filter((child) => !results.has(child))) {
    const status = tree.run(child);
    if (status !== 'running') results.set(child, status);
    if (count('success') >= needed(succeed)) return 'success';
    if (count('failure') >= needed(fail)) return 'failure';
  }
  return results.size === children.length ? 'failure' : 'running';
}

const parallel = (succeed, fail) => ({
  update: (task, tree) =>
    runTogether(task, tree, task.children, task.options.succeed ?? succeed, task.options.fail ?? fail),
});

const simpleParallel = {
  update(task, tree) {
    const [main, background] = task.children;
    const status = task.memory.mainResult ?? tree.run(main);
    if (status === 'running') {
      if (background) tree.run(background);
      return 'running';
    }
    task.memory.mainResult = status;
    const waits = task.options.finish === 'delayed' && background?.running;
    return waits && tree.run(background) === 'running' ? 'running' : status;
  },
};

const activeSelector = {
  update(task, tree) {
    for (const child of task.children) {
      const status = tree.run(child);
      if (status === 'failure') continue;
      for (const other of task.children) if (other !== child) tree.abort(other);
      return status;
    }
    return 'failure';
  },
};

const monitor = {
  update(task, tree) {
    for (const check of task.children.filter(isCheck)) if (tree.run(check) === 'failure') return 'failure';
    const others = task.children.filter((child) => !isCheck(child));
    return others.length ? runTogether(task, tree, others, 'all', 'one') : 'success';
  },
};

/** A decorator that runs its child until `isDone(status, laps, task)`, and ends with `map(status)`. */
const loop = (isDone, map = (status) => status) => ({
  update(task, tree) {
    for (;;) {
      const status = runChild(task, tree);
      if (status === 'running') return status;
      if (isDone(status, ++task.memory.laps, task)) return map(status);
    }
  },
});
const once = (map) => loop(() => true, map);

const repeating = loop(
  (status, laps, { value = Infinity, options }) => laps >= value || (options.endOnFailure && status === 'failure'),
);

const gate = {
  update(task, tree) {
    if (task.memory.open) return runChild(task, tree);
    tree.forgetReentryBelow(task);
    return 'failure';
  },
};

const guard = {
  ...gate,
  start(task, tree) {
    task.memory.open = task.memory.reusedAnswer ?? tree.ask(task);
    tree.watches.record(task, task.memory.open);
  },
};

const cooldown = {
  ...gate,
  start(task, tree) {
    task.memory.open = tree.hasPassed(task.value, task.lifetime.endedAt ?? -Infinity);
  },
  end(task, tree) {
    if (task.memory.open) task.lifetime.endedAt = tree.time;
  },
};

const timeLimit = {
  update: (task, tree) =>
    task.children[0].running && tree.hasPassed(task.value, task.memory.startedAt) ? 'failure' : runChild(task, tree),
};

export function serve(task, tree) {
  tree.say(task, 'serve');
  task.memory.servedAt = tree.time;
}

export const RULES = {
  action,
  idle: { update: () => 'running' },
  wait: { update: (task, tree) => (tree.hasPassed(task.value, task.memory.startedAt) ? 'success' : 'running') },
  condition: conditional,
  hasReceivedEvent: conditional,
  sequence: inOrder('success'),
  selector: inOrder('failure'),
  customSequence: inOrder('success'),
  customSelector: inOrder('failure'),
  parallel: parallel('all', 'one'),
  parallelSelector: parallel('one', 'all'),
  parallelComplete: parallel('one', 'one'),
  simpleParallel,
  activeSelector,
  monitor,
  inverter: once(opposite),
  returnSuccess: once(() => 'success'),
  returnFailure: once(() => 'failure'),
  repeat: { update: (task, tree) => (task.value === 0 ? 'success' : repeating.update(task, tree)) },
  untilSuccess: loop((status) => status === 'success'),
  untilFailure: loop((status) => status === 'failure'),
  customRetry: loop((status, laps) => status === 'success' || laps === 2, opposite),
  guard,
  cooldown,
  timeLimit,
  service: { start: serve, update: runChild },
};
