import { ACTIONS, isEnabled } from './kinds';
import { RULES, serve } from './rules';
import { Watches } from './watches';

/** Unwinds the tick when a hook gives a command that cuts it short. */
class Interruption {
  constructor(command) {
    this.command = command;
  }
}

function instantiate(spec, parent) {
  const task = { options: {}, ...spec, parent, running: false, lifetime: {}, script: { updates: 0, calls: 0 } };
  task.children = (spec.children ?? []).filter(isEnabled).map((child) => instantiate(child, task));
  return task;
}

const depthFirst = (task) => [task, ...task.children.flatMap(depthFirst)];

/** The model's life cycle of tasks and trees. It writes to `log` what the scripted tasks would. */
export class ModelTree {
  state = 'idle';
  status = 'inactive';
  time = 0;
  frame = 0;
  actionsWaitUntil = 0;
  log = [];
  watches = new Watches(this);

  constructor({ tree, settings, executionsPerTick, logsEveryHook }) {
    Object.assign(this, { settings, executionsPerTick, logsEveryHook });
    this.root = instantiate(tree);
    this.tasks = depthFirst(this.root);
    this.tellLeaves('awake');
    this.start();
  }

  say(task, what) {
    if (task.name) this.log.push(`${task.name}.${what}`);
  }

  /** Guards and services are given as functions, so their life cycle does not show. */
  sayHook(task, what) {
    if (task.type !== 'guard' && task.type !== 'service') this.say(task, what);
  }

  tellLeaves(what) {
    if (this.logsEveryHook) for (const task of this.tasks) if (!task.children.length) this.say(task, what);
  }

  hasPassed(duration, since) {
    return this.time - since >= duration - 1e-6;
  }

  ask(task) {
    if (task.type !== 'hasReceivedEvent') {
      this.say(task, 'ask');
      return task.answers[this.frame] === 'T';
    }
    const { latched } = task;
    task.latched = false;
    return latched;
  }

  // A task's life

  mayRun(task) {
    const waits = !task.running && ACTIONS.includes(task.type) && this.frame < this.actionsWaitUntil;
    return task.runs < this.executionsPerTick && !waits;
  }

  run(task) {
    if (!this.mayRun(task)) return 'running';
    task.runs++;
    if (task.held) return this.end(task, task.held);
    if (!task.running) this.begin(task);
    const status = RULES[task.type].update(task, this);
    if (status === 'running') return status;
    this.abortChildren(task);
    if (task.options.instant !== false) return this.end(task, status);
    task.held = status;
    return 'running';
  }

  begin(task) {
    const { reentry } = task;
    task.reentry = undefined;
    task.running = true;
    task.memory = { startedAt: this.time, index: 0, laps: 0, results: new Map(), reusedAnswer: reentry?.answer };
    const isOnTheWay = reentry?.index !== undefined;
    if (!isOnTheWay) this.watches.dropAtAndBelow(task);
    this.sayHook(task, 'start');
    RULES[task.type].start?.(task, this);
    if (isOnTheWay) this.goBackTo(task, reentry.index);
  }

  end(task, status) {
    task.running = false;
    task.held = undefined;
    this.forgetReentryBelow(task);
    this.sayHook(task, `end(${status})`);
    RULES[task.type].end?.(task, this, status);
    return status;
  }

  abort(task) {
    if (!task.running) return;
    this.abortChildren(task);
    this.sayHook(task, 'abort');
    this.end(task, 'inactive');
  }

  abortChildren(task) {
    for (const child of task.children) this.abort(child);
  }

  goBackTo(task, index) {
    if (task.type === 'customSequence' || task.type === 'customSelector') this.say(task, `conditionalAbort(${index})`);
    task.memory.index = index;
  }

  forgetReentryBelow(task) {
    for (const descendant of task.children.flatMap(depthFirst)) descendant.reentry = undefined;
  }

  // A tick

  tick(seconds) {
    if (this.state !== 'running') return;
    this.time += seconds;
    this.pausesAfterTick = false;
    for (const task of this.tasks) task.runs = 0;
    try {
      this.runServices();
      this.watches.check();
      this.execute();
    } catch (interruption) {
      if (!(interruption instanceof Interruption)) throw interruption;
      if (interruption.command === 'throw') this.fail();
      else this.obey(interruption.command);
    }
    this.forgetReentryBelow(this.root);
    if (this.pausesAfterTick) this.pause();
  }

  runServices() {
    for (const task of this.tasks) {
      if (task.type !== 'service' || !task.running) continue;
      if (this.hasPassed(task.options.interval ?? 0, task.memory.servedAt)) serve(task, this);
    }
  }

  execute() {
    while (this.mayRun(this.root)) {
      this.status = this.run(this.root);
      if (this.status === 'running') return;
      this.watches.dropAtAndBelow(this.root);
      this.tellLeaves(`complete(${this.status})`);
      if (!this.settings.restartWhenComplete) {
        this.state = 'finished';
        return;
      }
    }
  }

  // Control

  obey(command) {
    const [verb, argument] = command.split(' ');
    if (this.state !== 'destroyed') this[verb](argument);
  }

  obeyFromHook(command) {
    if (command === 'pause') this.pausesAfterTick = true;
    else if (command.startsWith('send')) this.obey(command);
    else throw new Interruption(command);
  }

  send(event) {
    if (this.state !== 'running' && this.state !== 'paused') return;
    for (const task of this.tasks) if (task.type === 'hasReceivedEvent' && task.value === event) task.latched = true;
  }

  start() {
    if (this.state === 'running') return;
    if (this.state === 'paused') return this.resume();
    for (const task of this.tasks) task.latched = false;
    this.state = this.status = 'running';
  }

  stop() {
    this.abort(this.root);
    this.watches.dropAtAndBelow(this.root);
    this.actionsWaitUntil = 0;
    this.state = 'idle';
    this.status = 'inactive';
  }

  restart() {
    this.stop();
    this.start();
  }

  reset() {
    this.stop();
    for (const task of this.tasks) task.lifetime = {};
  }

  destroy() {
    this.stop();
    this.state = 'destroyed';
  }

  fail() {
    this.stop();
    this.state = 'error';
    this.log.push('error(boom)');
  }

  pause() {
    if (this.state !== 'running') return;
    this.state = 'paused';
    this.tellLeaves('pause(true)');
  }

  resume() {
    if (this.state !== 'paused') return;
    this.state = 'running';
    this.tellLeaves('pause(false)');
  }
}
