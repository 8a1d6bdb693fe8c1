import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from '../../ui/icon';
import { Tabs } from '../../ui/tabs';
import { Empty } from '../../ui/task-panel';
import type { Editing } from '../canvas/editing';
import { refTo } from '../document/refs';
import { lineOf } from '../document/shape-edits';
import { kindOf, textIn } from '../document/task-facts';
import { variablesOf } from '../document/variable-edits';
import type { Workspace } from '../files/workspace';
import { SettingsPanel, TaskProperties, useSurroundings, VariablesPanel, type PanelProps } from '../panels';
import type { Finding } from '../protocol';
import { VariantTask, VariantTree } from '../variants/variant-panels';
import { useRenamer } from './use-renamer';
import type { Trail } from './use-trail';

interface SideProps {
  editing: Editing;
  workspace: Workspace;
  trail: Trail;
  findings: readonly Finding[];
  paths: readonly string[];
  docsUrl: string;
  tab: string;
  /** Goes up each time that the caret is to go to the task's name. */
  renames: number;
  onTab: (tab: string) => void;
}

export function Side({ editing, workspace, trail, findings, paths, docsUrl, tab, renames, onTab }: SideProps): VNode {
  const { document, palette, selected, select } = editing;
  const side = useRef<HTMLElement>(null);
  const task = lineOf(document, selected).at(-1);
  const ref = textIn(task?.fields.ref);
  const path = ref && workspace.pathOf(ref);
  const inner = path ? workspace.file(path) : undefined;
  useEffect(() => {
    // The checks report a file that cannot be read.
    if (path) workspace.load(path).catch(() => {});
  }, [path]);
  useLayoutEffect(() => {
    if (renames === 0) return;
    // After a menu has closed, and given the focus back.
    queueMicrotask(() => {
      const name = side.current!.querySelector('input');
      name?.focus();
      name?.select();
    });
  }, [renames]);

  const around = useSurroundings(workspace, paths, trail.stop.inline, tab === 'Variables');
  const renamer = useRenamer(workspace, around, tab === 'Variables');
  const shared: PanelProps = {
    ...{ document, palette, findings },
    files: paths.filter((other) => other !== editing.file).map((other) => refTo(other, editing.file)),
    onChange: (next, label, mergeKey) => editing.say(trail.change(next, label, trail.stop.selected, mergeKey) ?? ''),
  };
  const innerVariables = inner && variablesOf(inner.document);
  const frame = { workspace, variant: trail.variant };
  const properties = (
    <>
      {task && kindOf(task, palette) === 'subtree' && (
        <div class="open-subtree">
          <IconButton
            icon="subtree"
            label={ref || task.fields.tree ? 'Open the subtree' : 'Start an inline tree'}
            showsLabel
            onClick={() => editing.enter(task.key)}
          />
        </div>
      )}
      <VariantTask {...frame} taskKey={selected}>
        <TaskProperties {...shared} {...{ docsUrl, innerVariables }} taskKey={selected} />
      </VariantTask>
    </>
  );
  const { length } = editing.selection;
  const several = (
    <Empty>{length} tasks are selected. Drag them, or right-click one for what they can do together.</Empty>
  );
  const tabs = [
    { name: 'Task', content: length > 1 ? several : properties },
    {
      name: 'Variables',
      content: (
        <VariantTree {...frame} part="variables">
          <VariablesPanel {...shared} around={around} renamer={renamer} onSelect={select} />
        </VariantTree>
      ),
    },
    {
      name: 'Tree',
      content: (
        <VariantTree {...frame} part="settings">
          <SettingsPanel {...shared} />
        </VariantTree>
      ),
    },
  ];
  return (
    <aside ref={side} class="editor-side" aria-label="Properties">
      <Tabs
        key={`${editing.file} ${trail.stop.inline.join()}`}
        label="Properties"
        tabs={tabs}
        current={tab}
        onChange={onTab}
      />
    </aside>
  );
}
