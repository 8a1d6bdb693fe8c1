import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Icon } from '../../ui/icon';
import { Empty } from '../../ui/task-panel';
import type { Surroundings } from '../document/shared-variables';
import { textIn } from '../document/task-facts';
import { addVariable, deleteVariable, variablesOf } from '../document/variable-edits';
import { NameForm } from './fields/name-form';
import { Panel, type PanelProps } from './panel';
import { formOf, jsonText, shortText } from './values';
import { VariableDetails, type Renamer } from './variable-details';

export interface VariablesPanelProps extends PanelProps {
  around: Surroundings;
  /** Without one, no variable can be renamed yet. */
  renamer: Renamer | undefined;
  onSelect: (taskKey: string) => void;
}

let rows = 0;

export function VariablesPanel(props: VariablesPanelProps): VNode {
  const { document, around, renamer, findings, onChange, onSelect } = props;
  const variables = variablesOf(document);
  const [open, setOpen] = useState<string>();
  const adder = useRef<HTMLDivElement>(null);
  // A row keeps its id through a rename and its undo, so its field keeps the focus.
  const ids = useRef(new Map<string, string>()).current;
  const shown = new Set<string>();
  for (const name of variables.keys()) {
    if (!ids.has(name) || shown.has(ids.get(name)!)) ids.set(name, `variable${rows++}`);
    shown.add(ids.get(name)!);
  }

  const add = (name: string): void => {
    onChange(addVariable(document, name), 'Add a variable');
    setOpen(ids.set(name, `variable${rows++}`).get(name));
  };
  const remove = (name: string): void => {
    onChange(deleteVariable(document, name), 'Delete a variable');
    adder.current!.querySelector('input')!.focus();
  };
  return (
    <Panel of={props} label="Variables">
      <div class="form-group" ref={adder}>
        <NameForm label="New variable" button="Add" onName={add} />
      </div>
      {variables.size === 0 && <Empty>No variables yet. Tasks use them to share what an agent knows.</Empty>}
      <ul class="form-variables">
        {[...variables].map(([name, { initial, scope, description }]) => {
          const id = ids.get(name)!;
          const problems = findings.filter(({ variable }) => variable === name);
          const severity = problems.some((problem) => problem.severity === 'error') ? 'error' : 'warning';
          return (
            <li key={id}>
              <button
                class="form-summary"
                title={textIn(description)}
                aria-expanded={open === id}
                onClick={() => setOpen(open === id ? undefined : id)}
              >
                <Icon name="next" />
                <span class="form-label">{name}</span>
                {scope === 'global' && <span class="tag">global</span>}
                {problems.length > 0 && (
                  <span class={`problem-${severity}`} role="img" aria-label={severity}>
                    <Icon name="warning" />
                  </span>
                )}
                <code class="muted">{summaryOf(initial)}</code>
              </button>
              {open === id && (
                <VariableDetails
                  id={id}
                  name={name}
                  around={around}
                  renamer={renamer}
                  problems={problems}
                  onRenamed={(to) => ids.set(to, id)}
                  onDelete={() => remove(name)}
                  onSelect={onSelect}
                />
              )}
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}

function summaryOf(initial: unknown): string {
  if (initial === undefined) return 'unset';
  if (formOf(initial) === 'function') return `${shortText(initial)}()`;
  return (typeof initial === 'string' ? jsonText(initial) : shortText(initial)).slice(0, 80);
}
