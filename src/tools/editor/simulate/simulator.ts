import type { VariableKey } from '../../../runtime/blackboard/variable';
import { hasPassed } from '../../../runtime/common/time';
import type { RecordedTree } from '../../../debug/recording/recorded-tree';
import { record, type Recorder } from '../../../debug/recording/recorder';
import { viewOf, type TreeView } from '../../../debug/view/tree-view';
import type { TreeDefinition } from '../../../runtime/definition/tree-definition';
import { Transport, type Trigger } from '../../../debug/remote/transport';
import { liveTreeOf, type LiveTree } from '../../inspector/live/live-tree';
import type { Source } from '../../inspector/source';
import { BehaviorManager } from '../../../behavior-manager';
import { RUNNER, type BaseTree } from '../../../runtime/manager/base-tree';
import type { Input, Note, TaskControls } from './inputs';
import type { Memory } from './memory';
import { Cast } from './stand-ins/cast';
import type { Expressions, ExpressionValue } from './stand-ins/expressions';

const MOST_LINES = 200;
/** A tab that was hidden does not catch up on the time that it missed. */
const LONGEST_FRAME = 0.25;

/** One run of a tree with stand-ins, from its first tick. To restart, make another with the same memory. */
export class Simulator implements Source<BaseTree> {
  readonly selected: BaseTree;
  readonly agents: readonly BaseTree[];
  readonly view: TreeView;
  readonly recording: Recorder;
  readonly recorded: RecordedTree;
  readonly transport: Transport;
  readonly inputs: readonly Input[];
  /** Those of the inputs that expressions read from the agent, the world and the game's functions. */
  readonly gameInputs: readonly Input[];
  readonly notes: readonly Note[];
  /** The variables that a factory of the game would have made. */
  readonly unmade: readonly string[];
  /** The latest lines of `log` tasks and of `logTaskChanges`. */
  readonly lines: { readonly time: number; readonly text: string }[] = [];
  private readonly manager: BehaviorManager;
  private readonly expressions: Expressions;
  private readonly byId: ReadonlyMap<string | undefined, TaskControls>;
  /** The real time that no tick has used yet. */
  private owed: number;
  private isTicking = false;

  constructor(
    definition: TreeDefinition,
    readonly memory: Memory,
    onChange: () => void = () => {},
  ) {
    const cast = new Cast(definition, memory);
    const { game } = (this.expressions = cast.expressions);
    this.gameInputs = game.inputs;
    this.inputs = [...game.inputs, ...cast.controls.flatMap(({ inputs }) => inputs)];
    this.notes = cast.controls.flatMap(({ notes }) => notes);
    this.unmade = definition.variables.filter(({ initial }) => typeof initial === 'function').map(({ name }) => name);
    this.byId = new Map(cast.controls.map((controls) => [controls.owner.id, controls]));
    this.view = viewOf(cast.definition);
    this.owed = memory.tickSeconds;

    // After an error it stays paused through a restart, so that variables can be set before the first tick.
    this.manager = new BehaviorManager({
      world: game.read('world'),
      onError: () => this.transport.pause(),
      logger: (text) => this.log(text),
    });
    this.manager.paused = memory.isPaused;
    this.transport = new SimulatedTransport(this.manager, this, () => {
      memory.isPaused = this.transport.isPaused;
      onChange();
    });
    // Tasks that address their own agent need one.
    this.selected = this.manager.spawn(cast.definition, game.read('agent'), { startWhenEnabled: false });
    this.agents = [this.selected];
    this.selected.start();
    for (const name of this.unmade) {
      this.selected.blackboard.onChange(name, (value) => this.isTicking || memory.made.set(name, value));
    }
    this.recording = record(this.manager, { label: ({ name }) => name });
    this.recorded = this.recording.byTree.get(this.selected)!;
    this.recording.onEntry((entry) => this.transport.hear(this.view.name, entry));
  }

  /** The tree has finished, or an error has halted it. Time then stands still. */
  get isOver(): boolean {
    return this.selected.state !== 'running';
  }

  get tree(): LiveTree {
    const live = liveTreeOf(this.selected);
    const { declared, cells } = this.selected[RUNNER].blackboard;
    // A constant that is bound to a subtree has a cell, and is not declared.
    const keyOf = (name: string): VariableKey | undefined => declared.get(name) ?? cells.get(name)?.key;
    return { ...live, variables: () => live.variables().map((row) => ({ ...row, stated: keyOf(row.name) })) };
  }

  /** What the expressions of one task, or of all, give now. */
  expressionValues(id?: string): ExpressionValue[] {
    return this.expressions.valuesIn(this.selected, id);
  }

  controlsOf(id: string): TaskControls | undefined {
    return this.byId.get(id);
  }

  select(): void {}

  describe({ name, state }: BaseTree): ReturnType<Source['describe']> {
    return { label: name, tree: '', state };
  }

  /** Unless it is paused, makes the ticks that are due after so much real time. */
  play(seconds: number): void {
    if (this.transport.isPaused) return;
    const { tickSeconds } = this.memory;
    this.owed += Math.min(seconds, LONGEST_FRAME);
    for (; hasPassed(this.owed, tickSeconds); this.owed -= tickSeconds) this.tick();
  }

  /** Makes the ticks of so many seconds at once, and pauses. It stops early at a breakpoint. */
  advance(seconds: number): void {
    const start = this.selected.time;
    do this.transport.step();
    while (!this.isOver && !this.transport.hit && !hasPassed(this.selected.time - start, seconds));
  }

  /** It does nothing while the manager is paused. */
  tick(): void {
    if (this.isOver) return;
    this.isTicking = true;
    this.manager.update(this.memory.tickSeconds);
    this.isTicking = false;
  }

  private log(text: string): void {
    this.lines.push({ time: this.selected.time, text });
    if (this.lines.length > MOST_LINES) this.lines.shift();
  }
}

/** With no game to wait for, a step is made at once. Its breakpoints follow their tasks through edits. */
class SimulatedTransport extends Transport {
  constructor(
    manager: BehaviorManager,
    private readonly simulator: Simulator,
    private readonly changed: () => void,
  ) {
    super(manager, changed);
  }

  override step(): void {
    super.step();
    this.simulator.tick();
    this.pause();
  }

  override hasBreakpoint(_tree: string, task: string, trigger: Trigger): boolean {
    return this.simulator.memory.breakpoints.has(this.keyOf(task, trigger));
  }

  override toggleBreakpoint(_tree: string, task: string, trigger: Trigger): void {
    const { breakpoints } = this.simulator.memory;
    const key = this.keyOf(task, trigger);
    if (!breakpoints.delete(key)) breakpoints.add(key);
    this.changed();
  }

  private keyOf(task: string, trigger: Trigger): string {
    return trigger + (this.simulator.controlsOf(task)?.owner.key ?? task);
  }
}
