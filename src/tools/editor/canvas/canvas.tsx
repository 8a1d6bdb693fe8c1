import type { ComponentChild, RefObject, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { TreeView } from '../../../debug/view/tree-view';
import type { Decoration } from '../../ui/graph/decoration';
import { Graph, type GraphHandle } from '../../ui/graph/graph';
import { roomIn } from '../document/spots';
import { tasksOf, type DocumentTask } from '../document/tree-document';
import type { Finding } from '../protocol';
import { descentOf, type Variant } from '../variants/variant';
import { DragLabel, DragMarks, styleOf } from './drag-marks';
import type { Load } from './drop-target';
import type { Editing, Point } from './editing';
import { selectUpTo, toggleSelected } from './selecting';
import { useBox } from './use-box';
import type { Drag } from './use-drag';

export interface CanvasProps {
  editing: Editing;
  view: TreeView;
  subject: string;
  variant: Variant | undefined;
  findings: readonly Finding[];
  /** For each task, what an attached game adds to it. */
  inGame?: readonly Decoration[];
  graph: RefObject<GraphHandle | null>;
  drag: Drag | undefined;
  onPress: (load: Load, event: PointerEvent) => void;
  /** With no point, it was asked for by keyboard. */
  onMenu: (at?: Point) => void;
  /** Shown over the graph. */
  children: ComponentChild;
}

/** The shared graph, with what the mouse does to edit it. */
export function Canvas(props: CanvasProps): VNode {
  const { editing, view, subject, variant, findings, inGame, graph, drag, onPress, onMenu, children } = props;
  const { document, palette, selected, folded, select } = editing;
  const tasks = useMemo(() => tasksOf(document), [document]);
  const [drawn, startBox] = useBox(editing, graph);
  const selection = new Set(drawn?.keys ?? editing.selection);
  const ofFile = useMemo(() => {
    const problems = new Map<number | undefined, Finding[]>();
    for (const finding of findings) problems.set(finding.task, [...(problems.get(finding.task) ?? []), finding]);
    return tasks.map((task, index): Decoration => {
      const descent = variant && descentOf(variant, task.key);
      const hasPort = (descent ?? 'own') === 'own' && roomIn(task, palette) > 0;
      return { hasPort, descent, problems: problems.get(index) };
    });
  }, [tasks, palette, findings, variant]);
  const decorations = inGame ? ofFile.map((own, index) => ({ ...inGame[index], ...own })) : ofFile;

  const isIn = (event: Event, selector: string): boolean => (event.target as Element).closest(selector) !== null;
  const taskAt = (event: Event): DocumentTask | undefined =>
    tasks[Number((event.target as Element).closest<HTMLElement>('[data-index]')?.dataset.index ?? -1)];
  const isAdding = (event: MouseEvent): boolean =>
    (event.shiftKey || event.ctrlKey || event.metaKey) && isIn(event, '.viewport');
  const onPointerDown = (event: PointerEvent): void => {
    const task = taskAt(event);
    if (isAdding(event) && event.button === 0) startBox(event);
    else if (task && !isIn(event, '[data-fold]'))
      onPress({ what: isIn(event, '[data-port]') ? 'port' : 'task', task }, event);
  };
  // It comes before the graph's own listener, which would select that task alone.
  const onClickCapture = (event: MouseEvent): void => {
    if (!isAdding(event)) return;
    event.stopPropagation();
    const task = taskAt(event);
    if (task) (event.shiftKey ? selectUpTo : toggleSelected)(editing, task.key);
  };
  const onClick = (event: MouseEvent): void => {
    const task = taskAt(event);
    if (task && isIn(event, '[data-port]')) editing.ask({ at: 'inside', key: task.key }, event);
    else if (task?.fields.type === 'subtree' && event.detail === 2) editing.enter(task.key);
  };
  const onContextMenu = (event: MouseEvent): void => {
    if (!isIn(event, '.viewport')) return;
    event.preventDefault();
    // On a Mac, Ctrl and the left button open it too.
    if (event.button !== 2 && !event.ctrlKey) return onMenu();
    const task = taskAt(event);
    if (!task || !selection.has(task.key)) select(task?.key);
    onMenu(event);
  };

  return (
    <div class="canvas" data-dragging={drag?.load.what} {...{ onPointerDown, onClickCapture, onClick, onContextMenu }}>
      <Graph
        {...{ view, subject, decorations, selected, selection, folded }}
        handle={graph}
        overlay={
          drawn ? (
            <div class="selection-box" style={styleOf(drawn.box)} />
          ) : (
            drag && <DragMarks drag={drag} graph={graph.current!} from={tasks.indexOf(drag.load.task)} />
          )
        }
        onSelect={select}
        onFold={editing.fold}
      />
      {children}
      {drag && <DragLabel drag={drag} />}
    </div>
  );
}
