// What the game that wrote the files in v3/ adds to `game.ts`. The traces there depend on what it does.
import { Action, Blackboard, event, TreeBuilder, variable } from 'ticktree';
import { loadTree } from 'ticktree/data';
import { SpatialBuilder } from 'ticktree/spatial';
import * as earlier from './game';

export class Point {
  x = 0;
  step() {
    return ++this.x;
  }
}

class Stride extends Action {
  static meta = { type: 'stride' };
  at = new Point();
  length = 2;
  onUpdate() {
    this.steps = (this.steps ?? 0) + 1;
    this.agent.note(`stride ${this.at.step() * this.length} ${this.steps} ${this.blackboard.get(keys.home).step()}`);
    return 'running';
  }
}

class Tally extends Action {
  static meta = { type: 'tally' };
  #count = 0;
  onUpdate() {
    this.agent.note(`tally ${++this.#count}`);
    return 'running';
  }
  onSave() {
    return [this.#count];
  }
  onRestore([count]) {
    this.#count = count;
  }
}

export const bell = event('bell');
export const keys = {
  home: variable('home', () => new Point()),
  foe: variable('foe', null, { entity: true }),
  stop: variable('stop', null),
  marks: variable('marks', []),
  things: variable('things', null),
};

/** The patch of a later build changes `damage`. */
export const kitWith = (damage) =>
  new TreeBuilder('Kit')
    .declare(
      ...Object.values(keys),
      variable('damage', () => ({ damage })),
    )
    .parallel()
    .action(Stride)
    .action(Tally)
    .repeat()
    .forEach([{ x: 1 }, { x: 2 }, { x: 3 }], keys.stop)
    .sequence()
    .do('Stop', (npc, context) => void npc.note(`stop ${context.get(keys.stop).x}`))
    .wait(1)
    .end()
    .returnSuccess()
    .async('Ask', () => new Promise(() => {}), { inFlight: 'fail' })
    .end()
    .build();

export const kit = kitWith(8);
export const sentry = new SpatialBuilder('Sentry')
  .perceive([], { interval: 0, memory: 3, noise: variable('noise', null) })
  .patrol(
    [
      { x: 2, y: 0 },
      { x: 4, y: 0 },
      { x: 6, y: 0 },
    ],
    { speed: 5.5, mode: 'pingPong' },
  )
  .build();
export const [clerk, worker, scout] = ['claims', 'states', 'choosing'].map((name) =>
  loadTree(earlier.read(`${name}-tree.json`, 'v2')),
);
export const sleeper = new TreeBuilder('Sleeper').wait(4).build();
export const definitions = [...earlier.definitions, clerk, worker, kit, sentry, sleeper];
export const world = { name: 'world' };
export const newManager = () => earlier.newManager({ world });

/** The squad that `encode` knows is saved as this text. */
export const RED = 'red';
export const redSquad = () => new Blackboard([variable('rank', 3)]);
export const decode = (saved) => (saved === RED ? redSquad() : earlier.decode(saved));
