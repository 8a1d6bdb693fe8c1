import type { VNode } from 'preact';
import { EXTRA_FIELDS, TASK_FIELDS, type JsonObject } from '../../../data/files/format';
import type { TaskView } from '../../../debug/view/tree-view';
import { Icon } from '../../ui/icon';
import { iconOf } from '../../ui/task-look';
import { Empty, Help, Problems } from '../../ui/task-panel';
import { isMachine } from '../document/states';
import { abortTypesOf, entryFor, kindOf, nameOf, takesNegate } from '../document/task-facts';
import { tasksOf } from '../document/tree-document';
import { FlagRow, StrayRow, TextRow } from './fields/row';
import { Group, Panel, type PanelProps } from './panel';
import { Bindings, SubtreeSource } from './subtree-fields';
import { AbortRow, TaskOptions } from './task-options';
import { TaskParams, UnknownParams } from './task-params';
import { fieldSlot, nameSlot } from './task-slots';
import { Transitions } from './transitions';
import { shortText } from './values';

export interface TaskPropertiesProps extends PanelProps {
  taskKey: string | undefined;
  docsUrl?: string;
  /** For a subtree in another file: the declarations of that file's variables. */
  innerVariables?: ReadonlyMap<string, JsonObject>;
}

export function TaskProperties(props: TaskPropertiesProps): VNode {
  const { document, palette, findings, taskKey, docsUrl, innerVariables } = props;
  const tasks = tasksOf(document);
  const place = tasks.findIndex(({ key }) => key === taskKey);
  if (place < 0) return <Empty>Select a task to see its properties.</Empty>;
  const task = tasks[place];
  const parent = tasks.find(({ children }) => children.includes(task));
  const entry = entryFor(task, palette);
  const kind = kindOf(task, palette);
  const type = shortText(task.fields.type);
  const isParallel = entry?.isParallel ?? false;
  const abortTypes = abortTypesOf(task, palette);
  const extra = (entry && EXTRA_FIELDS.get(type)) ?? [];
  const strays = Object.keys(task.fields).filter(
    (field) => task.fields[field] !== undefined && !TASK_FIELDS.includes(field) && !extra.includes(field),
  );
  return (
    // The key gives each task its own fields, so nothing that was begun for one can end up on another.
    <Panel key={task.key} of={props} label="Task properties">
      <div class="form-group">
        <header class={`task-heading kind-${kind}`}>
          <Icon name={iconOf({ kind, type, isParallel } as TaskView)} />
          <h2>{type}</h2>
          <span class="muted">{entry ? kind !== type && kind : 'unknown type'}</span>
        </header>
        <Help of={entry?.meta ?? { description: UNKNOWN }} docsUrl={docsUrl} />
        <TextRow
          slot={nameSlot(task, parent, palette)}
          placeholder={nameOf({ ...task, fields: { ...task.fields, name: undefined } })}
        />
        {(abortTypes.length > 0 || task.fields.abort !== undefined) && (
          <AbortRow task={task} types={abortTypes} isGuard={kind !== 'composite'} />
        )}
        {(takesNegate(task, palette) || task.fields.negate !== undefined) && (
          <FlagRow slot={fieldSlot(task, 'negate', 'Negate')} fallback={false} hint="Opens while its test is false." />
        )}
      </div>
      {kind === 'subtree' && <SubtreeSource task={task} />}
      {entry ? <TaskParams task={task} entry={entry} /> : <UnknownParams task={task} />}
      {isMachine(task, palette) && <Transitions machine={task} />}
      {parent && isMachine(parent, palette) && <Transitions machine={parent} state={task} />}
      {extra.includes('bind') && <Bindings task={task} innerVariables={innerVariables} />}
      <TaskOptions task={task} />
      {strays.length > 0 && (
        <Group title="Other fields">
          {strays.map((field) => (
            <StrayRow key={field} slot={fieldSlot(task, field, field)} hint="A task has no such field." />
          ))}
        </Group>
      )}
      <div class="form-findings" role="status">
        <Problems problems={findings.filter((finding) => finding.task === place)} />
      </div>
    </Panel>
  );
}

const UNKNOWN =
  'This type is not in the registry, so it is kept as it is. Start the editor with --tasks to get its form.';
