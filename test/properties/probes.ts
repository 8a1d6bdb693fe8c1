// Tasks that report every hook to their agent, and take every decision from its script.
import * as ticktree from 'ticktree';

const { Action, Composite, Conditional, Decorator, LatentAction, event, variable } = ticktree;

export const alarm = event('alarm');
export const mood = variable('mood', 0);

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
export function probed(Base, hooks = []) {
  class Probe extends Base {}
  for (const hook of [...LIFE_CYCLE, ...hooks]) {
    Probe.prototype[hook] = function (...args) {
      this.agent.witness(this, hook, args[0]);
      const result = Base.prototype[hook]?.apply(this, args);
      this.agent.misbehave(hook);
      return result;
    };
  }
  return Probe;
}

export const Worker = probed(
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

export const latent = () =>
  probed(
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
  class extends Conditional {
    onUpdate() {
      return this.agent.script.chance(0.65);
    }
  },
  ['onUpdate'],
);

export const EveryChild = probed(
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
  class extends Decorator {
    canExecute() {
      return true;
    }
  },
  PARENT_HOOKS,
);

export const Impatient = probed(
  class extends Decorator {
    overrideStatus(status) {
      return status === 'running' && this.agent.script.chance(0.3) ? 'failure' : status;
    }
  },
  PARENT_HOOKS,
);

export const PassThrough = probed(Decorator);

/** A function for `.guard` or `.service`. */
export const probedFunction = (id) => (agent, context) => {
  const answer = agent.script.chance(0.7);
  agent.witness({ id, tree: context.tree }, 'function');
  agent.misbehave('function');
  return answer;
};
