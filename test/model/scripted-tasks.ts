// Task classes that follow a case's script and write what happens to them in `stage.log`.
import { Action, Composite, Conditional, Decorator } from 'ticktree';
import { RESULTS } from './rules';

export function obey(tree, command) {
  const [verb, argument] = command.split(' ');
  if (verb === 'throw') throw new Error('boom');
  if (argument) tree[verb](argument);
  else tree[verb]();
}

export const say = (spec, stage, what) => void stage.log.push(`${spec.name}.${what}`);

export function answer(spec, stage) {
  say(spec, stage, 'ask');
  return spec.answers[stage.frame] === 'T';
}

function narrated(Base, spec, stage) {
  const Narrated = class extends Base {
    onStart() {
      say(spec, stage, 'start');
    }
    onAbort() {
      say(spec, stage, 'abort');
    }
    onEnd(status) {
      say(spec, stage, `end(${status})`);
    }
  };
  if (!stage.logsEveryHook || spec.children) return Narrated;
  return class extends Narrated {
    onAwake() {
      say(spec, stage, 'awake');
    }
    onPause(paused) {
      say(spec, stage, `pause(${paused})`);
    }
    onBehaviorComplete(status) {
      say(spec, stage, `complete(${status})`);
    }
  };
}

export function scriptedAction(spec, stage) {
  let updates = 0;
  let calls = 0;
  function act(tree, hook) {
    if (spec.does?.hook !== hook || ++calls !== spec.does.call) return;
    say(spec, stage, `does(${spec.does.command})`);
    obey(tree, spec.does.command);
  }
  return class extends narrated(Action, spec, stage) {
    onStart() {
      super.onStart();
      act(this.tree, 'onStart');
    }
    onUpdate() {
      say(spec, stage, 'update');
      const letter = spec.results[updates++ % spec.results.length];
      act(this.tree, 'onUpdate');
      return RESULTS[letter];
    }
    onAbort() {
      super.onAbort();
      if (spec.slowAbort) (stage.releases[stage.frame + spec.slowAbort] ??= []).push(this.deferAbort());
    }
    onEnd(status) {
      super.onEnd(status);
      if (status !== 'inactive') act(this.tree, 'onEnd');
    }
  };
}

export const scriptedConditional = (spec, stage) =>
  class extends narrated(Conditional, spec, stage) {
    abortsOn = spec.abortsOn ?? 'change';
    onUpdate() {
      return answer(spec, stage);
    }
  };

/** A user's own sequence (`stopsAt` failure) or selector (`stopsAt` success). */
export const customComposite = (spec, stage, stopsAt) =>
  class extends narrated(Composite, spec, stage) {
    index = 0;
    onStart() {
      super.onStart();
      this.index = 0;
    }
    canExecute() {
      return this.index < this.childCount;
    }
    currentChildIndex() {
      return this.index;
    }
    onChildStarted(index) {
      say(spec, stage, `childStarted(${index})`);
    }
    onChildExecuted(status, index) {
      say(spec, stage, `childExecuted(${status},${index})`);
      this.index = status === stopsAt ? this.childCount : index + 1;
    }
    onConditionalAbort(index) {
      say(spec, stage, `conditionalAbort(${index})`);
      this.index = index;
    }
  };

/** A user's own decorator: up to two tries for a success, with the result inverted. */
export const customRetry = (spec, stage) =>
  class extends narrated(Decorator, spec, stage) {
    results = [];
    onStart() {
      super.onStart();
      this.results = [];
    }
    canExecute() {
      return this.results.length < 2 && !this.results.includes('success');
    }
    onChildExecuted(status) {
      this.results.push(status);
    }
    decorate(status) {
      return status === 'failure' ? 'success' : 'failure';
    }
  };
