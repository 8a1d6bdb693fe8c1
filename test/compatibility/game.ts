// The code of the game that wrote the files in v1/, v2/ and v3/. The traces there depend on what it does.
import { readdirSync, readFileSync } from 'node:fs';
import { Action, BehaviorManager, param } from 'ticktree';
import { loadTree, TaskRegistry } from 'ticktree/data';

export const read = (name, folder = 'v1') => readFileSync(new URL(`${folder}/${name}`, import.meta.url), 'utf8');

/** The texts of the files in `v2/` whose names end like this. */
export const readAll = (ending) =>
  readdirSync(new URL('v2', import.meta.url))
    .filter((name) => name.endsWith(ending))
    .map((name) => read(name, 'v2'));

export class Npc {
  position = { x: 0, y: 0 };
  forward = { x: 1, y: 0 };
  hunger = 1;
  #calls = [];

  get navigator() {
    return { findPath: (from, to) => (this.note('findPath'), [{ x: from.x + 0.5, y: from.y + 0.5 }, { ...to }]) };
  }

  note(what) {
    this.#calls.push(what);
    return 'success';
  }

  agrees() {
    return true;
  }

  /** What has happened to it since the last time. */
  report() {
    const numbers = [this.position.x, this.position.y, this.forward.x, this.hunger].map((n) => n.toFixed(3));
    return [...numbers, ...this.#calls.splice(0)].join(' ');
  }
}

class Dig extends Action {
  depth = param(1);
  dug = 0;

  onUpdate() {
    return ++this.dug % this.depth.value === 0 ? 'success' : 'running';
  }

  onAbort() {
    this.deferAbort();
  }
}

export const registry = new TaskRegistry().add({
  Dig,
  yes: () => true,
  isHungry: (npc) => npc.hunger > 0,
  score: (npc) => npc.hunger,
  look: (npc) => npc.note('look'),
  tidy: (npc) => npc.note('tidy'),
  fetch: (npc) => (npc.note('fetch'), new Promise(() => {})),
  *stroll(npc) {
    npc.note('stroll');
    yield 2;
  },
  newBag: () => new Map(),
});

export const errand = loadTree(read('errand.json'), { registry });
export const everything = loadTree(read('tree.json'), { registry, file: 'tree.json', resolve: (name) => read(name) });
export const definitions = [everything, errand];

export const encode = (value) => (value instanceof Npc ? { ...value } : undefined);
export const decode = (saved) => Object.assign(new Npc(), saved);

export const newManager = (options = {}) => new BehaviorManager({ logger() {}, onError() {}, ...options });

const FRAMES = 24;
const LETTERS = { inactive: '.', running: 'r', success: 'S', failure: 'F' };
const TRACED_VARIABLES = ['item', 'index', 'heard', 'holders', 'food', 'count', 'alert', 'weather'];

/** Runs the trees on. For each, it gives a line per frame, and then a line per task with a letter per frame. */
export function traceOf(manager) {
  const traces = manager.trees.map((tree) => ({ tree, frames: [], rows: tree.definition.tasks.map(() => '') }));
  for (let frame = 0; frame < FRAMES; frame++) {
    if (frame === 12) for (const { tree } of traces) if (tree.state === 'paused') tree.resume();
    if (frame === 16) for (const { tree } of traces) tree.agent.hunger = 0;
    manager.update(0.25);
    for (const { tree, frames, rows } of traces) {
      const names = TRACED_VARIABLES.filter((name) => tree.definition === everything || name === 'count');
      const values = JSON.stringify(names.map((name) => tree.blackboard.get(name)));
      frames.push(`${tree.time} ${tree.state} ${values} ${tree.agent.report()}`);
      tree.definition.tasks.forEach(({ id }, index) => (rows[index] += LETTERS[tree.statusOf(id)]));
    }
  }
  return traces.flatMap(({ tree, frames, rows }, number) => [
    `# tree ${number}`,
    ...frames,
    ...rows.flatMap((row, index) => (/[^.]/.test(row) ? `${row} ${tree.definition.tasks[index].id}` : [])),
  ]);
}
