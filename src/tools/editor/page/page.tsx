import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../runtime/common/text';
import type { GraphHandle } from '../../ui/graph/graph';
import { IconButton } from '../../ui/icon';
import { ThemeButton } from '../../ui/theme';
import { useKeptFocus } from '../../ui/use-kept-focus';
import { addItem } from '../canvas/actions';
import type { Editing, Point } from '../canvas/editing';
import { extendSelection, selectSiblings } from '../canvas/selecting';
import { useDrag } from '../canvas/use-drag';
import { taskOf } from '../document/tree-document';
import { viewOfDocument } from '../document/view-of-document';
import { FileStatus } from '../files/file-status';
import type { Workspace } from '../files/workspace';
import { GameButton, GamePanel, liveActions, LiveCanvas, type Attachment } from '../live';
import { itemsOf, type Item } from '../palette/items';
import { PalettePanel } from '../palette/palette-panel';
import type { Finding } from '../protocol';
import { Simulation } from '../simulate';
import { VariantStatus } from '../variants/variant-status';
import { editedTreeOf } from './edited-tree';
import { EmptyState } from './empty-state';
import { useMessage, usePaths, useTheme } from './hooks';
import { handleKey } from './page-keys';
import { Popups, type Opened } from './popups';
import { ProblemList } from './problem-list';
import { Side } from './side';
import { Toolbar } from './toolbar';
import { useFindings } from './use-findings';
import { useKeptFolds } from './use-kept-folds';
import { usePaste } from './use-paste';
import { useSelection } from './use-selection';
import { useTrail } from './use-trail';

interface PageProps {
  workspace: Workspace;
  attachment: Attachment;
  docsUrl: string;
}

export function Page({ workspace, attachment, docsUrl }: PageProps): VNode {
  const { palette, current } = workspace;
  const trail = useTrail(workspace);
  const { stop, stops, document } = trail;
  const app = useRef<HTMLDivElement>(null);
  const graph = useRef<GraphHandle | null>(null);
  useKeptFocus(app);
  const [theme, setTheme] = useTheme();
  const [message, say] = useMessage();
  const [paths, relist] = usePaths(workspace);
  const [isSimulating, setSimulating] = useState(false);
  const [opened, open] = useState<Opened | undefined>(undefined);
  const [tab, setTab] = useState('Task');
  const [renames, setRenames] = useState(0);
  const view = useMemo(() => viewOfDocument(document, palette), [document, palette]);
  const items = useMemo(() => itemsOf(palette, paths, current.path), [palette, paths, current.path]);
  const findings = useFindings(workspace, trail);
  const { selected, selection, select, change } = useSelection(trail);
  useKeptFolds(trail);
  useLayoutEffect(() => attachment.setPaths(paths), [paths]);

  const onError = (error: unknown): void => say(messageOf(error));
  const focusTree = (): void => graph.current!.viewport.focus({ preventScroll: true });
  const besideSelection = (): Point => {
    const box = app.current!.querySelector('.canvas [aria-selected=true]')?.getBoundingClientRect();
    const room = graph.current!.viewport.getBoundingClientRect();
    return box ? { x: box.right + 18, y: box.top - 8 } : { x: room.left + room.width / 2 - 170, y: room.top + 60 };
  };
  const editing: Editing = {
    ...{ document, palette, selected, selection, say, file: current.path, folded: stop.folded },
    select: (keys) => {
      select(keys);
      if (keys !== undefined) setTab('Task');
    },
    fold: (folded) => trail.update({ folded }),
    change: (next, label, keys, note) => {
      setTab('Task');
      say(change(next, label, keys, note) ?? '');
    },
    ask: (purpose, at = besideSelection()) => open({ what: 'search', purpose, at }),
    enter: (key) => void trail.enter(key).catch(onError),
    extract: (key) => open({ what: 'extract', key }),
    rename: () => {
      setTab('Task');
      setRenames(renames + 1);
    },
  };
  const latest = useRef(editing);
  latest.current = editing;
  const [drag, press] = useDrag(latest, graph);

  useLayoutEffect(() => {
    if (isSimulating) app.current!.focus();
    else focusTree();
  }, [stop, isSimulating]);
  useEffect(() => {
    window.document.title = `${workspace.isDirty ? '• ' : ''}${current.path} · ticktree`;
  });
  usePaste(app, latest, !isSimulating);

  const save = (): void => {
    // Some fields commit when they lose the focus.
    const field = app.current!.querySelector<HTMLElement>(':is(input, textarea):focus');
    field?.blur();
    field?.focus();
    void workspace.saveAll().then(relist);
  };
  const pick = (item: Item): void => {
    addItem(editing, item);
    focusTree();
  };
  const goTo = ({ task, variable }: Finding): void => {
    if (task === undefined) return setTab(variable === undefined ? 'Tree' : 'Variables');
    editing.select(view.tasks[task].id);
    focusTree();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const isInPanel = (event.target as Element).closest('.editor-side, .palette, .game-panel') !== null;
    if (event.key === 'Escape' && isInPanel && !event.defaultPrevented) return focusTree();
    handleKey(event, {
      always: {
        'Ctrl+S': save,
        'Ctrl+Enter': opened ? undefined : () => setSimulating(!isSimulating),
        ...(!isSimulating && liveActions(attachment.live, stop, selected)),
      },
      page: {
        'Ctrl+Z': () => trail.travel('undo'),
        'Ctrl+Shift+Z': () => trail.travel('redo'),
        'Ctrl+Y': () => trail.travel('redo'),
        'Shift+F10': () => open({ what: 'menu', at: besideSelection() }),
        'Ctrl+A': isInPanel ? undefined : () => selectSiblings(editing),
        'Ctrl+Shift+ArrowUp': isInPanel ? undefined : () => extendSelection(editing, -1),
        'Ctrl+Shift+ArrowDown': isInPanel ? undefined : () => extendSelection(editing, 1),
        B: () => trail.goBack(),
        '?': () => open({ what: 'keys' }),
        '/': () => app.current!.querySelector<HTMLInputElement>('.palette input')!.select(),
      },
      editing: isSimulating ? undefined : editing,
      direction: graph.current!.direction,
    });
  };

  return (
    <div ref={app} class="app editor" tabIndex={-1} data-theme={theme} onKeyDown={onKeyDown}>
      <Toolbar
        {...{ workspace, trail, isSimulating }}
        onSimulate={setSimulating}
        onSave={save}
        onFiles={(at) => void relist().then(() => open({ what: 'files', at }))}
      >
        <GameButton attachment={attachment} />
        <IconButton icon="keys" label="Keys" shortcut="?" onClick={() => open({ what: 'keys' })} />
        <ThemeButton theme={theme} onChange={setTheme} />
      </Toolbar>
      <FileStatus workspace={workspace} />
      <VariantStatus workspace={workspace} onOpen={(path) => void trail.open(path).catch(onError)} />
      <main class="editor-body" hidden={isSimulating}>
        <PalettePanel
          {...{ items, docsUrl }}
          onPick={pick}
          onPress={(item, event) => press({ what: 'item', item, task: taskOf(item.fields) }, event)}
        />
        <div class="editor-middle">
          <LiveCanvas
            place={stop}
            subject={`${stops.length} ${current.path}`}
            {...{ attachment, editing, view, findings, graph, drag }}
            variant={trail.variant}
            onPress={press}
            onMenu={(at = besideSelection()) => open({ what: 'menu', at })}
          >
            {!document.root && document.fields.extends === undefined && <EmptyState items={items} onPick={pick} />}
            <p class="message" role="status">
              {message}
            </p>
          </LiveCanvas>
          {document.root && <ProblemList view={view} findings={findings} onPick={goTo} />}
          {!isSimulating && <GamePanel {...{ attachment, editing, docsUrl }} place={stop} />}
        </div>
        <Side {...{ editing, workspace, trail, findings, paths, docsUrl, tab, renames }} onTab={setTab} />
      </main>
      {isSimulating && (
        <Simulation
          {...{ palette, docsUrl }}
          edited={editedTreeOf(editing, stop)}
          path={current.path}
          data={current.wholeData}
          readFile={async (path) => (await workspace.load(path)).data}
        />
      )}
      {opened && <Popups {...{ opened, editing, workspace, trail, items, paths, onError }} onOpen={open} />}
    </div>
  );
}
