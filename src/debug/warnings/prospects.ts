// What each task can do, from the tree's shape alone. Whatever is not known counts as possible, so that no warning is false.
import { paramOf, type TaskView, type TreeView } from '../view/tree-view';
import { builtInType, childrenOf, isConditional, mayBeOn, numberOf } from './shape';

export interface Prospect {
  readonly succeeds: boolean;
  readonly fails: boolean;
  /** It can be running, or waiting to start, at the end of a tick. Any action can wait, for a slow abort. */
  readonly lasts: boolean;
  /** The children that can start. */
  readonly reached: readonly number[];
}

type Results = Pick<Prospect, 'succeeds' | 'fails'>;

const ANY: Results = { succeeds: true, fails: true };

/** The composites that try their children in a fixed order, with what a child must do for the next to start. */
export const GOES_ON = new Map<string | undefined, keyof Results>([
  ['sequence', 'succeeds'],
  ['activeSequence', 'succeeds'],
  ['filter', 'succeeds'],
  ['selector', 'fails'],
  ['activeSelector', 'fails'],
]);

/** The param that keeps a decorator from ever starting its child if it is 0. */
export const COUNTS = new Map<string | undefined, string>([
  ['repeat', 'count'],
  ['limit', 'count'],
  ['retry', 'attempts'],
]);

const NEVER_FAIL = new Set('do log waitUntil setVariable addToVariable toggleVariable triggerInterrupt'.split(' '));
const TAKE_NO_TIME = new Set('sequence selector inverter returnSuccess returnFailure subtree'.split(' '));

/** By index. */
export function prospectsOf(view: TreeView): Prospect[] {
  const prospects = new Array<Prospect>(view.tasks.length);
  for (let index = view.tasks.length - 1; index >= 0; index--) {
    const task = view.tasks[index];
    const children = childrenOf(view, index);
    const reached = children.slice(0, countReached(task, children, prospects));
    const below = reached.map((child) => prospects[child]);
    const takesNoTime = task.kind === 'conditional' || task.kind === 'guard' || TAKE_NO_TIME.has(builtInType(task)!);
    const { succeeds, fails } =
      task.kind === 'composite'
        ? ofComposite(task, below, (place) => isConditional(view, reached[place]))
        : task.children.length > 0
          ? ofDecorator(task, below[0])
          : ofLeaf(task);
    const lasts = !takesNoTime || paramOf(task, 'instant') === 'false' || below.some((child) => child.lasts);
    prospects[index] = { succeeds, fails, lasts, reached };
  }
  return prospects;
}

function countReached(task: TaskView, children: readonly number[], prospects: readonly Prospect[]): number {
  const type = builtInType(task);
  if (COUNTS.has(type)) return numberOf(task, COUNTS.get(type)!) === 0 ? 0 : 1;
  const goesOn = GOES_ON.get(type);
  const endsWithFirst = type === 'parallelComplete' || type === 'simpleParallel';
  const last = children.findIndex((child) =>
    goesOn ? !prospects[child][goesOn] : endsWithFirst && !prospects[child].lasts,
  );
  return last < 0 ? children.length : last + 1;
}

function ofLeaf(task: TaskView): Results {
  const type = builtInType(task);
  if (type === 'idle') return { succeeds: false, fails: false };
  if (type === 'wait') return { succeeds: numberOf(task, 'seconds') !== Infinity, fails: false };
  if (type !== 'chance') return { succeeds: true, fails: !NEVER_FAIL.has(type!) };
  const probability = numberOf(task, 'probability');
  return { succeeds: probability !== 0, fails: probability !== 1 };
}

/** `child` is missing if it never starts. */
function ofDecorator(task: TaskView, child: Results | undefined): Results {
  const type = builtInType(task);
  if (!child) return { succeeds: type === 'repeat', fails: type !== 'repeat' };
  const { succeeds, fails } = child;
  switch (task.kind === 'guard' ? 'guard' : type) {
    case 'subtree':
    case 'service':
    case 'sync':
    case 'delay':
    case 'ensure':
    case 'utility':
      return child;
    case 'guard':
    case 'cooldown':
    case 'limit':
    case 'timeLimit':
      return { succeeds, fails: true };
    case 'semaphore':
      return { succeeds, fails: fails || (paramOf(task, 'whenFull') ?? '"wait"') !== '"wait"' };
    case 'inverter':
      return { succeeds: fails, fails: succeeds };
    case 'returnSuccess':
      return { succeeds: succeeds || fails, fails: false };
    case 'returnFailure':
      return { succeeds: false, fails: succeeds || fails };
    case 'untilSuccess':
      return { succeeds, fails: false };
    case 'untilFailure':
      return { succeeds: false, fails };
    case 'retry':
      return { succeeds, fails: fails || Number.isNaN(numberOf(task, 'attempts')) };
    case 'repeatWhile':
      return { succeeds: true, fails: fails && paramOf(task, 'continueOnFailure') !== 'true' };
    case 'repeat': {
      const count = numberOf(task, 'count', Infinity);
      if (count === Infinity) return { succeeds: false, fails: fails && mayBeOn(task, 'endOnFailure') };
      return { succeeds: succeeds || Number.isNaN(count), fails };
    }
    default:
      return ANY;
  }
}

function ofComposite(task: TaskView, children: readonly Results[], isTest: (place: number) => boolean): Results {
  const all = children.length;
  const successes = children.filter((child) => child.succeeds).length;
  const failures = children.filter((child) => child.fails).length;
  switch (builtInType(task)) {
    case 'sequence':
    case 'activeSequence':
    case 'randomSequence':
    case 'filter':
      return { succeeds: successes === all, fails: failures > 0 };
    case 'selector':
    case 'activeSelector':
    case 'randomSelector':
    case 'prioritySelector':
    case 'utilitySelector':
    case 'parallelSelector':
      return { succeeds: successes > 0, fails: failures === all };
    case 'parallelComplete':
      return { succeeds: successes > 0, fails: failures > 0 };
    case 'weightedSelector':
      return { succeeds: successes > 0, fails: failures > 0 || paramOf(task, 'weights') !== undefined };
    case 'simpleParallel':
      return children[0] ?? ANY;
    case 'monitor':
      return { succeeds: children.every((child, place) => child.succeeds || isTest(place)), fails: failures > 0 };
    case 'parallel': {
      const quorum = (name: string, otherwise: string): number => {
        const value = paramOf(task, name) ?? otherwise;
        return value === '"all"' ? all : value === '"one"' ? 1 : Number(value);
      };
      const [succeed, fail] = [quorum('succeed', '"all"'), quorum('fail', '"one"')];
      // It also fails when all have finished and too few have succeeded.
      const fallsShort = children.every((child) => child.succeeds || child.fails) && !(all - failures >= succeed);
      return { succeeds: successes >= (succeed || 1), fails: failures >= (fail || 1) || fallsShort };
    }
    default:
      return ANY;
  }
}
