import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../../ui/icon';
import { useAttempt } from '../../ui/use-attempt';
import { parseValue, toText } from '../../ui/value-text';
import { Ending, Flag, Score, type Datum, type Input } from './inputs';

interface ControlProps<Kind> {
  input: Kind;
  onChange: () => void;
}

const ENDINGS = [
  ['running', 'Runs until told'],
  ['success', 'Always succeeds'],
  ['failure', 'Always fails'],
] as const;
const RESULTS = [
  ['success', 'Succeed', 'S'],
  ['failure', 'Fail', 'X'],
] as const;

/** Sets an input's lasting value. */
export function Control({ input, onChange }: ControlProps<Input>): VNode {
  if (input instanceof Flag) return <Switch {...{ input, onChange }} />;
  if (input instanceof Score) return <ScoreField {...{ input, onChange }} />;
  if (!(input instanceof Ending)) return <DatumField {...{ input, onChange }} />;
  return (
    <select
      aria-label={`How ${input.label} ends`}
      onChange={({ currentTarget }) => {
        input.value = ENDINGS[currentTarget.selectedIndex][0];
        onChange();
      }}
    >
      {ENDINGS.map(([value, text]) => (
        <option selected={value === input.value}>{text}</option>
      ))}
    </select>
  );
}

/** Ends the action's current run. The button stays pressed until the tick that does so. */
export function EndButtons({ input, onChange }: ControlProps<Ending>): VNode {
  return (
    <span class="end-buttons">
      {RESULTS.map(([result, word, shortcut]) => (
        <button
          type="button"
          class="button"
          data-outcome={result}
          aria-label={`${word} ${input.label}`}
          aria-pressed={input.told === result}
          aria-disabled={!input.isRunning}
          title={`${word} in the next tick (${shortcut}, while the task is selected)`}
          onClick={() => {
            if (input.told === result) input.told = undefined;
            else input.tell(result);
            onChange();
          }}
        >
          <Icon name={result} />
          {word}
        </button>
      ))}
    </span>
  );
}

function Switch({ input, onChange }: ControlProps<Flag>): VNode {
  return (
    <button
      type="button"
      class="value"
      role="switch"
      aria-label={input.label}
      aria-checked={input.value}
      title="Flip it (T, while the task is selected)"
      onClick={() => {
        input.value = !input.value;
        onChange();
      }}
    >
      {String(input.value)}
    </button>
  );
}

function ScoreField({ input, onChange }: ControlProps<Score>): VNode {
  /** Half-typed text, such as a lone minus, which a redraw must leave alone. */
  const [draft, setDraft] = useState<string | undefined>(undefined);
  return (
    <input
      type="number"
      step="any"
      aria-label={input.label}
      aria-invalid={draft === ''}
      value={draft ?? input.value}
      onInput={({ currentTarget: { value, valueAsNumber } }) => {
        setDraft(value);
        if (Number.isFinite(valueAsNumber)) input.value = valueAsNumber;
        onChange();
      }}
      onBlur={() => setDraft(undefined)}
    />
  );
}

function DatumField({ input, onChange }: ControlProps<Datum>): VNode {
  const [draft, setDraft] = useState<string | undefined>(undefined);
  const [attempt, alert] = useAttempt();
  return (
    <>
      <input
        type="text"
        class="datum"
        spellcheck={false}
        aria-label={input.label}
        aria-invalid={alert !== null}
        value={draft ?? toText(input.value)}
        onInput={({ currentTarget: { value } }) => {
          setDraft(value);
          attempt(() => void (input.value = parseValue(value)));
          onChange();
        }}
        onBlur={() => attempt(() => setDraft(undefined))}
      />
      {alert}
    </>
  );
}
