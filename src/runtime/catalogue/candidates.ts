import { isVariable } from '../blackboard/variable';
import { isObject } from '../common/plain-data';
import { mustBe } from '../common/text';
import type { TreeFunction } from './function-leaves';

type CandidateList<Candidate> = Iterable<Candidate | null | undefined> | null | undefined;

/** An array, a typed array or any other iterable, or a function that gives one. An unset list is empty. */
export type Candidates<Candidate = unknown, Agent = never, World = never> =
  CandidateList<Candidate> | TreeFunction<Agent, CandidateList<Candidate>, World>;

const NONE: readonly unknown[] = [];

/** The candidates that a task's param stands for now. Arrays and typed arrays are not copied. */
export function listCandidates(task: { agent: unknown; context: unknown }, given: unknown): readonly unknown[] {
  const list = (typeof given === 'function' ? given(task.agent, task.context) : given) ?? NONE;
  if (Array.isArray(list) || ArrayBuffer.isView(list)) return list as unknown[];
  const problem = listProblem(list);
  if (problem) throw new TypeError(problem);
  return Array.from(list);
}

/** Says what is wrong with a task's `candidates` option, if anything. */
export function candidatesProblem(given: unknown): string | undefined {
  return typeof given === 'function' || isVariable(given) ? undefined : listProblem(given ?? NONE);
}

function listProblem(list: unknown): string | undefined {
  if (isObject(list) && (list as Partial<Iterable<unknown>>)[Symbol.iterator]) return undefined;
  return mustBe('candidates', 'or give an array', list);
}
