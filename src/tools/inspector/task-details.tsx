import type { ComponentChildren, VNode } from 'preact';
import { explainAt } from '../../debug/explain/explain';
import type { Moment } from '../../debug/recording/moment';
import type { TreeView } from '../../debug/view/tree-view';
import { ExplanationPanel, RunCounts } from '../ui/explanation-panel';
import type { Decoration } from '../ui/graph/decoration';
import { Icon } from '../ui/icon';
import { oneLine } from '../ui/task-look';
import { Empty, Help, Params, Problems, TaskHeading } from '../ui/task-panel';
import { ForceButtons } from './forcing';
import { Holders } from './holders';
import type { Probes } from './live/probes';
import type { Transport } from './live/transport';
import { TaskProfile } from './profile';
import type { Source } from './source';

interface TaskDetailsProps {
  view: TreeView;
  /** -1 if no task is selected. */
  index: number;
  decoration: Decoration | undefined;
  moment: Moment | undefined;
  tick: number;
  transport: Transport | undefined;
  probes: Probes | undefined;
  docsUrl: string | undefined;
  /** With it, a claim's holders are listed, as links to its agents. */
  source?: Source;
  onSelect: (id: string) => void;
  /** They go under the explanation. */
  children?: ComponentChildren;
}

const TRIGGERS = [
  ['start', 'starts', 'B'],
  ['abort', 'is aborted', 'Shift+B'],
] as const;

export function TaskDetails(props: TaskDetailsProps): VNode {
  const { view, index, decoration, moment, tick, transport, probes, docsUrl, source, onSelect, children } = props;
  const task = view.tasks[index];
  if (!task) {
    return (
      <section class="details" aria-label="Selected task">
        {moment && <RunningNow moment={moment} onSelect={onSelect} />}
        <Empty>
          Select a task to see {moment ? 'why it is running, or why not' : 'its params and what it can abort'}.
        </Empty>
      </section>
    );
  }
  const explanation = moment && explainAt(moment, index, tick);
  return (
    <section
      class="details"
      aria-label="Selected task"
      data-outcome={decoration?.isStale ? undefined : decoration?.outcome}
    >
      <TaskHeading task={task} />
      {explanation && (
        // A link from a task to itself would lead nowhere.
        <ExplanationPanel
          view={view}
          explanation={explanation.cause === task.id ? { ...explanation, cause: undefined } : explanation}
          onSelect={onSelect}
        />
      )}
      {explanation?.holders && source && <Holders holders={explanation.holders} source={source} />}
      {children}
      {probes?.canChange && <ForceButtons task={task} probes={probes} />}
      {probes?.profile && <TaskProfile id={task.id} profile={probes.profile} />}
      <Problems problems={decoration?.problems ?? []} />
      {task.comment && <p class="comment">{task.comment}</p>}
      <Params view={view} task={task} />
      {moment && <RunCounts facts={moment.tasks.get(task.id)} />}
      {transport && (
        <div class="breakpoints">
          <span class="muted">Pause when it</span>
          {TRIGGERS.map(([trigger, words, shortcut]) => (
            <label title={shortcut}>
              <input
                type="checkbox"
                aria-label={`Pause when it ${words}`}
                aria-keyshortcuts={shortcut}
                checked={transport.hasBreakpoint(view.name, task.id, trigger)}
                onChange={() => transport.toggleBreakpoint(view.name, task.id, trigger)}
              />
              {words}
            </label>
          ))}
          {probes && (
            <label title="Pause for any agent that has this tree, and select it">
              <input
                type="checkbox"
                checked={probes.breaksInAnyAgent(view.name, task.id)}
                onChange={(event) => probes.breakInAnyAgent(view.name, task.id, event.currentTarget.checked)}
              />
              in any agent
            </label>
          )}
        </div>
      )}
      <Help of={task} docsUrl={docsUrl} />
    </section>
  );
}

/** The ends of the running branches, which in a large tree may be far out of sight. */
function RunningNow({ moment, onSelect }: { moment: Moment; onSelect: (id: string) => void }): VNode {
  const { tasks } = moment.view;
  const running = new Set(tasks.filter(({ id }) => moment.statusOf(id) === 'running'));
  const ends = Array.from(running).filter(({ children }) => !children.some((child) => running.has(tasks[child])));
  return (
    <ul class="running-now" aria-label="Running tasks">
      {ends.map(({ id, name, parent }) => (
        <li>
          <button type="button" onClick={() => onSelect(id)}>
            <Icon name="running" />
            <b>{oneLine(name)}</b>
            {parent >= 0 && <span class="muted">in {oneLine(tasks[parent].name)}</span>}
          </button>
        </li>
      ))}
    </ul>
  );
}
