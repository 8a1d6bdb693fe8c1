import type { ComponentChildren, VNode } from 'preact';
import { saveRecording } from '../../debug/recording-file/save-recording';
import type { Moment } from '../../debug/recording/moment';
import type { RecordedTree } from '../../debug/recording/recorded-tree';
import type { Recording } from '../../debug/recording/recording';
import type { TreeView } from '../../debug/view/tree-view';
import { IconButton } from '../ui/icon';
import { oneLine } from '../ui/task-look';
import type { Transport } from './live/transport';
import type { Game, Source } from './source';
import type { Playhead } from './use-playhead';

interface ToolbarProps {
  source: Source;
  game: Game | undefined;
  playhead: Playhead;
  moment: Moment | undefined;
  title: string | undefined;
  /** They go beside the buttons that step. */
  tools: ComponentChildren;
  children: ComponentChildren;
}

export function Toolbar({ source, game, playhead, moment, title, tools, children }: ToolbarProps): VNode {
  const { recording, selected, view } = source;
  const agent = selected && source.describe(selected);
  const state = moment?.state ?? agent?.state ?? 'running';
  const transport = game?.transport;
  const isPaused = transport?.isPaused;
  // A page that cannot pause the game has no Resume to lead it out of the past.
  const isLeftBehind = !transport && playhead.past !== undefined;
  return (
    <header class="toolbar">
      {transport && (
        <IconButton
          icon={isPaused ? 'play' : 'pause'}
          label={isPaused ? 'Resume' : 'Pause'}
          shortcut="P"
          showsLabel
          onClick={playhead.togglePause}
        />
      )}
      {recording && (
        <>
          <IconButton
            icon="back"
            label="Step back"
            shortcut=","
            isOff={playhead.tick <= recording.firstTick}
            onClick={playhead.back}
          />
          <IconButton
            icon="step"
            label="Step"
            shortcut="."
            isOff={!transport && playhead.past === undefined}
            onClick={playhead.forward}
          />
        </>
      )}
      {tools}
      <h1>
        {oneLine(agent?.label ?? view?.name ?? '')}{' '}
        <span class="muted">{[agent && oneLine(agent.tree), title].filter(Boolean).join(' · ')}</span>
      </h1>
      {state !== 'running' && <span class={`tag state-${state}`}>tree {state}</span>}
      <span class="mode" role="status" data-mode={isPaused || isLeftBehind ? 'paused' : transport && 'live'}>
        {transport ? modeOf(transport, playhead, moment?.view ?? view) : isLeftBehind ? 'In the past' : game?.mode}
      </span>
      {isLeftBehind && (
        <IconButton icon="play" label={game ? 'Back to now' : 'To the end'} showsLabel onClick={playhead.toLatest} />
      )}
      {game?.probes && view && (
        <IconButton
          icon="profile"
          label="Profile all agents"
          isPressed={game.probes.profile !== undefined}
          onClick={() => game.probes!.toggleProfile()}
        />
      )}
      {game && <IconButton icon="save" label="Save recording" onClick={() => download(recording!, source.recorded)} />}
      {children}
    </header>
  );
}

function modeOf({ isPaused, hit }: Transport, { past }: Playhead, view: TreeView | undefined): string {
  if (!isPaused) return 'Live';
  if (past !== undefined) return 'In the past';
  const task = hit && view?.tasks.find(({ id }) => id === hit.task);
  return task ? `Breakpoint: ${oneLine(task.name)} ${hit.trigger === 'start' ? 'started' : 'was aborted'}` : 'Paused';
}

function download(recording: Recording, selected: RecordedTree | undefined): void {
  recording.selected = selected;
  const href = URL.createObjectURL(new Blob([saveRecording(recording)], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: 'recording.json' }).click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
