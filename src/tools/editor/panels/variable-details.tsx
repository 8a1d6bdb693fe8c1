import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { quote } from '../../../runtime/common/text';
import { pathFrom } from '../../../data/files/references';
import { Icon } from '../../ui/icon';
import { Problems } from '../../ui/task-panel';
import { overridesOf, renameShared, usersOf, type Override, type Surroundings } from '../document/shared-variables';
import { nameOf } from '../document/task-facts';
import { tasksOf } from '../document/tree-document';
import { filesSharing, variablesOf, withVariableField, type VariableField } from '../document/variable-edits';
import type { Finding } from '../protocol';
import { FlagRow, Row, TextRow } from './fields/row';
import { Select } from './fields/select';
import { TextBox } from './fields/text-box';
import { ValueRow } from './fields/value-row';
import { usePanel, useSetter, type Slot } from './panel';
import { initialShape } from './shapes';
import { formOf, jsonText, shortText } from './values';
import { VariableRules } from './variable-rules';

/** Runs `edit`, which renames a variable in the document, and does the same in other files. It may throw a `Refusal`. */
export type Renamer = (from: string, to: string, edit: () => void) => void;

interface VariableDetailsProps {
  id: string;
  name: string;
  around: Surroundings;
  renamer: Renamer | undefined;
  problems: readonly Finding[];
  onRenamed: (name: string) => void;
  onDelete: () => void;
  onSelect: (taskKey: string) => void;
}

export function VariableDetails(props: VariableDetailsProps): VNode {
  const { id, name, around, renamer, problems, onRenamed, onDelete, onSelect } = props;
  const { document, onChange } = usePanel();
  const [original] = useState(name);
  const [isAsking, setAsking] = useState(false);
  const filesByUser = usersOf(document, name, around);
  const users = Array.from(filesByUser.keys());
  const overrides = overridesOf(name, around);
  const outerFiles = Array.from(new Set(overrides.map(({ path }) => path)));
  const unread = filesSharing(document, original).filter((ref) => !around.files.has(pathFrom(around.path, ref)));
  const declaration = variablesOf(document).get(name)!;
  const slotOf = (field: VariableField, label: string): Slot => ({
    id: `${id}/${field}`,
    label,
    value: declaration[field],
    write: (before, value) => withVariableField(before, name, field, value),
  });
  const initial = slotOf('initial', 'Initial value');
  const scope = slotOf('scope', 'Scope');
  const setScope = useSetter(scope);
  const scopes: [unknown, string][] = [
    [undefined, 'Tree: each agent has its own'],
    ['global', 'Global: one for all agents'],
    ['tree', 'Tree, even if a global has this name'],
  ];
  if (!scopes.some(([value]) => value === scope.value)) scopes.push([scope.value, jsonText(scope.value)]);

  const rename = (typed: string): void => {
    const to = typed.trim();
    if (to === name) return;
    const next = renameShared(document, name, to, around);
    renamer?.(name, to, () => {
      onRenamed(to);
      onChange(next, 'Rename a variable', `${id}/name`);
    });
  };
  const askOrDelete = ({ detail }: MouseEvent): void => {
    // The second click of a double click has not read the question.
    if (users.length === 0 || (isAsking && detail < 2)) onDelete();
    else setAsking(true);
  };
  const tasks = tasksOf(document);
  const count = users.length === 1 ? '1 task' : `${users.length} tasks`;
  const isFactory = formOf(initial.value) === 'function';
  return (
    <div class="form-group" role="group" aria-label={`Variable ${name}`}>
      <Row label="Name" hint={nameHint(outerFiles, Array.from(filesByUser.values()).flat())}>
        <div class="form-control">
          <TextBox id={`${id}/name`} label="Variable name" text={name} onText={rename} isReadOnly={!renamer} />
        </div>
      </Row>
      {name !== original && <OldName name={original} files={unread} />}
      <TextRow slot={slotOf('description', 'Description')} placeholder="What it means, for those who set it" isLong />
      <VariableRules declaration={declaration} slotOf={slotOf} />
      <ValueRow
        slot={initial}
        shape={initialShape(declaration)}
        hint={isFactory ? 'A factory: it is called to make each new value.' : undefined}
      />
      {overrides.map((override) => (
        <p class="form-hint" role="note" key={JSON.stringify(override)}>
          {describeOverride(override)}
        </p>
      ))}
      <Row label="Scope">
        <div class="form-control">
          <Select label="Scope" options={scopes} value={scope.value} onPick={setScope} />
        </div>
      </Row>
      <FlagRow
        slot={slotOf('entity', 'Holds an entity')}
        fallback={false}
        hint="Its value is an entity's id, or a list of them. Restoring a saved game can map them to new ids."
      />
      <Problems problems={problems} />
      <Row
        label={users.length > 0 ? `Used by ${count}` : 'Not used'}
        hint={users.length > 0 ? undefined : 'No task here or in a subtree file names it. Your code still may.'}
      >
        <ul class="form-uses" aria-label="Uses">
          {users.map((task) => (
            <li key={task.key}>
              <button class="link" onClick={() => onSelect(task.key)}>
                {tasks.indexOf(task) + 1}. {nameOf(task)}
              </button>
              {filesByUser.get(task)!.length > 0 && <span class="muted"> in {filesByUser.get(task)!.join(', ')}</span>}
            </li>
          ))}
        </ul>
      </Row>
      <div class="form-control">
        <button class="button form-danger" onClick={askOrDelete}>
          {isAsking ? 'Delete anyway' : 'Delete variable'}
        </button>
        {isAsking && (
          <>
            <button class="button" onClick={() => setAsking(false)}>
              Keep it
            </button>
            <p class="alert" role="alert">
              It is used by the {users.length === 1 ? 'task' : count} above. Each use in this file will be an error
              until you change it, and a subtree file will use its own initial value.
            </p>
          </>
        )}
      </div>
    </div>
  );
}

/** What a rename will do beyond this tree. */
function nameHint(outerFiles: readonly string[], innerFiles: readonly string[]): string | undefined {
  if (outerFiles.length > 0) {
    return `${outerFiles.join(', ')} gives this tree the variable by this name. Renaming it here cuts that link, until you bind the new name there.`;
  }
  if (innerFiles.length === 0) return undefined;
  return `Renaming it binds the old name on the subtree's task, so ${Array.from(new Set(innerFiles)).join(', ')} still shares it.`;
}

function describeOverride({ path, isBound, value }: Override): string {
  const shown = formOf(value) === 'variable' ? `its variable ${quote(shortText(value))}` : jsonText(value).slice(0, 80);
  const how = isBound ? `binds it to ${shown}` : value === undefined ? 'leaves it unset' : `starts it at ${shown}`;
  return `This initial value is not used when ${path} runs this tree: that file ${how}.`;
}

function OldName({ name, files }: { name: string; files: readonly string[] }): VNode {
  return (
    <p class="note problem-warning" role="status">
      <Icon name="warning" />
      <span>
        Your code, or a tree that runs this one, may still use {quote(name)}
        {files.length > 0 &&
          `. So may ${files.join(', ')}: to keep sharing it, bind the old name on the subtree's task`}
        .
      </span>
    </p>
  );
}
