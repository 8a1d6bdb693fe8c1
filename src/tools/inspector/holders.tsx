import type { VNode } from 'preact';
import { MOST_HOLDERS } from '../../debug/recording/claim-reasons';
import type { Holder } from '../../debug/recording/entries';
import { oneLine } from '../ui/task-look';
import type { Source } from './source';

/** The agents that hold what a claim wants. Each that the page has is a link to it. */
export function Holders({ holders, source }: { holders: readonly Holder[]; source: Source }): VNode {
  const labels = new Set(holders.map(([, label]) => label));
  const candidates = source.agents.filter((agent) => labels.has(source.describe(agent).label));
  return (
    <div class="holders" role="group" aria-label="Holders">
      <span class="muted">{holders.length < MOST_HOLDERS ? 'Held by' : `The first ${MOST_HOLDERS} holders`}</span>
      {holders.map(([serial, label]) => {
        const named = candidates.filter((agent) => source.describe(agent).label === label);
        // A tree that has been restored since then has another serial.
        const agent = named.length === 1 ? named[0] : named.find((each) => source.describe(each).serial === serial);
        return agent ? (
          <button type="button" class="link" onClick={() => source.select(agent)}>
            {oneLine(label)}
          </button>
        ) : (
          <span>{oneLine(label)}</span>
        );
      })}
    </div>
  );
}
