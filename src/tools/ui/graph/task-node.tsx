import { Component, type VNode } from 'preact';
import { isWatched } from '../../../debug/view/abort-range';
import { endOf, type TreeView } from '../../../debug/view/tree-view';
import { Icon } from '../icon';
import { captionOf, iconOf, oneLine } from '../task-look';
import { OUTCOME_WORDS, type Decoration } from './decoration';
import type { PlacedTask } from './layout';
import { MOST_ROWS, rowsOf } from './transitions';

interface TaskNodeProps extends Decoration {
  /** A page may hold two graphs. */
  idPrefix: string;
  view: TreeView;
  place: PlacedTask;
  /** Its place in its own tree, from 1. */
  number: number;
  isSelected: boolean;
  isFolded: boolean;
  /** For a state: the place of the transition by which its machine has just left it. */
  leftBy: number | undefined;
  /** How the selected task can abort this one. */
  range: 'self' | 'lowerPriority' | undefined;
}

const DIFFERENCE_WORDS = { changed: 'differs from the game', new: 'not in the game' };

/** It has no listeners: the graph finds a task by its `data-index`, and its fold button by `data-fold`. */
export class TaskNode extends Component<TaskNodeProps> {
  override shouldComponentUpdate(next: TaskNodeProps): boolean {
    const differs = (key: string): boolean => Reflect.get(next, key) !== Reflect.get(this.props, key);
    return Object.keys(next).some(differs) || Object.keys(this.props).some(differs);
  }

  render(): VNode {
    const { view, place, isSelected, isFolded, range, outcome, isStale, isWatching, hasBreakpoint } = this.props;
    const { forced, score, cost, heat, descent, difference } = this.props;
    const { index, depth, x, y, width, height } = place;
    const task = view.tasks[index];
    const problem = this.props.problems?.find(({ severity }) => severity === 'error') ?? this.props.problems?.[0];
    const siblings = view.tasks[task.parent]?.children ?? [index];
    const watch = isWatched(view, index) && (isWatching ? 'watched now' : 'can be watched');
    const rows = rowsOf(view, index);
    const shownRows = rows.length > MOST_ROWS ? rows.slice(0, MOST_ROWS - 1) : rows;
    const states = [
      outcome && OUTCOME_WORDS[outcome] + (isStale ? ' earlier' : ''),
      !task.enabled && 'disabled',
      descent === 'own' ? "the variant's own" : descent,
      difference && DIFFERENCE_WORDS[difference],
      watch,
      range && 'can be aborted by the selected task',
      hasBreakpoint && 'has a breakpoint',
      forced && `forced to ${forced}`,
      score !== undefined && `score ${score}`,
      cost,
      ...shownRows.map(({ text }) => text),
      problem?.text,
    ];
    const label = [oneLine(task.name), task.type, ...states].filter(Boolean).join(', ');
    return (
      <div
        role="treeitem"
        id={`${this.props.idPrefix}-${index}`}
        class={`task kind-${task.kind}`}
        style={{ left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` }}
        title={task.comment ? `${label}\n${task.comment}` : label}
        aria-label={label}
        aria-level={depth + 1}
        aria-posinset={siblings.indexOf(index) + 1}
        aria-setsize={siblings.length}
        aria-selected={isSelected}
        aria-expanded={task.children.length > 0 ? !isFolded : undefined}
        data-index={index}
        data-outcome={outcome}
        data-stale={isStale || undefined}
        data-disabled={!task.enabled || undefined}
        data-range={range}
        data-forced={forced}
        data-descent={descent}
        data-difference={difference}
      >
        <span class="kind">
          <Icon name={iconOf(task)} />
          <small class="order">{this.props.number}</small>
        </span>
        <span class="name">{oneLine(task.name)}</span>
        <span class={cost ? 'caption cost' : 'caption'}>{cost ?? captionOf(task)}</span>
        {heat !== undefined && <span class="heat" style={{ scale: `${heat} 1` }} />}
        {task.comment && <span class="comment">{oneLine(task.comment)}</span>}
        {rows.length > 0 && (
          <span class="transitions">
            {shownRows.map(({ machine, place, text }) => (
              <span data-taken={place === (machine === index ? this.props.taken : this.props.leftBy) || undefined}>
                <small>{place + 1}</small>
                {text}
              </span>
            ))}
            {shownRows !== rows && <span>and {rows.length - shownRows.length} more</span>}
          </span>
        )}
        <span class="outcome">{outcome && <Icon name={outcome} />}</span>
        <span class="badges">
          {difference && <b class="difference">{difference === 'new' ? 'not in game' : 'differs'}</b>}
          {score !== undefined && <b class="score">{score}</b>}
          {forced && (
            <b class="forced">
              forced <Icon name={forced} />
            </b>
          )}
          {hasBreakpoint && <Icon name="breakpoint" />}
          {problem && (
            <span class={`problem-${problem.severity}`}>
              <Icon name="warning" />
            </span>
          )}
          {watch && (
            <span class={isWatching ? 'watch live' : 'watch'}>
              <Icon name="watched" />
            </span>
          )}
        </span>
        {task.children.length > 0 && (
          <span class="fold" data-fold title={isFolded ? 'Unfold' : 'Fold'}>
            {isFolded ? `+${endOf(view, index) - index - 1}` : <Icon name="minus" />}
          </span>
        )}
        {this.props.hasPort && (
          <span class="port" data-port title="Click to add a child, or drag to a task to make it one">
            <Icon name="plus" />
          </span>
        )}
      </div>
    );
  }
}
