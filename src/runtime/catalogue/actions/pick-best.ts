import { Action } from '../../base-tasks/action';
import { isVariable, type VariableKey } from '../../blackboard/variable';
import { describe } from '../../common/text';
import { param } from '../../definition/param';
import { typeProblem } from '../../definition/param-check';
import { VARIABLES } from '../../definition/private-hooks';
import { builtIn, type Options, type TaskMeta } from '../../definition/task-class';
import { nodeOf, runnerOf } from '../../engine/link';
import { trace } from '../../engine/trace';
import { claimKeyOf, isTaken } from '../../manager/claims';
import { candidatesProblem, listCandidates, type Candidates } from '../candidates';
import { considerationsProblem, VETO, weigh, type CandidateFunction, type Consideration } from '../considerations';
import { variablesIn } from '../read-value';

/** The best candidates so far and their scores, highest first. */
type Ranking = [leaders: unknown[], scores: number[]];

/** One ranking serves all picks, so that none allocates. It is taken while in use, since a score function may tick another tree. */
let spare: Ranking | undefined;

/**
 * Stores the candidate with the best score and succeeds, or fails if there is none. Ties go to the earlier candidate.
 * With a `margin`, the stored candidate stays unless another beats it by more than that. Otherwise it draws one of the
 * `amongBest` best. It keeps no state.
 */
export class PickBest extends Action {
  static override readonly meta: TaskMeta = builtIn('pickBest');
  static override readonly stateless = true;

  candidates = param.required<Candidates>();
  store = param.inOut<unknown>();
  score = param<CandidateFunction<never, never, number, never> | undefined>(undefined, { type: 'function' });
  considerations = param<readonly Consideration[] | undefined>(undefined);
  filter = param<CandidateFunction<never, never, unknown, never> | undefined>(undefined, { type: 'function' });
  /** A number is the `max` of the claims. */
  skipClaimed = param<boolean | number>(false, { type: 'any' });
  margin = param(0, { type: 'number' });
  amongBest = param(1, { type: 'count' });
  clearOnFailure = param(false);

  /** @internal */
  static [VARIABLES]({ considerations }: Options): VariableKey[] {
    return variablesIn(considerations);
  }

  static override validate({
    candidates,
    considerations,
    skipClaimed = 0,
    margin,
    amongBest,
  }: Options): string | undefined {
    if ((margin as number) < 0 || amongBest === 0) return '"margin" must be 0 or more, and "amongBest" 1 or more.';
    const isCount = typeof skipClaimed !== 'boolean' && !isVariable(skipClaimed);
    return (
      (isCount ? typeProblem('skipClaimed', 'count', skipClaimed) : undefined) ??
      candidatesProblem(candidates) ??
      considerationsProblem(considerations)
    );
  }

  override onUpdate(): boolean {
    const runner = runnerOf(this);
    const candidates = listCandidates(this, this.candidates.value);
    const margin = this.margin.value;
    const favoured = this.store.value;
    const most = Math.max(1, this.amongBest.value);
    const ranking = spare ?? [[], []];
    const leaders = ranking[0];
    const scores = ranking[1];
    spare = undefined;
    let count = 0;
    let favouredScore = VETO;
    for (let index = 0; index < candidates.length; index++) {
      const candidate = candidates[index];
      if (candidate === null || candidate === undefined) continue;
      const score = this.#judge(candidate);
      if (runner.tracers !== null) trace(runner, 'candidate', nodeOf(this), [candidate, score]);
      if (typeof score === 'string' || score === VETO) continue;
      if (margin > 0 && claimKeyOf(candidate) === claimKeyOf(favoured)) favouredScore = score + margin;
      if (count < most) count++;
      else if (score <= scores[count - 1]) continue;
      let place = count - 1;
      for (; place > 0 && scores[place - 1] < score; place--) {
        leaders[place] = leaders[place - 1];
        scores[place] = scores[place - 1];
      }
      leaders[place] = candidate;
      scores[place] = score;
    }
    let chosen: unknown;
    if (count > 0) {
      chosen = favouredScore >= scores[0] ? favoured : leaders[count > 1 ? Math.floor(this.random() * count) : 0];
    }
    leaders.fill(undefined, 0, count);
    spare = ranking;
    trace(runner, 'pick', nodeOf(this), chosen);
    if (count > 0) this.store.value = chosen;
    else if (this.clearOnFailure.value) this.blackboard.clear(this.taskInfo.spec.options.store as VariableKey);
    return count > 0;
  }

  /** A candidate's score, or why it has none. */
  #judge(candidate: unknown): number | 'filtered' | 'claimed' {
    const { agent, context } = this;
    const places = this.skipClaimed.value;
    if (places && isTaken(this.tree, candidate, Number(places))) return 'claimed';
    const filter = this.filter.value as CandidateFunction<unknown, unknown, unknown> | undefined;
    if (filter && !filter(candidate, agent, context)) return 'filtered';
    const considerations = this.considerations.value;
    const weighed = considerations?.length ? weigh(this, considerations, candidate, true) : 0;
    const score = this.score.value as CandidateFunction<unknown, unknown, number> | undefined;
    if (!score || weighed === VETO) return weighed;
    const own = score(candidate, agent, context);
    if (typeof own === 'number' && !Number.isNaN(own)) return own + weighed;
    throw new TypeError(`"score" must return a number, not ${describe(own)}.`);
  }
}
