import type { Input, Varying } from '../base-tasks/computed';
import type { Context } from '../base-tasks/context';
import type { Task } from '../base-tasks/task';
import { isVariable } from '../blackboard/variable';
import { describe, mustBe } from '../common/text';
import { must, optionsProblem, type OptionRules } from '../definition/option-check';
import { choiceProblem } from '../definition/param-check';
import { nodeOf, runnerOf } from '../engine/link';
import { trace } from '../engine/trace';

/** A function of one candidate. */
export type CandidateFunction<Candidate, Agent, Result, World = unknown> = (
  candidate: Candidate,
  agent: Agent,
  context: Context<Agent, World>,
) => Result;

/** A named shape, or `[x, y]` points with rising `x` that are joined by straight lines. */
export type Curve = 'linear' | 'quadratic' | 'squareRoot' | 'smooth' | 'step' | readonly (readonly [number, number])[];

/** One reason for a score: an input, scaled to lie between 0 and 1, put through a curve, and weighted. */
export interface Consideration<Read = (...args: never[]) => number | boolean, Agent = unknown, World = unknown> {
  /** Shown in the inspector. */
  readonly name?: string;
  /** A function, a variable, or the name of a property of what is scored. True counts as 1, and false as 0. */
  readonly input: Read | Varying<number | boolean, Agent, World> | string;
  /** The input that is scaled to 0. The default is 0. */
  readonly from?: Input<number, Agent, World>;
  /** The input that is scaled to 1. The default is 1. If it is below `from`, less is better. */
  readonly to?: Input<number, Agent, World>;
  /** The default is `'linear'`. */
  readonly curve?: Curve;
  /** The default is 1. */
  readonly weight?: Input<number, Agent, World>;
  /** Multiplies the score, where others add to it. If it comes to 0, that is a veto. */
  readonly multiplies?: boolean;
}

// Math.pow and Math.exp may differ between platforms, so no curve uses them.
export const CURVES: Readonly<Record<Curve & string, (x: number) => number>> = {
  linear: (x) => x,
  quadratic: (x) => x * x,
  squareRoot: (x) => Math.sqrt(x),
  smooth: (x) => x * x * (3 - 2 * x),
  step: (x) => (x < 1 ? 0 : 1),
};

/** The score of what a multiplying consideration has ruled out. */
export const VETO = -Infinity;

/** A vetoed `utility` scores 0, as any other may. It says here which it was, for the selector that has just asked it. */
export const latestUtility = { isVetoed: false };

/** Scores a candidate, or else the task's agent. The considerations after a veto are not read. */
export function weigh(
  task: Task,
  considerations: readonly Consideration[],
  subject: unknown,
  isCandidate: boolean,
): number {
  const { agent, context } = task;
  const runner = runnerOf(task);
  let sum = 0;
  let product = 1;
  let hasTerms = false;
  for (let index = 0; index < considerations.length; index++) {
    const { input, from = 0, to = 1, curve = 'linear', weight = 1, multiplies } = considerations[index];
    const read = input as (...args: unknown[]) => unknown;
    let value: unknown;
    if (typeof input === 'function') value = isCandidate ? read(subject, agent, context) : read(agent, context);
    else value = typeof input === 'string' ? (subject as Record<string, unknown>)?.[input] : context.get(input);
    const start = numberOf(context, from);
    const span = numberOf(context, to) - start;
    const offset = (value as number) - start;
    // Variables can make `from` and `to` equal, and then an input that has reached them counts as 1.
    const scaled = span === 0 && offset === 0 ? 1 : Math.max(0, Math.min(1, offset / span));
    const part = numberOf(context, weight) * respond(curve, scaled);
    if ((typeof value !== 'number' && typeof value !== 'boolean') || Number.isNaN(part + scaled)) {
      throw new TypeError(`Consideration ${index + 1} gives no number for the input ${describe(value)}.`);
    }
    if (runner.tracers !== null) trace(runner, 'consideration', nodeOf(task), [considerations[index], part]);
    if (!multiplies) {
      sum += part;
      hasTerms = true;
    } else if (part === 0) return VETO;
    else product *= part;
  }
  return hasTerms ? sum * product : product;
}

/** It is called for every candidate, and `readValue` is much slower for a number. */
function numberOf(context: Context, value: Input<number, never, never>): number {
  return typeof value === 'number' ? value : context.get(value);
}

/** The height of a curve at `x`, which is from 0 to 1. */
export function respond(curve: Curve, x: number): number {
  if (typeof curve === 'string') return CURVES[curve](x);
  let before = curve[0];
  for (const point of curve) {
    if (x < point[0]) {
      return point === before
        ? point[1]
        : before[1] + ((point[1] - before[1]) * (x - before[0])) / (point[0] - before[0]);
    }
    before = point;
  }
  return before[1];
}

/** Says what is wrong with a task's `considerations` option, if anything. */
export function considerationsProblem(considerations: unknown = []): string | undefined {
  if (!Array.isArray(considerations)) return mustBe('considerations', 'an array', considerations);
  for (let index = 0; index < considerations.length; index++) {
    const problem = problemOf(considerations[index]);
    if (problem) return `Consideration ${index + 1}: ${problem}`;
  }
  return undefined;
}

const AMOUNT = must('a finite number or a variable', (value) => isVariable(value) || Number.isFinite(value));

const FIELDS: OptionRules = {
  name: 'string',
  input: 'any',
  from: AMOUNT,
  to: AMOUNT,
  curve: (name, curve) =>
    Array.isArray(curve) ? pointsProblem(curve) : choiceProblem(name, Object.keys(CURVES), curve),
  weight: AMOUNT,
  multiplies: 'boolean',
};

function problemOf(consideration: unknown): string | undefined {
  const { input, from = 0, to = 1 } = (consideration ?? {}) as Partial<Consideration>;
  if (typeof input !== 'function' && typeof input !== 'string' && !isVariable(input)) {
    return '"input" must be a function, a variable or the name of a property.';
  }
  return from === to ? '"from" must differ from "to".' : optionsProblem(consideration!, FIELDS);
}

function pointsProblem(points: readonly (readonly number[])[]): string | undefined {
  const isSound = (point: readonly number[], at: number): boolean =>
    Array.isArray(point) &&
    point.length === 2 &&
    point.every(Number.isFinite) &&
    point[0] >= (at > 0 ? points[at - 1][0] : 0) &&
    point[0] <= 1;
  return points.length > 0 && points.every(isSound)
    ? undefined
    : '"curve" needs [x, y] points, with x rising from 0 to 1.';
}
