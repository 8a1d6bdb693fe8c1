import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { TreeDefinition } from '../../../runtime/definition/tree-definition';
import type { Extension, Focus } from '../../inspector/extension';
import { Page } from '../../inspector/page';
import { isRedrawDue } from '../../inspector/redraw';
import { InputList, OwnControls, OwnExpressions } from './input-list';
import { Ending, Flag } from './inputs';
import type { Memory } from './memory';
import { Simulator } from './simulator';
import { TimeControls } from './time-controls';
import { useOutlook, type EditedTree } from './use-outlook';

interface RunProps {
  definition: TreeDefinition;
  memory: Memory;
  edited: EditedTree;
  docsUrl: string | undefined;
}

/** The inspector's page, with the designer's controls in it. */
export function Run({ definition, memory, edited, docsUrl }: RunProps): VNode {
  const [, setDraws] = useState(0);
  const [runs, setRuns] = useState(0);
  const onChange = (): void => setDraws((draws) => draws + 1);
  const restart = (): void => setRuns(runs + 1);
  const simulator = useMemo(() => new Simulator(definition, memory, onChange), [definition, memory, runs]);
  useEffect(() => keepPlaying(simulator, onChange), [simulator]);
  const outlook = useOutlook(simulator, edited);

  const { selected: tree, lines } = simulator;
  // Inputs belong to the present. Turning them off in the past would drop the focus, and the keys with it.
  const changing =
    ({ playhead }: Focus) =>
    (): void => {
      if (playhead.past !== undefined) playhead.seek(Infinity);
      onChange();
    };
  const extension: Extension = {
    label: 'Simulation',
    outlook,
    list: {
      name: 'Inputs',
      draw: (focus) => <InputList simulator={simulator} onChange={changing(focus)} onSelect={focus.select} />,
    },
    tabs: lines.length > 0 ? [{ name: 'Log', content: <Log lines={lines} /> }] : [],
    tools: ({ playhead }) => <TimeControls {...{ simulator, playhead, onChange }} onRestart={restart} />,
    details: (focus) => (
      <>
        <OwnControls controls={simulator.controlsOf(focus.selected!)} onChange={changing(focus)} />
        {focus.playhead.past === undefined && <OwnExpressions values={simulator.expressionValues(focus.selected)} />}
      </>
    ),
    banner: simulator.isOver && (
      <p class={tree.error ? 'banner' : 'banner finished'} role="alert">
        <span>{tree.error?.message ?? `The tree has ${tree.status === 'success' ? 'succeeded' : 'failed'}.`}</span>
        {!tree.error && <span class="muted">With the setting restartWhenComplete, it would go round again.</span>}
        <button type="button" class="button" onClick={restart}>
          Run again
        </button>
      </p>
    ),
    onKey(key, focus) {
      const { selected } = focus;
      if (key === 'r') return restart();
      if (selected === undefined) return;
      const inputs = simulator.controlsOf(selected)?.inputs ?? [];
      const flag = inputs.find((input) => input instanceof Flag);
      const ending = inputs.find((input) => input instanceof Ending);
      if (key === 't' && flag) flag.value = !flag.value;
      else if ((key === 's' || key === 'x') && ending) ending.tell(key === 's' ? 'success' : 'failure');
      else return;
      changing(focus)();
    },
  };
  return <Page source={simulator} game={simulator} {...{ docsUrl, extension }} />;
}

function Log({ lines }: Pick<Simulator, 'lines'>): VNode {
  return (
    <ol class="lines" aria-label="Logged lines">
      {[...lines].reverse().map(({ time, text }) => (
        <li>
          <span>{text}</span>
          <small class="muted">{time.toFixed(2)} s</small>
        </li>
      ))}
    </ol>
  );
}

/** Returns the function that stops it. */
function keepPlaying(simulator: Simulator, draw: () => void): () => void {
  let [drawnAt, drawnTick] = [0, 0];
  let before: number | undefined;
  const onFrame = (time: number): void => {
    frame = requestAnimationFrame(onFrame);
    simulator.play((time - (before ?? time)) / 1000);
    before = time;
    const { lastTick } = simulator.recording;
    if (!isRedrawDue(time - drawnAt, lastTick !== drawnTick)) return;
    [drawnAt, drawnTick] = [time, lastTick];
    draw();
  };
  let frame = requestAnimationFrame(onFrame);
  return () => cancelAnimationFrame(frame);
}
