// Sums up a manager's state by its meaning, for checksums and fingerprints. Equal states give equal sums, however they came about.
import type { Blackboard } from '../../runtime/blackboard/blackboard';
import { hasFactory, type VariableKey } from '../../runtime/blackboard/variable';
import { cached } from '../../runtime/common/cached';
import { indexIn } from '../../runtime/common/index-in';
import { isEmpty, sortByName } from '../../runtime/common/lists';
import { isObject, isPlainObject } from '../../runtime/common/plain-data';
import { pathStep, quote } from '../../runtime/common/text';
import type { Node } from '../../runtime/engine/program/node';
import type { Program } from '../../runtime/engine/program/program';
import { Status, STATUS_NAMES } from '../../runtime/engine/program/status';
import type { TaskInstance } from '../../runtime/engine/program/task-instance';
import { readTask } from '../../runtime/engine/state/records';
import type { Runner } from '../../runtime/engine/state/runner';
import { instanceOf, statusOf } from '../../runtime/engine/state/task-state';
import { recordedAnswer, watchedNode } from '../../runtime/engine/state/watch-list';
import type { Crowd, ManagedRunner } from '../../runtime/manager/crowd';
import { readBookmark } from '../../runtime/manager/schedule-saving';
import { identitiesOf, stablePathOf } from '../migration/identity';
import { refuse } from '../snapshot-error';
import { cellsOf, fieldsOf, ownCellsOf, ownInstanceOf, type NamedCell } from '../state/fields';
import { declaredIn, type Keys } from '../state/summary';
import { readTree } from '../state/table';
import type { Encode } from '../values/game-objects';
import { refusalOf } from '../values/kinds';
import { mix, mixText } from '../values/mix';
import { isAsNew, isFrom, isTuning } from '../values/tuning';
import { roughly, TASK_LABELS, TREE_LABELS } from './compared';
import { Hasher, hashOfList, hashOfRow } from './hash';
import { hiddenTaskKeysOf } from './hidden-fields';
import { changedInstanceOf, hasSharedInstances } from './shared-instances';
import { requireRewindable } from './trees';

/** Hears of all that is summed up. A task's fields come with its node, and the path of the dynamic subtree that it is in. */
export interface StateVisitor {
  enter(owner: string): void;
  field(name: string, value: unknown, hash: number, node: Node | undefined, outerPath: string): void;
}

/** `squads` count even if they have no member. */
export function sumState(
  crowd: Crowd,
  squads: readonly Blackboard[],
  encode: Encode | undefined,
  visitor?: StateVisitor,
): number {
  return new Lister(new Hasher(crowd, encode), visitor).list(crowd, squads);
}

/** For speed, it puts no name together unless there is a visitor to give it to, or a value to refuse. */
class Lister {
  private sum = 0;
  private owner: string | ManagedRunner = '';
  private outerPath = '';
  private readonly squads = new Map<Blackboard, number>();
  private readonly checkedKeys = new Set<VariableKey>();
  private readonly nameHashes = new Map<string, number>();
  private readonly variableLabels = new Map<string, string>();

  constructor(
    private readonly hasher: Hasher,
    private readonly visitor: StateVisitor | undefined,
  ) {}

  list(crowd: Crowd, squads: readonly Blackboard[]): number {
    const { runners, clock, collected } = crowd.scheduler;
    this.enter('The manager');
    this.add('clock', clock);
    this.add('collected time', collected);
    this.add('seed', crowd.seed);
    this.add('trees spawned', crowd.spawned);
    this.add('first tree of the next frame', readBookmark(crowd.scheduler));
    for (const runner of runners) this.listTree(runner);
    for (const squad of squads) indexIn(this.squads, squad);

    // A squad's own keys will not do, since a squad that a load has made may have others.
    let declared: ReturnType<typeof declaredIn> | undefined;
    const listShared = (owner: string, board: Blackboard): void => {
      this.enter(owner);
      const cells = cellsOf(board);
      if (cells.length === 0) return;
      const [all, globals] = (declared ??= declaredIn(runners.map(({ program }) => program)));
      this.listVariables(cells, (board === crowd.globals ? globals : all).keys);
    };
    listShared('The globals', crowd.globals);
    this.squads.forEach((index, squad) => listShared(`Squad ${index}`, squad));
    return this.sum >>> 0;
  }

  private listTree(runner: ManagedRunner): void {
    const { board, agent, program } = runner;
    const { time, owed, pace, enabled, random, settings, error } = readTree(runner);
    this.enter(runner);
    if (typeof agent !== 'object') this.add('agent', agent);
    this.addRow(TREE_LABELS.time, roughly(time));
    this.addRow(TREE_LABELS.owed, roughly(owed));
    this.addList(TREE_LABELS.pace, [roughly(pace[0]), roughly(pace[1])]);
    this.addRow(TREE_LABELS.enabled, enabled);
    this.addList(TREE_LABELS.random, random);
    if (!isEmpty(settings)) {
      const { description, logTaskChanges, ...compared } = settings;
      if (!isEmpty(compared)) this.add(TREE_LABELS.settings, compared);
    }
    // Engines word their messages differently.
    if (error) this.add(TREE_LABELS.error, error[0]);
    if (board?.squads.length) {
      const squads = board.squads.map((squad) => indexIn(this.squads, squad));
      this.addList('squads', squads);
    }
    this.listVariables(ownCellsOf(runner), program.definition.summary.variables);
    if (board?.startingValues) {
      for (const [name, value] of sortByName(Array.from(board.startingValues)))
        this.add(`starting value of ${quote(name)}`, value);
    }
    this.listTasks(runner);
  }

  private listTasks(runner: Runner): void {
    const { program } = runner;
    const { nodes } = program;
    this.addHashed('definition of the tree', program.definition.name, shapeHashOf(program), nodes[0]);
    for (const node of nodes) {
      const status = statusOf(runner, node);
      this.sum = mix(this.sum, status);
      if (status === Status.Running) this.listRun(runner, node);
      else if (status !== Status.None)
        this.visitor?.field(
          TASK_LABELS.result,
          STATUS_NAMES[status],
          hashOfRow(STATUS_NAMES[status]),
          node,
          this.outerPath,
        );
      const task = node.taskSlot >= 0 && ownInstanceOf(runner, node);
      if (task) this.listInstance(runner, node, task);
    }
    for (const [node, keys] of hiddenTaskKeysOf(runner))
      for (const key of keys) this.add(String(key), Reflect.get(instanceOf(runner, node), key), node);

    const watches: unknown[] = [];
    for (let place = 0; place < runner.watchCount; place++) {
      const node = watchedNode(runner, place);
      if (node) watches.push(node.index, STATUS_NAMES[recordedAnswer(runner, place)]);
    }
    this.addList('watches', watches, nodes[0]);
    this.addRow('state of the tree', runner.state, nodes[0]);
    this.addRow('status of the tree', STATUS_NAMES[runner.status], nodes[0]);
  }

  private listRun(runner: Runner, node: Node): void {
    const { phase, result, verdict, child, wakeAt, serviceAt } = readTask(runner, node);
    this.addRow(TASK_LABELS.phase, phase, node);
    this.addRow(TASK_LABELS.result, result, node);
    this.addRow(TASK_LABELS.verdict, verdict, node);
    this.addRow(TASK_LABELS.child, child, node);
    this.addRow(TASK_LABELS.wakeAt, wakeAt && roughly(wakeAt), node);
    this.addRow(TASK_LABELS.serviceAt, serviceAt && roughly(serviceAt), node);
  }

  private listInstance(runner: Runner, node: Node, task: TaskInstance): void {
    const inner = runner.embedded?.get(task);
    if (inner) {
      const { outerPath } = this;
      if (this.visitor) this.outerPath += `${stablePathOf(node.info)} > `;
      this.listTasks(inner);
      this.outerPath = outerPath;
    } else if (node.overrides.onSave) {
      const saved = task.onSave();
      if (!isPlainObject(saved)) return this.add('what onSave gives', saved, node);
      for (const name of Object.keys(saved).sort()) this.add(name, saved[name], node);
    } else {
      for (const [name, value] of sortByName(fieldsOf(task, node, false)))
        this.add(name, node.facts.isBuiltIn && typeof value === 'number' ? roughly(value) : value, node);
    }
  }

  /** A variable that has its initial value is left out, since it may or may not have been read yet. */
  private listVariables(cells: readonly NamedCell[], declared: Keys): void {
    for (const [name, cell] of cells) {
      if (cell.key && isObject(cell.key.initial)) this.requireUnchanged(name, cell.key);
      if (isTuning(cell) || this.isInitial(declared.get(name), cell.value)) continue;
      let label = this.variableLabels.get(name);
      if (!label) this.variableLabels.set(name, (label = `variable ${quote(name)}`));
      this.add(label, cell.value);
    }
  }

  /** An initial map or set is not copied for each agent, so it may itself have been changed. */
  private isInitial(key: VariableKey | undefined, value: unknown): boolean {
    if (!key || hasFactory(key) || !isFrom(key, value)) return false;
    return (
      !isObject(value) || value !== key.initial || key.isConstant || this.hasher.game.owns(value) || isAsNew(value)
    );
  }

  private requireUnchanged(name: string, key: VariableKey): void {
    if (!hasSharedInstances(key) || this.checkedKeys.has(key)) return;
    this.checkedKeys.add(key);
    const changed = changedInstanceOf(key, this.hasher.game);
    if (changed) this.refuse(changed, `variable ${quote(name)}`);
  }

  private enter(owner: string | ManagedRunner): void {
    this.owner = owner;
    this.sum = mix(this.sum, typeof owner === 'string' ? this.hashOfName(owner) : owner.serial);
    this.visitor?.enter(nameOf(owner));
  }

  private add(name: string, value: unknown, node?: Node): void {
    const hash = this.hasher.hashOf(value);
    if (this.hasher.refused) this.refuse(this.hasher.refused, name, node);
    this.sum = mix(this.sum, this.hashOfName(name));
    this.addHashed(name, value, hash, node);
  }

  /** For a primitive of the library's. Its place in the sum is always the same, so its name need not be hashed. */
  private addRow(name: string, value: unknown, node?: Node): void {
    const hash = hashOfRow(value);
    this.sum = mix(this.sum, hash);
    if (value !== undefined) this.visitor?.field(name, value, hash, node, this.outerPath);
  }

  /** For a list of primitives that the library has made. */
  private addList(name: string, list: readonly unknown[], node?: Node): void {
    this.addHashed(name, list, hashOfList(list), node);
  }

  private addHashed(name: string, value: unknown, hash: number, node: Node | undefined): void {
    this.sum = mix(this.sum, hash);
    this.visitor?.field(name, value, hash, node, this.outerPath);
  }

  private hashOfName(name: string): number {
    let hash = this.nameHashes.get(name);
    if (hash === undefined) this.nameHashes.set(name, (hash = mixText(0, name)));
    return hash;
  }

  private refuse(value: object, name: string, node?: Node): never {
    const where = node ? `${node.info.path}: the field ${quote(name)}` : `${nameOf(this.owner)}: the ${name}`;
    return refuse(`${where} ${refusalOf(value)}`);
  }
}

function nameOf(owner: string | ManagedRunner): string {
  return typeof owner === 'string' ? owner : `${pathStep(owner.tree.name)} #${owner.serial}`;
}

/** Params are left out, as all tuning is. It refuses a program whose state cannot all be read. */
const shapeHashOf = /* @__PURE__ */ cached((program: Program): number => {
  requireRewindable(program);
  const tasks = identitiesOf(program).map(({ parent, type, id, name }) => [parent, type, id ?? name]);
  return mixText(0, JSON.stringify([program.definition.name, tasks]));
});
