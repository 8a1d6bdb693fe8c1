import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { JsonObject } from '../../../data/files/format';
import { quote } from '../../../runtime/common/text';
import { memberOf } from '../document/json';
import { Refusal } from '../document/refusal';
import { objectIn } from '../document/task-facts';
import type { DocumentTask } from '../document/tree-document';
import { variablesOf } from '../document/variable-edits';
import { namesOfInline } from '../document/variable-reach';
import { NameForm } from './fields/name-form';
import { Row } from './fields/row';
import { TextBox } from './fields/text-box';
import { ValueRow } from './fields/value-row';
import { Group, usePanel, useSetter } from './panel';
import { bindingShape } from './shapes';
import { fieldSlot, memberSlot } from './task-slots';
import { shortText } from './values';
import { hintOf } from './variable-shapes';

export function SubtreeSource({ task }: { task: DocumentTask }): VNode {
  const { files } = usePanel();
  const slot = fieldSlot(task, 'ref', 'File');
  const set = useSetter(slot);
  const { tree, ref } = task.fields;
  return (
    <Group title="Subtree">
      {tree !== undefined && (
        <p class="form-hint">The tree {quote(shortText(memberOf(tree, 'name')))} is written inside this task.</p>
      )}
      {(tree === undefined || ref !== undefined) && (
        <Row label="File" hint="Its path, from the folder of this file." isRequired={tree === undefined}>
          <div class="form-control">
            <TextBox
              id={slot.id}
              label="File"
              text={shortText(ref)}
              onText={(text) => set(text || undefined, 'typed')}
              placeholder="The path of a tree file"
              suggestions={files}
              isRequired={tree === undefined}
            />
          </div>
        </Row>
      )}
    </Group>
  );
}

export function Bindings({
  task,
  innerVariables,
}: {
  task: DocumentTask;
  innerVariables?: ReadonlyMap<string, JsonObject>;
}): VNode {
  const bound = Object.keys(objectIn(task.fields.bind));
  // A row stays while its value is emptied and typed again.
  const [added, setAdded] = useState(bound);
  const declared = innerVariables ?? variablesOf({ fields: objectIn(task.fields.tree), root: undefined });
  const names = [...new Set([...declared.keys(), ...namesOfInline(task.fields.tree), ...added, ...bound])];
  const add = (name: string): void => {
    if (name === '') throw new Refusal('Type the name that the variable has inside the subtree.');
    if (names.includes(name)) throw new Refusal(`${quote(name)} is listed above.`);
    setAdded([...added, name]);
  };
  return (
    <Group title="Bindings">
      <p class="form-hint">The subtree shares this tree's variables by name. Bind one to give it something else.</p>
      {names.map((name) => (
        <ValueRow
          key={name}
          slot={memberSlot(task, 'bind', name)}
          shape={bindingShape(declared.get(name))}
          placeholder="Not bound"
          hint={hintOf(declared.get(name))}
        />
      ))}
      <NameForm label="Another of its variables" button="Bind" onName={add} />
    </Group>
  );
}
