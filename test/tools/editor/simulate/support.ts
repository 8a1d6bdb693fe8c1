import { TaskRegistry } from 'ticktree/data';
import { explain } from 'ticktree/debug';
import { loadSubject } from '../../../../src/tools/editor/simulate/load';
import { Memory } from '../../../../src/tools/editor/simulate/memory';
import { Simulator } from '../../../../src/tools/editor/simulate/simulator';
import { paletteOf } from '../../../../src/tools/server/editor/palette';

export async function simulate(data, { registry = new TaskRegistry(), files = {}, memory = new Memory() } = {}) {
  const readFile = async (path) => files[path];
  const definition = await loadSubject({ data, path: 'tree.json', palette: paletteOf(registry), readFile });
  const simulator = new Simulator(definition, memory);
  const input = (label) => simulator.inputs.find((candidate) => candidate.label === label);
  return {
    simulator,
    tree: simulator.selected,
    input,
    labels: simulator.inputs.map(({ label }) => label),
    why: (name) => explain(simulator.recording, simulator.selected, name).text,
    /** Sets inputs, makes one tick, and names the stand-in actions that are then running. */
    step(values = {}) {
      for (const [label, value] of Object.entries(values)) input(label).value = value;
      simulator.transport.step();
      return simulator.inputs.filter(({ isRunning }) => isRunning).map(({ label }) => label);
    },
  };
}
