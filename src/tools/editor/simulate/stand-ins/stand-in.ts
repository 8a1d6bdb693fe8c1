// Decides, for each type of task, whether it needs the game, and what takes its place.
import { isVariable } from '../../../../runtime/blackboard/variable';
import type { Addressing } from '../../../../runtime/catalogue/actions/addressing';
import type { Transition } from '../../../../runtime/catalogue/composites/transition';
import type { Consideration } from '../../../../runtime/catalogue/considerations';
import type { CatchError } from '../../../../runtime/catalogue/decorators/catch-error';
import type { Claim } from '../../../../runtime/catalogue/decorators/claim';
import { quote } from '../../../../runtime/common/text';
import type { StandInKind } from '../../../../data/descriptors/descriptor';
import { descriptorOf } from '../../../../data/descriptors/table';
import { placeholderFunctions } from '../../../../data/files/placeholders';
import { mdslTasks } from '../../../../data/mdsl/tasks';
import type { TaskInfo } from '../../../../runtime/definition/flatten';
import { builtInTypeOf, factsOf, type TaskClass } from '../../../../runtime/definition/task-class';
import type { TaskSpec } from '../../../../runtime/definition/task-spec';
import { Turn } from '../../../../runtime/manager/claims';
import { spatialTasks } from '../../../../spatial/tasks';
import type { TaskControls } from '../inputs';
import { callsGame, considerationsFor, isGameFunction } from './choosing';
import { blankOf, withMembers } from './classes';
import { mdslStandIn } from './mdsl';

/** What changes in a task. `run` and `where` replace its functions, and `transitions` those of a machine. */
export interface StandIn {
  readonly taskClass?: TaskClass;
  readonly run?: () => unknown;
  readonly where?: () => unknown;
  readonly transitions?: readonly Transition[];
  readonly considerations?: readonly Consideration[];
}

type Maker = (spec: TaskSpec, controls: TaskControls) => StandIn;

const test =
  (initial: boolean): Maker =>
  (_, controls) => {
    const flag = controls.flag('', initial);
    return { run: () => flag.value };
  };

const skipped: Maker = (_, controls) => {
  controls.note('Its function is not called. Set any variables that it would set yourself.', 'skipped');
  return { run: () => undefined };
};

const score: Maker = ({ options }, controls) => {
  const input = isGameFunction(options.run) ? controls.score('score') : undefined;
  const given = options.considerations as readonly Consideration[] | undefined;
  return { run: input && (() => input.value), considerations: given && considerationsFor(given, controls) };
};

const leaf: Maker = ({ kind, taskClass, options }, controls) => {
  for (const [name, { use }] of factsOf(taskClass).params) {
    const given = options[name];
    if (use !== 'input' && isVariable(given)) controls.note(`It does not write to ${quote(given.name)} here.`);
  }
  if (kind !== 'action') {
    const flag = controls.flag();
    return { taskClass: withMembers(blankOf(taskClass), { onUpdate: () => flag.value }) };
  }
  const ending = controls.ending();
  const hooks = { onStart: () => ending.start(), onUpdate: () => ending.answer(), onEnd: () => ending.end() };
  return { taskClass: withMembers(blankOf(taskClass), hooks) };
};

const choice: Maker = (spec, controls) => (callsGame(spec) ? leaf(spec, controls) : {});

const senses: Maker = ({ taskClass }, controls) => {
  controls.note('There is nothing to see or hear. Set the variables that it would write yourself.', 'caveat');
  return { taskClass: blankOf(taskClass) };
};

const parent: Maker = ({ kind, taskClass }, controls) => {
  const composite = factsOf(taskClass).isParallel ? 'runs its children side by side' : 'runs as a plain sequence';
  controls.note(`Without its code, it ${kind === 'composite' ? composite : 'runs its child once'}.`, 'caveat');
  return { taskClass: blankOf(taskClass) };
};

const sync: Maker = ({ taskClass, options: { property, variable, target, ownAgent, group } }, controls) => {
  if (!property && (target ?? group ?? (ownAgent || undefined)) === undefined) return {};
  const name = isVariable(variable) ? quote(variable.name) : 'its variable';
  controls.note(
    `There is no ${property ? 'agent' : 'other tree'} to keep in step with. Set ${name} yourself.`,
    'caveat',
  );
  return { taskClass: blankOf(taskClass) };
};

/** The simulated tree is alone, so these would always fail. */
const addressing: Maker = ({ taskClass, options }, controls) => {
  if (taskClass.meta?.type === 'sendEvent' && (options.target ?? options.group) === undefined) return {};
  const flag = controls.flag('finds a tree', true);
  const real = taskClass.prototype as Addressing;
  return {
    taskClass: withMembers<Addressing>(taskClass, {
      onUpdate() {
        return real.onUpdate.call(this) || (flag.value && (this.target.value ?? null) !== null);
      },
    }),
  };
};

/** Transitions that call the same function share one switch. */
const transitionTests: Maker = ({ options }, controls) => {
  const tests = new Map<object, () => boolean>();
  const testFor = (when: object, initial: boolean): (() => boolean) => {
    if (!tests.has(when)) {
      const name = placeholderFunctions.get(when) ?? `test ${tests.size + 1}`;
      const flag = controls.flag(name, initial);
      tests.set(
        when,
        Object.defineProperty(() => flag.value, 'name', { value: name }),
      );
    }
    return tests.get(when)!;
  };
  const given = options.transitions as readonly Transition[];
  return {
    transitions: given.map((each) => ({
      ...each,
      ...(isGameFunction(each.where) && { where: testFor(each.where, true) }),
      ...(isGameFunction(each.when) && { when: testFor(each.when, false) }),
    })),
  };
};

const eventTest: Maker = ({ options: { where } }, controls) => {
  if (!isGameFunction(where)) return {};
  const flag = controls.flag(placeholderFunctions.get(where) ?? 'where', true);
  return { where: () => flag.value };
};

/** The simulated tree is alone, so it would never have to wait. */
const claim: Maker = ({ taskClass }, controls) => {
  const flag = controls.flag('is free', true);
  const real = taskClass.prototype as Claim;
  return {
    taskClass: withMembers<Claim>(taskClass, {
      onUpdate() {
        if (flag.value || this.turn === Turn.Holding) return real.onUpdate.call(this);
        this.places = this.max.value;
        this.claimed = this.readThing();
        return this.claimed !== null && this.whenFull.value === 'wait' ? 'running' : 'failure';
      },
    }),
  };
};

/** Stand-ins never throw, so it would have nothing of the game's to catch. It stays awake, to see its switch. */
const error: Maker = ({ taskClass }, controls) => {
  const flag = controls.flag('catches an error');
  return {
    taskClass: withMembers<CatchError>(taskClass, {
      onUpdate() {
        if (!flag.value) return this.runChild(0);
        this.store.value = 'A simulated error.';
        return 'failure';
      },
    }),
  };
};

const MAKERS: Readonly<Record<StandInKind, Maker>> = {
  falseTest: test(false),
  trueTest: test(true),
  skipped,
  leaf,
  score,
  choice,
  sync,
  addressing,
  transitionTests,
  eventTest,
  claim,
  error,
};

/** The imported behavior3 tasks that call the game. They have no descriptors. */
const BEHAVIOR3_CALLS: ReadonlySet<string> = new Set(['behavior3.action', 'behavior3.condition']);

/** Nothing, for a task that runs as it does in the game. */
export function standInFor(task: TaskInfo, controls: TaskControls): StandIn {
  const { spec } = task;
  const type = builtInTypeOf(spec.taskClass);
  if (mdslTasks.includes(spec.taskClass)) return { taskClass: mdslStandIn(spec, controls) };
  if (spatialTasks.includes(spec.taskClass)) return (spec.kind === 'decorator' ? senses : leaf)(spec, controls);
  if (type !== undefined) {
    const kind = BEHAVIOR3_CALLS.has(type) ? 'leaf' : descriptorOf(type)?.standIn;
    // An expression in place of its function needs nothing of the game but the inputs that it reads.
    if (kind !== 'score' && isVariable(spec.options.run)) return {};
    return kind ? MAKERS[kind](spec, controls) : {};
  }

  const standIn = (spec.kind === 'composite' || spec.kind === 'decorator' ? parent : leaf)(spec, controls);
  const hook = scoreHookOf(task);
  if (!hook) return standIn;
  const rank = controls.score(hook === 'getUtility' ? 'score' : 'priority');
  return { taskClass: withMembers(standIn.taskClass!, { [hook]: () => rank.value }) };
}

/**
 * The hook through which a selector would ask this class of the user's for its rank. The engine goes down through
 * decorators until one answers. Here that is the one that the file gives a rank, or else the first of the user's.
 */
function scoreHookOf(task: TaskInfo): 'getUtility' | 'getPriority' | undefined {
  let top = task;
  for (; top.parent && top.parent.kind !== 'composite'; top = top.parent);
  const selector = top.parent && builtInTypeOf(top.parent.spec.taskClass);
  if (selector !== 'utilitySelector' && selector !== 'prioritySelector') return undefined;
  const chain: TaskInfo[] = [];
  for (let link: TaskInfo | undefined = top; link;) {
    chain.push(link);
    link = link.kind === 'composite' ? undefined : link.children.find((child) => child.enabled);
  }
  const isUtility = selector === 'utilitySelector';
  const isRanked = (link: TaskInfo): boolean =>
    isUtility ? builtInTypeOf(link.spec.taskClass) === 'utility' : link.spec.options.priority !== undefined;
  if (chain.some(isRanked) || chain.find((link) => builtInTypeOf(link.spec.taskClass) === undefined) !== task)
    return undefined;
  return isUtility ? 'getUtility' : 'getPriority';
}
