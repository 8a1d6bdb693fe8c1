import type { VNode } from 'preact';
import { printable } from '../../../runtime/common/text';
import { resolveHelp } from '../../ui/help-link';
import { IconButton } from '../../ui/icon';
import { oneLine } from '../../ui/task-look';
import type { LiveFile, Scene } from './live-file';
import { LIVE_KEYS } from './live-keys';

interface GameBarProps {
  live: LiveFile;
  scene: Scene | undefined;
  /** Some agent runs the file. */
  hasAgents: boolean;
  /** The file has unsaved edits. */
  isEdited: boolean;
  docsUrl: string;
  isOpen: boolean;
  onOpen: (isOpen: boolean) => void;
  onSelect: (id: string) => void;
}

/** Pauses and steps the game, and says how the chosen agent and the last save stand. */
export function GameBar({ live, scene, hasAgents, isEdited, docsUrl, isOpen, onOpen, onSelect }: GameBarProps): VNode {
  const { game, view, moment, outcome } = live;
  const { transport, selected } = game;
  const agent = scene && selected;
  const hit = transport?.hit && view?.tasks.find(({ id }) => id === live.hitTask);
  const hasFailed = outcome?.state === 'refused' || outcome?.state === 'unheard';
  return (
    <>
      <header class="game-bar">
        {transport && (
          <>
            <IconButton
              icon={transport.isPaused ? 'play' : 'pause'}
              label={transport.isPaused ? 'Resume' : 'Pause'}
              shortcut={LIVE_KEYS.pause}
              showsLabel
              onClick={() => (transport.isPaused ? transport.resume() : transport.pause())}
            />
            <IconButton icon="step" label="Step" shortcut={LIVE_KEYS.step} onClick={() => transport.step()} />
          </>
        )}
        {agent ? (
          <h2>{oneLine(agent.label)}</h2>
        ) : (
          <span class="muted">{hasAgents ? 'Choose an agent.' : 'No agent runs this file.'}</span>
        )}
        {agent && agent.state !== 'running' && <span class={`tag state-${agent.state}`}>tree {agent.state}</span>}
        {scene && scene.uses.length > 1 && (
          <select
            aria-label="Which use of this subtree"
            onChange={(event) => live.chooseUse(scene.uses[event.currentTarget.selectedIndex])}
          >
            {scene.uses.map((use, place) => (
              <option selected={use === scene.use}>{`${place + 1}. ${oneLine(use.label || use.name)}`}</option>
            ))}
          </select>
        )}
        {hit && (
          <button type="button" class="link hit" onClick={() => onSelect(hit.id)}>
            Breakpoint: {oneLine(hit.name)} {transport!.hit!.trigger === 'start' ? 'started' : 'was aborted'}
            {!scene && selected && ` in ${oneLine(selected.label)}`}
          </button>
        )}
        <span class="standing" role="status">
          {outcome && !hasFailed && !isEdited && <span data-state={outcome.state}>{outcome.text} </span>}
          {scene && differenceWords(scene.differences.size, isEdited)}
        </span>
        <IconButton
          icon={isOpen ? 'minus' : 'plus'}
          label={isOpen ? "Hide the game's panels" : "Show the game's panels"}
          onClick={() => onOpen(!isOpen)}
        />
      </header>
      {hasFailed && (
        <p class="banner save-failure" role="alert">
          {outcome.text.split('\n').map(printable).join('\n')}{' '}
          {outcome.state === 'unheard' && (
            <a href={resolveHelp('live-editing.md#saving', docsUrl, document.baseURI)} target="_blank" rel="noreferrer">
              Help
            </a>
          )}
        </p>
      )}
      {agent && moment?.state === 'error' && (
        <p class="banner" role="alert">
          {printable(moment.error ?? 'An error halted this tree.')}
        </p>
      )}
    </>
  );
}

function differenceWords(count: number, isEdited: boolean): string {
  if (count > 0) return `${count} ${count === 1 ? 'task differs' : 'tasks differ'} from this agent's.`;
  return isEdited ? 'The game does not have your unsaved edits.' : '';
}
