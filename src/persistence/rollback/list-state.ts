// Lists a manager's state by its meaning, for checksums and fingerprints. Equal states give equal lists, however they came about.
import type { Blackboard } from '../../runtime/blackboard/blackboard';
import { hasFactory } from '../../runtime/blackboard/variable';
import { indexIn } from '../../runtime/common/index-in';
import { isPlainObject } from '../../runtime/common/plain-data';
import { pathStep, quote } from '../../runtime/common/text';
import { builtInTypeOf } from '../../runtime/definition/task-class';
import type { Node } from '../../runtime/engine/program/node';
import type { Program } from '../../runtime/engine/program/program';
import { STATUS_NAMES } from '../../runtime/engine/program/status';
import { readTask, readWatches } from '../../runtime/engine/state/records';
import type { Runner } from '../../runtime/engine/state/runner';
import { instanceOf } from '../../runtime/engine/state/task-state';
import type { Crowd, ManagedRunner } from '../../runtime/manager/crowd';
import { readBookmark } from '../../runtime/manager/schedule-saving';
import { identitiesOf, stablePathOf } from '../migration/identity';
import { SnapshotError } from '../snapshot-error';
import { byName, cellsOf, fieldsOf } from '../state/fields';
import { declaredIn, type Keys } from '../state/summary';
import { roughly, TASK_ROWS, TREE_ROWS, type Row } from '../state/table';
import { GameObjects, type Encode } from '../values/game-objects';
import { refusalOf } from '../values/kinds';
import { mixText } from '../values/mix';
import { isFrom, isTuning } from '../values/tuning';
import { Hasher } from './hash';
import { requireRewindable } from './trees';

/** Hears of the fields. A task's are given with its node, so that no name is put together unless it is wanted. */
export interface StateVisitor {
  enter(owner: string): void;
  field(name: string, value: unknown, hash: number, node?: Node, outerPath?: string): void;
}

const games = new WeakMap<Crowd, GameObjects>();
const shapeHashes = new WeakMap<Program, number>();

export function listState(crowd: Crowd, visitor: StateVisitor, encode: Encode | undefined): void {
  if (!games.has(crowd)) games.set(crowd, new GameObjects());
  new Lister(visitor, new Hasher(crowd, games.get(crowd)!.count(crowd, crowd.scheduler.roster.members, encode))).list(
    crowd,
  );
}

class Lister {
  private readonly squads = new Map<Blackboard, number>();
  private owner = '';

  constructor(
    private readonly visitor: StateVisitor,
    private readonly hasher: Hasher,
  ) {}

  list(crowd: Crowd): void {
    this.enter('The manager');
    this.add('clock', crowd.scheduler.clock);
    this.add('collected time', crowd.scheduler.collected);
    this.add('seed', crowd.seed);
    this.add('trees spawned', crowd.spawned);
    this.add('first tree of the next frame', readBookmark(crowd.scheduler));
    const { runners } = crowd.scheduler;
    for (const runner of runners) this.listTree(runner);
    // A squad's own keys will not do, since a squad that a load has made may have others.
    const { all, globals } = declaredIn(runners.map(({ program }) => program));
    this.enter('The globals');
    this.listVariables(crowd.globals, globals.keys);
    this.squads.forEach((index, squad) => {
      this.enter(`Squad ${index}`);
      this.listVariables(squad, all.keys);
    });
  }

  private listTree(runner: ManagedRunner): void {
    const { variables, agent, tree } = runner;
    this.enter(`${pathStep(tree.name)} #${runner.serial}`);
    if (typeof agent !== 'object') this.add('agent', agent);
    for (const [, row] of TREE_ROWS) if (row.label) this.addRow(row, row.read(runner));
    this.add(
      'squads',
      tree.squads.map((squad) => indexIn(this.squads, squad)),
    );
    if (variables) this.listVariables(variables, variables.declared);
    for (const [name, value] of Array.from(variables?.startingValues ?? []).sort(byName))
      this.add(`starting value of ${quote(name)}`, value);
    this.listTasks(runner, undefined);
  }

  private listTasks(runner: Runner, outerPath: string | undefined): void {
    const { program } = runner;
    const { nodes, definition } = program;
    requireRewindable(program);
    this.visitor.field('definition of the tree', definition.name, shapeHashOf(program), nodes[0], outerPath);
    for (const node of nodes) {
      const record = readTask(runner, node);
      for (const [key, row] of TASK_ROWS)
        if (row.label && record[key] !== undefined) this.addRow(row, record[key], node, outerPath);
      if (node.taskSlot >= 0) this.listInstance(runner, node, outerPath);
    }
    this.add('watches', readWatches(runner).flat(), nodes[0], outerPath);
    this.add('state of the tree', runner.state, nodes[0], outerPath);
    this.add('status of the tree', STATUS_NAMES[runner.status], nodes[0], outerPath);
  }

  private listInstance(runner: Runner, node: Node, outerPath: string | undefined): void {
    const task = instanceOf(runner, node);
    const inner = runner.embedded?.get(task);
    if (inner)
      return this.listTasks(inner, (outerPath === undefined ? '' : `${outerPath} > `) + stablePathOf(node.info));
    const { fields, tuning } = node.overrides.onSave
      ? { fields: task.onSave(), tuning: [] as string[] }
      : fieldsOf(task, node);
    if (!isPlainObject(fields)) return this.add('what onSave gives', fields, node, outerPath);
    const isBuiltIn = builtInTypeOf(node.info.spec.taskClass) !== undefined;
    for (const name of Object.keys(fields).sort()) {
      const value = fields[name];
      if (!tuning.includes(name))
        this.add(name, isBuiltIn && typeof value === 'number' ? roughly(value) : value, node, outerPath);
    }
  }

  /** A variable that has its initial value is left out, since it may or may not have been read yet. */
  private listVariables(board: Blackboard, declared: Keys): void {
    for (const [name, cell] of cellsOf(board)) {
      const key = declared.get(name);
      if (isTuning(cell) || (key && !hasFactory(key) && isFrom(key, cell.value))) continue;
      this.add(`variable ${quote(name)}`, cell.value);
    }
  }

  private enter(owner: string): void {
    this.visitor.enter((this.owner = owner));
  }

  private addRow({ label, compared }: Row<unknown>, value: unknown, node?: Node, outerPath?: string): void {
    this.add(label!, compared ? compared(value) : value, node, outerPath);
  }

  private add(name: string, value: unknown, node?: Node, outerPath?: string): void {
    const hash = this.hasher.hashOf(value);
    const { refused } = this.hasher;
    if (refused)
      throw new SnapshotError(
        `${node ? `${node.info.path}: the field ${quote(name)}` : `${this.owner}: the ${name}`} ${refusalOf(refused)}`,
      );
    this.visitor.field(name, value, hash, node, outerPath);
  }
}

/** Params are left out, as all tuning is. */
function shapeHashOf(program: Program): number {
  if (!shapeHashes.has(program)) {
    const tasks = identitiesOf(program).map(({ parent, type, id, name }) => [parent, type, id ?? name]);
    shapeHashes.set(program, mixText(0, JSON.stringify([program.definition.name, tasks])));
  }
  return shapeHashes.get(program)!;
}
