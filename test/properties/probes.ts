// Tasks that report every hook to their agent, and take every decision from its script.
import { Action, Composite, Conditional, Decorator, LatentAction, event, variable } from 'ticktree';

export const alarm = event('alarm');
export const mood = variable('mood', 0);
export const temper = variable('temper', 0);
export const flag = variable('flag', false);
export const problem = variable('problem', '');
export const holders = variable('holders', 0);
/** The group of the agent's own tree, which is the one that its tasks address. */
export const squad = variable('squad', 'crowd');

const LIFE_CYCLE = ['onAwake', 'onStart', 'onAbort', 'onEnd', 'onPause', 'onBehaviorComplete', 'onReset', 'onDestroy'];
const PARENT_HOOKS = [
  'canExecute',
  'currentChildIndex',
  'onChildStarted',
  'onChildExecuted',
  'decorate',
  'overrideStatus',
  'onConditionalAbort',
];

/** A subclass that reports the life cycle and the given hooks, and lets its agent misbehave in them. */
export function probed(type, Base, hooks = []) {
  class Probe extends Base {
    static meta = { type };
  }
  for (const hook of [...LIFE_CYCLE, ...hooks]) {
    const inherited = Base.prototype[hook];
    Probe.prototype[hook] = function (first, second) {
      const { agent, id } = this;
      agent.witness(this, hook, first);
      const result = inherited?.call(this, first, second);
      agent.misbehave(hook, id);
      return result;
    };
  }
  return Probe;
}

export const Worker = probed(
  'Worker',
  class extends Action {
    onUpdate() {
      const { script } = this.agent;
      if (script.chance(0.15)) this.blackboard.set(mood, script.between(0, 2));
      if (script.chance(0.1)) this.tree.send(alarm);
      return script.pick(['running', 'running', 'success', 'failure']);
    }
  },
  ['onUpdate'],
);

export const Sleeper = probed(
  'Sleeper',
  class extends Action {
    onUpdate() {
      if (this.agent.script.chance(0.4)) return 'success';
      this.sleep(this.agent.script.pick([0.25, 0.6]));
      return 'running';
    }
  },
  ['onUpdate'],
);

export const SlowStopper = probed(
  'SlowStopper',
  class extends Action {
    onUpdate() {
      return this.agent.script.pick(['running', 'running', 'running', 'success']);
    }
    onAbort() {
      this.agent.owe(this.deferAbort(), this.agent.ledger.untilHalt());
    }
  },
  ['onUpdate'],
);

export const Latent = probed(
  'Latent',
  class extends LatentAction {
    onExecute(finish) {
      const status = this.agent.script.pick(['success', 'failure']);
      this.agent.owe(() => finish(status), this.agent.ledger.untilEndOf(this.id));
    }
  },
  ['onExecute'],
);

export function promiseOfWork(agent, _context, signal) {
  const fails = agent.script.chance(0.3);
  return new Promise((resolve) => {
    agent.owe(
      () => resolve(fails ? 'failure' : 'success'),
      () => !signal.aborted,
    );
  });
}

export const Check = probed(
  'Check',
  class extends Conditional {
    onUpdate() {
      return this.agent.script.chance(0.65);
    }
  },
  ['onUpdate'],
);

export const EveryChild = probed(
  'EveryChild',
  class extends Composite {
    index = 0;
    onStart() {
      this.index = 0;
    }
    canExecute() {
      return this.index < this.childCount;
    }
    currentChildIndex() {
      return this.index;
    }
    onChildExecuted(_status, index) {
      this.index = index + 1;
    }
    onConditionalAbort(index) {
      this.index = index;
    }
  },
  PARENT_HOOKS,
);

/** Never stops asking for its child, so only the budget ends its tick. */
export const Insatiable = probed(
  'Insatiable',
  class extends Decorator {
    canExecute() {
      return true;
    }
  },
  PARENT_HOOKS,
);

export const Impatient = probed(
  'Impatient',
  class extends Decorator {
    overrideStatus(status) {
      return status === 'running' && this.agent.script.chance(0.3) ? 'failure' : status;
    }
  },
  PARENT_HOOKS,
);

export const PassThrough = probed('PassThrough', Decorator);

/** A function that counts as work, such as a guard's, a service's or an action's. */
export const probedFunction = (id) => (agent, context) => {
  const answer = agent.script.chance(0.7);
  agent.witness({ id, tree: context.tree }, 'function');
  agent.misbehave('function', id);
  return answer;
};

const isBelowCatcher = ({ parent }) =>
  Boolean(parent) && (parent.spec.taskClass.meta?.type === 'catchError' || isBelowCatcher(parent));

/** Like `probedFunction`, but it throws in place of saying no. */
export const throwingFunction = (id) => (agent, context) => {
  if (probedFunction(id)(agent, context)) return true;
  // A patch may have taken the catcher away. The tasks of a dynamic subtree are not found here, and are not patched.
  const task = context.tree.definition.tasks.find((task) => task.id.split('/').at(-1) === id);
  if (task && !isBelowCatcher(task)) return false;
  throw new Error('Nothing but a catchError should see this.');
};

/** A function that the budget does not count: a score, a loop's test or a clean-up. */
export const probedCallback = (id, answers) => (agent, context) => {
  const answer = agent.script.pick(answers);
  agent.witness({ id, tree: context.tree }, 'callback');
  agent.misbehave('callback', id);
  return answer;
};

/** Tells the ledger while its generator is open, since one that outlives its run breaks promise 1. */
export const probedCoroutine = (id) =>
  function* (agent, context) {
    agent.ledger.generators.add(id);
    try {
      while (probedFunction(id)(agent, context)) yield agent.script.pick([undefined, 0.6]);
      return agent.script.chance(0.5);
    } finally {
      agent.ledger.generators.delete(id);
      probedCallback(id, [undefined])(agent, context);
    }
  };
