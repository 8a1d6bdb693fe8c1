import { RandomStream } from '../../../runtime/common/random';
import { isActive } from '../../../runtime/common/status';
import { clearLinkCache } from '../../../runtime/engine/link';
import type { Node } from '../../../runtime/engine/program/node';
import type { Traces } from '../../../runtime/engine/program/traces';
import type { Runner } from '../../../runtime/engine/state/runner';
import { instanceOf } from '../../../runtime/engine/state/task-state';
import { addTracer } from '../../../runtime/engine/trace';
import type { ManagedRunner } from '../../../runtime/manager/crowd';
import { prefixesOf } from '../../view/inner-trees';
import type { Happening } from '../entries';
import type { Moment } from '../moment';
import { areSameDrawings, isBlank, type Drawing } from './drawing';
import { agentShapeOf, drawChoice, type Choice } from './found-shapes';
import type { PastDrawings } from './past-drawings';
import { Sketch } from './sketch';

/** The most shapes that are kept of one tick. */
const MOST_OF_A_TASK = 500;
const MOST_OF_A_TREE = 2000;

/** Tells what the tasks of one tree draw, when that changes. */
export class GizmoTap {
  private readonly removeTracer: () => void;
  private isClosed = false;
  /** The candidates of the pick that is under way. */
  private judged: Choice['judged'] = [];
  /** The picks since the last `draw`. Their places are asked for then, since that runs the game's code. */
  private readonly choices = new Map<Runner, Map<Node, Choice>>();
  /** How each `pickBest` chose the last time. */
  private readonly picks = new WeakMap<Runner, Map<Node, Drawing>>();

  constructor(
    private readonly runner: ManagedRunner,
    private readonly now: Moment,
    private readonly tell: (happening: Happening) => void,
    private readonly past: PastDrawings,
  ) {
    this.removeTracer = addTracer(runner, (traced, type, node, detail) => {
      if (type === 'candidate') this.judged.push(detail as Traces[typeof type]);
      if (type === 'pick') {
        const choices = this.choices.get(traced) ?? new Map<Node, Choice>();
        this.choices.set(traced, choices.set(node!, { judged: this.judged, chosen: detail }));
      }
      if (type === 'pick' || type === 'error') this.judged = [];
      if (type === 'swap') for (const known of [this.choices, this.picks]) known.delete(traced);
    });
  }

  close(): void {
    this.isClosed = true;
    this.removeTracer();
  }

  /** Asks the tasks to draw. It does nothing in the middle of a tick, when their state is half changed. */
  draw(): void {
    const { active, scheduler } = this.runner.host;
    if (active.depth > 0 || scheduler.isInFrame) return;
    const drawings = this.sketchHarmlessly();
    for (const task of Array.from(this.now.drawings.keys())) if (!drawings.has(task)) this.set(task, { shapes: [] });
    drawings.forEach((drawing, task) => this.set(task, drawing));
  }

  private set(task: string, drawing: Drawing): void {
    const { shapes, problem } = drawing;
    const before = this.now.drawings.get(task);
    const isKept = before && !this.past.has(before) && areSameDrawings(before, drawing);
    if (isKept || this.isClosed) return;
    this.tell({ type: 'drawing', task, shapes, ...(problem !== undefined && { problem }) });
    this.past.add(before);
  }

  /** Unlike in `tree.drawGizmos`, an error does not halt the tree, and the random numbers that a param draws are put back. */
  private sketchHarmlessly(): Map<string, Drawing> {
    const { runner } = this;
    const { randomStream, host } = runner;
    const [random, linked] = [randomStream?.read(), host.active.runner];
    try {
      return this.sketch();
    } finally {
      if (random) randomStream!.write(random);
      // A task may have kept the stream that was made just now, so it goes back to its start and is not dropped.
      else runner.randomStream?.write(new RandomStream(host.seed, runner.serial).read());
      host.active.runner = linked;
      this.choices.clear();
    }
  }

  private sketch(): Map<string, Drawing> {
    const drawings = new Map<string, Drawing>();
    let room = MOST_OF_A_TREE;
    prefixesOf(this.runner).forEach((prefix, runner) => {
      const picks = this.picksOf(runner);
      const { nodes } = runner.program;
      for (const node of new Set([
        nodes[0],
        ...runner.program.nodesWith('onDrawGizmos'),
        ...Array.from(picks.keys()),
      ])) {
        const sketch = new Sketch(Math.min(MOST_OF_A_TASK, room));
        const agent = runner === this.runner && node === nodes[0] && agentShapeOf(runner);
        if (agent) sketch.add(agent);
        if (isActive(runner)) sketchTask(sketch, runner, node, picks.get(node));
        room -= sketch.shapes.length;
        if (!isBlank(sketch)) drawings.set(prefix + node.info.id, sketch);
      }
    });
    return drawings;
  }

  private picksOf(runner: Runner): Map<Node, Drawing> {
    const picks = this.picks.get(runner) ?? new Map<Node, Drawing>();
    this.choices.get(runner)?.forEach((choice, node) => picks.set(node, drawChoice(runner, node, choice)));
    this.picks.set(runner, picks);
    return picks;
  }
}

function sketchTask(sketch: Sketch, runner: Runner, node: Node, pick: Drawing | undefined): void {
  pick?.shapes.forEach((shape) => sketch.add(shape));
  sketch.problem ??= pick?.problem;
  if (!node.overrides.onDrawGizmos) return;
  // This is how a task that all agents share knows whom it works for.
  runner.host.active.runner = runner;
  clearLinkCache();
  sketch.drawWith((draw) => instanceOf(runner, node).onDrawGizmos(draw));
}
