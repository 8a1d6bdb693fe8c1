import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { quote } from '../../../runtime/common/text';
import { SearchField } from '../../ui/search-field';
import { oneLine } from '../../ui/task-look';
import { Empty } from '../../ui/task-panel';
import { Control, EndButtons } from './input-controls';
import { Ending, Flag, Score, type Input, type Owner, type TaskControls } from './inputs';
import type { Simulator } from './simulator';
import type { ExpressionValue } from './stand-ins/expressions';

interface ControlsProps {
  onChange: () => void;
}

interface InputListProps extends ControlsProps {
  simulator: Simulator;
  onSelect: (id: string) => void;
}

const GROUPS = [
  ['Conditions', Flag],
  ['Scores', Score],
  ['Actions', Ending],
] as const;
/** With more inputs than this, the list gets a search field. */
const FEW = 16;

/** Every input. Only the running actions come and go, so the others stay where the pointer left them. */
export function InputList({ simulator, onChange, onSelect }: InputListProps): VNode {
  const { inputs, gameInputs, notes, unmade, transport } = simulator;
  const [search, setSearch] = useState('');
  const found = inputs.filter(({ label }) => label.toLowerCase().includes(search.trim().toLowerCase()));
  const ofTasks = found.filter((input) => !gameInputs.includes(input));
  const groups = [
    ['Agent and world', found.filter((input) => gameInputs.includes(input))] as const,
    ...GROUPS.map(([name, Kind]) => [name, ofTasks.filter((input: Input) => input instanceof Kind)] as const),
  ];
  const expressions = simulator.expressionValues();
  const endings = inputs.filter((input) => input instanceof Ending);
  const running = endings.filter(({ isRunning }) => isRunning);
  const caveats = notes.filter(({ sort }) => sort === 'caveat');
  const skipped = new Set(notes.filter(({ sort }) => sort === 'skipped').map(({ owner }) => oneLine(owner.name)));
  const nameOf = ({ id, name, place }: Owner, role = ''): VNode => (
    <button type="button" class="owner" tabIndex={-1} title={name} onClick={() => id !== undefined && onSelect(id)}>
      <span>{oneLine(name)}</span>
      <small class="muted">{role || (place && `in ${oneLine(place)}`)}</small>
    </button>
  );
  return (
    <fieldset class="inputs" aria-label="Inputs">
      {endings.length > 0 && (
        <Group name="Running now">
          {/* Without keys, the focus stays on "Succeed" as one action follows another. */}
          {running.map((input) => (
            <li>
              {nameOf(input.owner)}
              <EndButtons {...{ input, onChange }} />
            </li>
          ))}
          {running.length === 0 && <li class="muted">No action is waiting for you.</li>}
        </Group>
      )}
      {inputs.length > FEW && <SearchField label="Find an input" value={search} onSearch={setSearch} />}
      {groups.map(
        ([name, rows]) =>
          rows.length > 0 && (
            <Group name={name}>
              {rows.map((input) => (
                <li key={input.key}>
                  {nameOf(input.owner, input.role)}
                  <Control {...{ input, onChange }} />
                </li>
              ))}
            </Group>
          ),
      )}
      {expressions.length > 0 && (
        <Group name="Expressions">
          {expressions.map((shown) => (
            <li class="caveat">
              {nameOf(shown.owner, shown.role)}
              <ExpressionLine {...shown} />
            </li>
          ))}
        </Group>
      )}
      {inputs.length === 0 && <Empty>No task needs an answer from you. Edit variables, or send events.</Empty>}
      {caveats.length + unmade.length + skipped.size > 0 && (
        <Group name="Not as in the game">
          {caveats.map(({ owner, text }) => (
            <li class="caveat">
              {nameOf(owner)}
              <span class="muted">{text}</span>
            </li>
          ))}
          {skipped.size > 0 && (
            <li class="caveat muted">
              These call no function, so set their variables yourself: {[...skipped].join(', ')}.
            </li>
          )}
          {unmade.map((name) => (
            <li class="caveat muted">
              The game makes {quote(name)}. Here it is unset until you give it a value, which is kept.
            </li>
          ))}
        </Group>
      )}
      {transport.isPaused && <p class="hint muted">Changes take effect in the next tick.</p>}
    </fieldset>
  );
}

/** The inputs of the selected task, and how it differs from the game's. */
export function OwnControls({ controls, onChange }: ControlsProps & { controls?: TaskControls }): VNode | null {
  if (!controls || controls.inputs.length + controls.notes.length === 0) return null;
  return (
    <fieldset class="own-controls" aria-label="Stand-in">
      {controls.inputs.map((input) => (
        <div key={input.key}>
          {input instanceof Ending ? (
            <EndButtons {...{ input, onChange }} />
          ) : (
            <span>{input.role || 'Its answer'}</span>
          )}
          <Control {...{ input, onChange }} />
        </div>
      ))}
      {controls.notes.map(({ text }) => (
        <p class="muted">{text}</p>
      ))}
    </fieldset>
  );
}

/** The values that the selected task's expressions have now. */
export function OwnExpressions({ values }: { values: readonly ExpressionValue[] }): VNode | null {
  if (values.length === 0) return null;
  return (
    <div class="own-expressions" role="group" aria-label="Its expressions now">
      {values.map((shown) => (
        <ExpressionLine {...shown} />
      ))}
    </div>
  );
}

function ExpressionLine({ text, value, problem }: ExpressionValue): VNode {
  return (
    <p class="expression-value">
      <code>{text}</code>
      {problem === undefined ? (
        <span>
          <span class="muted">now</span> <b>{value}</b>
        </span>
      ) : (
        <span class="problem-error">{problem}</span>
      )}
    </p>
  );
}

function Group({ name, children }: { name: string; children: ComponentChildren }): VNode {
  return (
    <section aria-label={name}>
      <h3>{name}</h3>
      <ul>{children}</ul>
    </section>
  );
}
