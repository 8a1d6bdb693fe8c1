import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { OPERATORS } from '../../../runtime/catalogue/conditionals/compare';
import { triggerWords } from '../../../debug/view/transition-view';
import { Icon, IconButton } from '../../ui/icon';
import { withTaskMember } from '../document/field-edits';
import { memberOf, nameIn, withMember } from '../document/json';
import { stateNamesOf, transitionsOf } from '../document/states';
import { objectIn } from '../document/task-facts';
import type { DocumentTask } from '../document/tree-document';
import { variablesOf } from '../document/variable-edits';
import { transitionViewsIn } from '../document/view-of-document';
import { Row, StrayRow } from './fields/row';
import { Select } from './fields/select';
import { ValueRow } from './fields/value-row';
import { Group, usePanel, useSetter, type Slot } from './panel';
import { ANY, partnerShape } from './shapes';
import type { Shape } from './value-shape';
import { shortText } from './values';

const FIELDS = ['from', 'to', 'on', 'where', 'store', 'when', 'after', 'result'];
const EVENT: Shape = { forms: ['event'] };
const TEST: Shape = { forms: ['function', 'variable', 'expression'], holds: ['boolean'] };
const ARGUMENTS_TEST: Shape = { forms: ['expression', 'function'], asks: { subjects: ['args'] } };
const SECONDS: Shape = { forms: ['number', 'variable', 'expression'], type: 'seconds', holds: ['number'] };
const RESULT: Shape = { forms: ['choice'], choices: ['success', 'failure'] };
const OPERATOR: Shape = { forms: ['choice'], choices: OPERATORS };
const OPERAND: Shape = { ...ANY, forms: [...ANY.forms, 'expression'] };
const VARIABLE: Shape = { forms: ['variable'] };
const STORE: Shape = { forms: ['list', 'variable'], item: VARIABLE };

/** The transitions of a machine, or only those that name `state` as a source. One at a time is open for editing. */
export function Transitions({ machine, state }: { machine: DocumentTask; state?: DocumentTask }): VNode {
  const { document, onChange } = usePanel();
  const [open, setOpen] = useState<number>();
  // Once transitions have changed places, their rows must not inherit the forms and drafts of those places.
  const [moves, setMoves] = useState(0);
  const transitions = transitionsOf(machine);
  const views = transitionViewsIn(machine);
  const names = stateNamesOf(machine);
  const own = state && machine.children.indexOf(state);
  const shown = views.flatMap(({ from }, place) =>
    own === undefined || from?.includes(own) || place === open ? place : [],
  );
  const change = (next: readonly unknown[], label: string, opened: number | undefined): void => {
    onChange(withTaskMember(document, machine.key, 'params', 'transitions', next), label);
    setOpen(opened);
    setMoves(moves + 1);
  };
  const add = (): void => {
    const from = own ?? 0;
    change(
      [...transitions, { from: names[from], to: names[(from + 1) % names.length] }],
      'Add a transition',
      views.length,
    );
  };
  const swap = (place: number, other: number): void => {
    const next = transitions.map((each, at) =>
      at === place ? transitions[other] : at === other ? transitions[place] : each,
    );
    change(next, 'Move a transition', other);
  };
  const without = (place: number): unknown[] => transitions.filter((_, at) => at !== place);
  const slotOf = (place: number, field: string): Slot => ({
    id: `${machine.key}/transitions/${moves}/${place}/${field}`,
    label: field,
    value: memberOf(transitions[place], field),
    write(into, value) {
      const edited = inOrder(withMember(transitions[place], field, value));
      const next = transitions.map((each, at) => (at === place ? edited : each));
      return withTaskMember(into, machine.key, 'params', 'transitions', next);
    },
  });
  return (
    <Group title={state ? 'Transitions from this state' : 'Transitions'}>
      {shown.length > 0 && (
        <ol class="form-variables form-transitions">
          {shown.map((place, row) => (
            <li key={place === open ? 'open' : place}>
              <button
                type="button"
                class="form-summary"
                aria-expanded={place === open}
                onClick={() => setOpen(place === open ? undefined : place)}
              >
                <Icon name="next" />
                <span class="muted">{place + 1}</span>
                <span class="form-label">{titleOf(transitions[place])}</span>
                <code>{triggerWords(views[place])}</code>
              </button>
              {place === open && (
                <div class="form-group" role="group" aria-label={`Transition ${place + 1}`}>
                  <TransitionFields
                    key={`${moves}/${place}`}
                    names={names}
                    transition={transitions[place]}
                    slotOf={(field) => slotOf(place, field)}
                  />
                  <div class="form-control">
                    {row > 0 && (
                      <button class="button" onClick={() => swap(place, shown[row - 1])}>
                        Earlier
                      </button>
                    )}
                    {row < shown.length - 1 && (
                      <button class="button" onClick={() => swap(place, shown[row + 1])}>
                        Later
                      </button>
                    )}
                    <button
                      class="button form-danger"
                      onClick={() => change(without(place), 'Delete a transition', undefined)}
                    >
                      Delete
                    </button>
                  </div>
                </div>
              )}
            </li>
          ))}
        </ol>
      )}
      <div class="form-control">
        {names.length > 0 && <IconButton icon="plus" label="Add a transition" showsLabel onClick={add} />}
        <p class="form-hint">
          {names.length === 0
            ? 'Give it children first. Each is a state.'
            : 'The first whose triggers all hold is taken. One with no trigger is taken when its state ends.'}
        </p>
      </div>
    </Group>
  );
}

interface FieldsProps {
  names: readonly string[];
  transition: unknown;
  slotOf: (field: string) => Slot;
}

function TransitionFields({ names, transition, slotOf }: FieldsProps): VNode {
  const strays = Object.keys(objectIn(transition)).filter((field) => !FIELDS.includes(field));
  const hasEvent = ['on', 'where', 'store'].some((field) => memberOf(transition, field) !== undefined);
  return (
    <>
      <SourcesRow slot={slotOf('from')} names={names} />
      <TargetRow slot={slotOf('to')} names={names} />
      <ValueRow slot={slotOf('on')} shape={EVENT} placeholder="No event" />
      {hasEvent && (
        <>
          <ValueRow
            slot={slotOf('where')}
            shape={ARGUMENTS_TEST}
            placeholder="Any arguments"
            hint="A test of the event's arguments, such as args[0] > 10."
          />
          <ValueRow slot={slotOf('store')} shape={STORE} hint="A variable for each argument, or one for the first." />
        </>
      )}
      <TestRow slot={slotOf('when')} />
      <ValueRow slot={slotOf('after')} shape={SECONDS} placeholder="No time" hint="Seconds in the state." />
      <ValueRow slot={slotOf('result')} shape={RESULT} hint="How the state ended." />
      {strays.map((field) => (
        <StrayRow key={field} slot={slotOf(field)} hint="A transition has no such field." />
      ))}
    </>
  );
}

type Option = readonly [value: unknown, text: string];

/** The states to choose from, and the chosen one if the machine does not have it. */
function optionsOf(names: readonly string[], chosen: unknown): Option[] {
  const options = names.map((name): Option => [name, name]);
  const isKnown = chosen === undefined || names.some((name) => name === chosen);
  return isKnown ? options : [...options, [chosen, `${shortText(chosen)} (no such state)`]];
}

function TargetRow({ slot, names }: { slot: Slot; names: readonly string[] }): VNode {
  const set = useSetter(slot);
  const unset: Option[] = slot.value === undefined ? [[undefined, 'Choose a state…']] : [];
  return (
    <Row label="to">
      <div class="form-control">
        <Select label="to" options={[...unset, ...optionsOf(names, slot.value)]} value={slot.value} onPick={set} />
      </div>
    </Row>
  );
}

/** A menu for each source, and one more to add another. */
function SourcesRow({ slot, names }: { slot: Slot; names: readonly string[] }): VNode {
  const set = useSetter(slot);
  const sources: unknown[] = slot.value === undefined ? [] : [slot.value].flat();
  const pick = (place: number, name: unknown): void => {
    const next = [...sources.slice(0, place), name, ...sources.slice(place + 1)].filter((each) => each !== undefined);
    set(next.length > 1 ? next : next[0]);
  };
  const free = (chosen: unknown): string[] => names.filter((name) => name === chosen || !sources.includes(name));
  const menus = sources.length === 0 || free(undefined).length > 0 ? [...sources, undefined] : sources;
  const blankAt = (place: number): string => {
    if (place > 0 && place === sources.length) return 'Or from…';
    return sources.length > 1 ? 'Remove' : 'Any state';
  };
  return (
    <Row label="from">
      <div class="form-control form-sources">
        {menus.map((source, place) => (
          <Select
            label={place === 0 ? 'from' : `from ${place + 1}`}
            class={place > 0 && source === undefined ? 'muted' : undefined}
            options={[[undefined, blankAt(place)], ...optionsOf(free(source), source)]}
            value={source}
            onPick={(name) => pick(place, name)}
          />
        ))}
      </div>
    </Row>
  );
}

/** A function, a boolean variable, an expression, or the three parts of a comparison. */
function TestRow({ slot }: { slot: Slot }): VNode {
  const { document } = usePanel();
  const set = useSetter(slot);
  const parts = slot.value;
  if (!Array.isArray(parts)) {
    return (
      <div class="form-row">
        <ValueRow slot={slot} shape={TEST} placeholder="No test" />
        <div>
          <button type="button" class="form-quiet" onClick={() => set([null, '==', null])}>
            Compare a variable instead
          </button>
        </div>
      </div>
    );
  }
  const partOf = (place: number, label: string): Slot => ({
    id: `${slot.id}/${place}`,
    label,
    value: parts[place] ?? undefined,
    write: (into, value) =>
      slot.write(
        into,
        [0, 1, 2].map((at) => (at === place ? value : parts[at]) ?? null),
      ),
  });
  const left = nameIn(parts[0], '$var');
  const right = partnerShape(variablesOf(document).get(left ?? ''), OPERAND);
  return (
    <Row label="when" clear={{ word: 'Reset', run: () => set(undefined) }}>
      <div class="form-control form-list">
        <ValueRow slot={partOf(0, 'variable')} shape={VARIABLE} isRequired />
        <ValueRow slot={partOf(1, 'operator')} shape={OPERATOR} isRequired />
        <ValueRow slot={partOf(2, 'value')} shape={right} placeholder="null" />
      </div>
    </Row>
  );
}

function titleOf(transition: unknown): string {
  const from = memberOf(transition, 'from');
  const sources = from === undefined ? 'Any' : [from].flat().map(shortText).join(', ');
  return `${sources} → ${shortText(memberOf(transition, 'to')) || '?'}`;
}

/** With its fields in the usual order, so that files read alike however they were filled in. */
function inOrder(transition: Record<string, unknown> = {}): unknown {
  const usual = FIELDS.filter((field) => field in transition).map((field) => [field, transition[field]]);
  return { ...Object.fromEntries(usual), ...transition };
}
