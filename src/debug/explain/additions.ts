// What an explanation tells besides its reason: a selector's scores, a forced answer and the task's own words.
import { FORCED } from '../recording/reason-tap';
import type { Moment } from '../recording/moment';
import { pathTo } from '../view/tree-view';
import { factsOf } from './blocked';
import type { Explanation } from './explanation';
import { aside, mention } from './wording';

const MOST_SCORES = 8;

export function withAdditions(moment: Moment, index: number, explanation: Explanation): Explanation {
  let { text } = explanation;
  const { tasks } = moment.view;
  const ranking = rankingFor(moment, index, explanation.cause);
  if (ranking.length > 0) {
    const shown = ranking.slice(0, MOST_SCORES).map(([task, score]) => `${mention(moment, task)} ${score}`);
    if (ranking.length > MOST_SCORES) shown.push(`and ${ranking.length - MOST_SCORES} more`);
    text += ` Scores: ${shown.join(', ')}.`;
  }
  const forced = moment.forced.find(([id]) => id === tasks[index].id)?.[1];
  if (forced) text += ` A debugger is forcing it to ${forced === 'success' ? 'succeed' : 'fail'}.`;
  const because = factsOf(moment, index)?.reason;
  const holders = holdersIn(moment, index, explanation);
  return {
    ...explanation,
    text,
    ...(holders && { holders }),
    ...(because && because !== FORCED && { because }),
    ...(forced && { forced }),
    ...(moment.rankings.has(tasks[index].id) && { ranking: moment.rankings.get(tasks[index].id) }),
    ...(ranking.length > 0 && { scores: ranking.map(([task, score]) => [tasks[task].id, score] as const) }),
  };
}

/** Those of the claim whose reason the explanation gives. */
function holdersIn(moment: Moment, index: number, { cause, text }: Explanation): Explanation['holders'] {
  const nearestFirst = [factsOf(moment, index), moment.tasks.get(cause!)].concat(Array.from(moment.tasks.values()));
  return nearestFirst.find((facts) => facts?.holders && text.includes(aside(facts.reason)))?.holders;
}

/** The scores of the task's children, or else those of the selector above it that chose the cause or the task itself. */
function rankingFor(moment: Moment, index: number, cause: string | undefined): [task: number, score: number][] {
  const { tasks } = moment.view;
  const choosers = pathTo(moment.view, index).filter(
    (task) =>
      task === index ||
      tasks[task].id === cause ||
      tasks[task].children.some((child) => child === index || tasks[child].id === cause),
  );
  const rankings = choosers.map((chooser) =>
    tasks[chooser].children.flatMap((child): [number, number][] => {
      const score = moment.scores.get(tasks[child].id);
      return score === undefined ? [] : [[child, score]];
    }),
  );
  return (rankings.reverse().find((ranking) => ranking.length > 0) ?? []).sort((a, b) => b[1] - a[1]);
}
