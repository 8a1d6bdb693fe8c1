import { ONE_AT_A_TIME, isComposite } from './kinds';

const ancestorsOf = (task) => (task.parent ? [task.parent, ...ancestorsOf(task.parent)] : []);
const isBelow = (task, ancestor) => ancestorsOf(task).includes(ancestor);
const between = (task, holder) => ancestorsOf(task).filter((ancestor) => isBelow(ancestor, holder));
const abortsSelf = (task) => ['self', 'both'].includes(task.options.abort);
const abortsLowerPriority = (task) => ['lowerPriority', 'both'].includes(task.options.abort);
const hasAbortType = (task) => abortsSelf(task) || abortsLowerPriority(task);
const ownerOf = (task) => ancestorsOf(task).find(isComposite);

/** The model's conditional aborts: one list of `{ task, answer }`, searched from scratch each time. */
export class Watches {
  list = [];

  constructor(tree) {
    this.tree = tree;
  }

  record(task, answer) {
    const source = task.type === 'guard' ? task : ownerOf(task);
    if (!source || !hasAbortType(source)) return;
    this.list = [...this.list.filter((watch) => watch.task !== task), { task, answer }];
  }

  dropAtAndBelow(task) {
    this.list = this.list.filter((watch) => watch.task !== task && !isBelow(watch.task, task));
  }

  dropLaterBelow(watch, ancestor) {
    const position = this.list.indexOf(watch);
    this.list = this.list.filter((other, index) => index < position || !isBelow(other.task, ancestor));
  }

  check() {
    for (const watch of [...this.list]) {
      if (!this.list.includes(watch)) continue;
      if (watch.task.type !== 'guard') this.checkConditional(watch);
      else if (watch.task.running) this.checkRunningGuard(watch);
      else this.checkEndedGuard(watch);
    }
  }

  /** The nearest running ancestor, if it is one that a watch can interrupt. */
  holderOf(task) {
    const holder = ancestorsOf(task).find((ancestor) => ancestor.running);
    return holder && ONE_AT_A_TIME.includes(holder.type) && !holder.held ? holder : undefined;
  }

  checkConditional(watch) {
    const { task } = watch;
    const holder = this.holderOf(task);
    if (!holder) return;
    const live =
      holder === ownerOf(task)
        ? abortsSelf(holder)
        : between(task, holder).filter(isComposite).every(abortsLowerPriority);
    const abortsOn = task.type === 'hasReceivedEvent' ? 'success' : (task.abortsOn ?? 'change');
    if (!live || abortsOn === 'never') return;
    const answer = this.tree.ask(task);
    if (abortsOn === 'success' ? answer : answer !== watch.answer) this.fire(watch, holder, answer);
  }

  checkRunningGuard(watch) {
    const guard = watch.task;
    if (!abortsSelf(guard) || guard.held || this.tree.ask(guard)) return;
    this.tree.abortChildren(guard);
    this.dropLaterBelow(watch, guard);
    watch.answer = false;
    guard.memory.open = false;
  }

  checkEndedGuard(watch) {
    const guard = watch.task;
    const holder = this.holderOf(guard);
    if (!holder || !abortsLowerPriority(guard)) return;
    if (!between(guard, holder).filter(isComposite).every(abortsLowerPriority)) return;
    const answer = this.tree.ask(guard);
    if (answer && !watch.answer) this.fire(watch, holder, answer);
    else watch.answer = answer;
  }

  fire(watch, holder, answer) {
    const { task } = watch;
    const wayDown = (parent) => parent.children.findIndex((child) => child === task || isBelow(task, child));
    this.tree.abortChildren(holder);
    this.dropLaterBelow(watch, holder);
    this.tree.goBackTo(holder, wayDown(holder));
    for (const parent of between(task, holder)) parent.reentry = { index: wayDown(parent) };
    task.reentry = { answer };
  }
}
