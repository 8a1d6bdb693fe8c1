import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { pathTo } from '../../../debug/view/tree-view';
import { printable } from '../../../runtime/common/text';
import { AgentList } from '../../inspector/agent-list';
import { agentTabs } from '../../inspector/agent-tabs';
import { decorate } from '../../inspector/decorate';
import { ForcedBar } from '../../inspector/forcing';
import { marksOf, type Mark } from '../../inspector/marks';
import type { Source } from '../../inspector/source';
import { TaskDetails } from '../../inspector/task-details';
import { Tabs } from '../../ui/tabs';
import { Empty } from '../../ui/task-panel';
import type { Editing } from '../canvas/editing';
import type { Attachment } from './attachment';
import { GameBar } from './game-bar';
import type { LiveFile, Place, Scene } from './live-file';
import { useLive } from './use-live';

interface GamePanelProps {
  attachment: Attachment;
  place: Place;
  editing: Editing;
  docsUrl: string;
}

const WAITING = {
  vite: 'Open the game in a browser. It must call hotReload(manager).',
  address: 'The editor attaches when the game answers at the same address.',
};

/** What goes under the canvas while the page is attached: the game's controls, and the inspector's panels. */
export function GamePanel({ attachment, place, editing, docsUrl }: GamePanelProps): VNode | null {
  const live = useLive(attachment);
  const [isOpen, setOpen] = useState(true);
  // A task inside a subtree is not on the canvas. It is shown for as long as that subtree's task stays selected.
  const [inner, setInner] = useState<{ id: string; key: string | undefined; scene: Scene } | undefined>(undefined);
  if (!live) return null;
  if (!live.isConnected) {
    return (
      <section class="game-panel" aria-label="Game">
        <p class="game-bar muted" role="status">
          {printable(live.game.notice!)} {attachment.way && WAITING[attachment.way]}
        </p>
      </section>
    );
  }

  const { game, view } = live;
  const scene = live.sceneAt(place);
  const isInner = inner !== undefined && inner.scene === scene && inner.key === editing.selected;
  const shown = isInner ? inner.id : scene?.running.get(editing.selected ?? '')?.key;
  const onSelect = (id: string): void => {
    if (!scene || !view) return;
    const keys = new Map(Array.from(scene.running, ([key, task]) => [task.key, key]));
    const line = pathTo(
      view,
      view.tasks.findIndex((task) => task.id === id),
    );
    const key = line
      .map((index) => keys.get(view.tasks[index].id))
      .filter(Boolean)
      .at(-1);
    editing.select(key);
    setInner({ id, key, scene });
  };
  const source: Source = {
    agents: live.agentsOf(place.file),
    selected: game.selected,
    recording: game.recording,
    view,
    select: (agent) => game.select(agent as never),
    describe: (agent) => game.describe(agent as never),
  };
  const hasAgents = source.agents.length > 0;
  return (
    <section class="game-panel" aria-label="Game">
      <GameBar
        {...{ live, scene, hasAgents, docsUrl, isOpen, onSelect }}
        isEdited={place.file.isDirty}
        onOpen={setOpen}
      />
      {game.notice !== undefined && (
        <p class="banner" role="alert">
          {printable(game.notice)}
        </p>
      )}
      {scene && view && game.probes && <ForcedBar view={view} probes={game.probes} onSelect={onSelect} />}
      {isOpen && (scene || hasAgents) && (
        <div class="game-columns">
          <AgentList source={source} />
          {scene && <AgentPanels {...{ live, scene, source, shown, docsUrl, onSelect }} selected={editing.selected} />}
        </div>
      )}
    </section>
  );
}

interface AgentPanelsProps {
  live: LiveFile;
  scene: Scene;
  source: Source;
  /** The key of the canvas's selected task, and the id of the game's task to tell of. */
  selected: string | undefined;
  shown: string | undefined;
  docsUrl: string;
  onSelect: (id: string) => void;
}

function AgentPanels({ live, scene, source, selected = '', shown, docsUrl, onSelect }: AgentPanelsProps): VNode | null {
  const [tab, setTab] = useState('Blackboard');
  const { game, view, moment } = live;
  if (!view) return null;
  const { recording, recorded, transport, probes, tree } = game;
  const index = view.tasks.findIndex(({ id }) => id === shown);
  const notes = scene.running.get(selected)?.key === shown ? (scene.differences.get(selected) ?? []) : [];
  const marks = recorded ? marksOf(recorded, recording.firstTick) : [];
  const onMark = (mark: Mark): void => void ('task' in mark && mark.task !== undefined && onSelect(mark.task));
  return (
    <>
      {index < 0 && notes.length > 0 ? (
        <Empty>{notes}</Empty>
      ) : (
        <TaskDetails
          {...{ view, index, moment, transport, probes, docsUrl, source, onSelect }}
          tick={recording.lastTick}
          decoration={{ ...decorate(view, moment)[index], problems: undefined }}
        >
          {notes.map((note) => (
            <p class="difference">{printable(note)}</p>
          ))}
        </TaskDetails>
      )}
      <Tabs
        label="Agent"
        tabs={agentTabs({ view, moment, tree, past: undefined, marks, onMark })}
        current={tab}
        onChange={setTab}
      />
    </>
  );
}
