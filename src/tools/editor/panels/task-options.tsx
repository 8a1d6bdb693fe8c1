// What every task has, whatever its type.
import type { VNode } from 'preact';
import { withId } from '../document/field-edits';
import type { DocumentTask } from '../document/tree-document';
import { FlagRow, Row, TextRow } from './fields/row';
import { Select } from './fields/select';
import { Group, usePanel, useSetter, type Slot } from './panel';
import { fieldSlot } from './task-slots';
import { jsonText } from './values';

type Abort = readonly [value: unknown, word: string, ofComposite: string, ofGuard: string];

const ABORTS: readonly Abort[] = [
  ['none', 'None', 'Its conditionals are asked once, when they are reached.', 'It is asked once, when it is reached.'],
  [
    'self',
    'Self',
    'Keeps watching its conditionals. A change aborts what runs inside it.',
    'Keeps watching while its child runs, and aborts the child when the test fails.',
  ],
  [
    'lowerPriority',
    'Lower priority',
    'Keeps watching its conditionals. A change aborts the branches after it.',
    'Keeps watching while later branches run, and aborts them when the test passes.',
  ],
  [
    'both',
    'Both',
    'Keeps watching its conditionals. A change aborts what runs inside it or after it.',
    'Aborts its child when the test fails, and later branches when it passes.',
  ],
];

interface AbortRowProps {
  task: DocumentTask;
  /** The abort types that the task takes. `'none'` and the one that it has are offered too. */
  types: readonly unknown[];
  isGuard: boolean;
}

export function AbortRow({ task, types, isGuard }: AbortRowProps): VNode {
  const slot = fieldSlot(task, 'abort', 'Abort type');
  const set = useSetter(slot);
  const value = slot.value ?? 'none';
  const current = ABORTS.find(([candidate]) => candidate === value);
  const offered = ABORTS.filter(([candidate]) => ['none', value, ...types].includes(candidate));
  const options = offered.map(([candidate, word]) => [candidate, word] as const);
  if (!current) options.push([value, jsonText(value)]);
  return (
    <Row slot={slot} label={slot.label} hint={current?.[isGuard ? 3 : 2]}>
      <div class="form-control">
        <Select
          label={slot.label}
          options={options}
          value={value}
          onPick={(abort) => set(abort === 'none' ? undefined : abort)}
        />
      </div>
    </Row>
  );
}

export function TaskOptions({ task }: { task: DocumentTask }): VNode {
  const { palette } = usePanel();
  const id: Slot = {
    ...fieldSlot(task, 'id', 'Id'),
    write: (document, value) => withId(document, palette, task.key, (value as string | undefined) ?? ''),
  };
  return (
    <Group title="Options">
      <TextRow slot={fieldSlot(task, 'comment', 'Comment')} placeholder="A note, shown on the task" isLong />
      <FlagRow
        slot={fieldSlot(task, 'instant', 'Instant')}
        fallback={true}
        hint="The tree goes on in the same tick. If off, the result waits for the next."
      />
      <FlagRow slot={fieldSlot(task, 'disabled', 'Disabled')} fallback={false} hint="Skipped, with all below it." />
      <TextRow slot={id} hint="How your code and other tasks find it. References in this file follow a change." />
      <TextRow
        slot={fieldSlot(task, 'priority', 'Priority')}
        form="number"
        placeholder="0"
        hint="Under a prioritySelector, the highest runs first."
      />
    </Group>
  );
}
