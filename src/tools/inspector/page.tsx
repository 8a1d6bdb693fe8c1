import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { printable } from '../../runtime/common/text';
import { Graph } from '../ui/graph/graph';
import { IconButton } from '../ui/icon';
import { Tabs, type Tab } from '../ui/tabs';
import { Empty } from '../ui/task-panel';
import { ThemeButton, type Theme } from '../ui/theme';
import { useKeptFocus } from '../ui/use-kept-focus';
import { useSize } from '../ui/use-size';
import { AgentList } from './agent-list';
import { agentTabs } from './agent-tabs';
import { decorate } from './decorate';
import type { Extension } from './extension';
import { ForcedBar } from './forcing';
import { WorldMap } from './map/world-map';
import { marksOf, type Mark } from './marks';
import { ProfileBar } from './profile';
import type { Game, Source } from './source';
import { TaskDetails } from './task-details';
import { Timeline } from './timeline';
import { Toolbar } from './toolbar';
import { usePlayhead } from './use-playhead';

interface PageProps {
  source: Source;
  /** Without it the page is read-only. */
  game?: Game;
  extension?: Extension;
  title?: string;
  docsUrl?: string;
  theme?: Theme;
}

const NO_FOLDS: ReadonlySet<string> = new Set();

export function Page({ source, game, extension, title, docsUrl, theme: firstTheme = 'auto' }: PageProps): VNode {
  const { recording, recorded } = source;
  const transport = game?.transport;
  const probes = game?.probes;
  const app = useRef<HTMLDivElement>(null);
  useKeptFocus(app);
  const { width } = useSize(app);
  const size = width >= 1000 ? 'wide' : width >= 520 ? 'medium' : 'narrow';
  const [theme, setTheme] = useState(firstTheme);
  const [tab, setTab] = useState<string | undefined>(undefined);
  const [ownSelected, setSelected] = useState<string | undefined>(undefined);
  const { selected, select } = extension?.outlook ?? { selected: ownSelected, select: setSelected };
  const [folds, setFolds] = useState(new Map<string, ReadonlySet<string>>());
  const [wantsMap, setWantsMap] = useState<boolean | undefined>(undefined);
  const hasMap = recorded?.history.now.hasDrawn;
  const showsMap = wantsMap ?? size === 'wide';
  const playhead = usePlayhead(recording, transport);
  const { past, tick } = playhead;
  useLayoutEffect(() => {
    if (transport?.hit) select(transport.hit.task);
  }, [transport?.hit]);

  const found = recorded && recording!.momentOf(recorded, past);
  const moment = found?.view.tasks.length ? found : undefined;
  const view = moment?.view ?? source.view;
  const marks = recorded ? marksOf(recorded, recording!.firstTick) : [];
  const index = view?.tasks.findIndex(({ id }) => id === selected) ?? -1;
  const hasBreakpoint = (id: string): boolean =>
    transport!.hasBreakpoint(view!.name, id, 'start') || transport!.hasBreakpoint(view!.name, id, 'abort');
  const decorations = view ? decorate(view, moment, transport && hasBreakpoint, probes?.profile) : [];

  const focus = { selected, select, playhead };
  const onMark = (mark: Mark): void => {
    playhead.seek(mark.tick);
    if ('task' in mark) select(mark.task);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const isTyping = (event.target as Element).matches('select, input:not([type=range], [type=checkbox])');
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key === 'p') playhead.togglePause();
    else if (key === ',') playhead.back();
    else if (key === '.') playhead.forward();
    else if (key === 'b' && index >= 0)
      transport?.toggleBreakpoint(view!.name, selected!, event.shiftKey ? 'abort' : 'start');
    else extension?.onKey(key, focus);
  };

  const list = extension ? extension.list.draw(focus) : recording && <AgentList source={source} />;
  const details = view && (
    <TaskDetails
      {...{ view, index, moment, tick, transport, probes, docsUrl, source }}
      decoration={decorations[index]}
      onSelect={select}
    >
      {index >= 0 && extension?.details(focus)}
    </TaskDetails>
  );
  const tabs: Tab[] = view && recording ? agentTabs({ view, moment, tree: game?.tree, past, marks, onMark }) : [];
  if (extension) tabs.push(...extension.tabs);
  if (tabs.length > 0 && size !== 'wide') tabs.unshift({ name: extension?.list.name ?? 'Agents', content: list });
  const hasDetailsTab = tabs.length > 0 && size === 'narrow';
  if (hasDetailsTab) tabs.unshift({ name: 'Task', content: details });
  const firstTab = extension && size !== 'wide' ? extension.list.name : 'Blackboard';

  return (
    // It can be focused so that, after a click anywhere in it, keys come here and not to the game.
    <div
      ref={app}
      class={`app ${size}`}
      role="region"
      aria-label={extension?.label ?? 'Behavior tree inspector'}
      tabIndex={-1}
      data-theme={extension ? undefined : theme}
      onKeyDown={onKeyDown}
    >
      <Toolbar {...{ source, game, playhead, moment, title }} tools={extension?.tools(focus)}>
        {hasMap && (
          <IconButton icon="map" label="Show the map" isPressed={showsMap} onClick={() => setWantsMap(!showsMap)} />
        )}
        {!extension && <ThemeButton theme={theme} onChange={setTheme} />}
      </Toolbar>
      {size === 'wide' && view && list}
      <div class="stage">
        {game?.notice !== undefined && (
          <p class="banner" role="alert">
            {printable(game.notice)}
          </p>
        )}
        {extension
          ? past === undefined && extension.banner
          : moment?.state === 'error' && (
              <p class="banner" role="alert">
                {printable(moment.error ?? 'An error halted this tree.')}
              </p>
            )}
        {view && probes && <ForcedBar {...{ view, probes }} onSelect={select} />}
        {view && probes?.profile && <ProfileBar view={view} profile={probes.profile} onSelect={select} />}
        {view ? (
          <Graph
            view={view}
            decorations={decorations}
            selected={selected}
            folded={extension?.outlook.folded ?? folds.get(view.name) ?? NO_FOLDS}
            onSelect={select}
            onFold={extension?.outlook.fold ?? ((folded) => setFolds(new Map(folds).set(view.name, folded)))}
          />
        ) : (
          !game?.notice && <Empty>{game ? 'No tree has been spawned yet.' : 'This recording holds no tree.'}</Empty>
        )}
        {hasMap && showsMap && <WorldMap moment={moment} subject={recorded} selected={selected} onSelect={select} />}
        {view && recording && (
          <Timeline {...{ recording, marks, tick, onMark }} time={moment?.time} onSeek={playhead.seek} />
        )}
      </div>
      {view && (
        <div class="side">
          {!hasDetailsTab && details}
          {tabs.length > 0 && <Tabs label="Agent" tabs={tabs} current={tab ?? firstTab} onChange={setTab} />}
        </div>
      )}
    </div>
  );
}
