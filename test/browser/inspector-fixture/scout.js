import { Action, variable } from 'ticktree';
import { SpatialBuilder } from 'ticktree/spatial';
import { MARKUP } from './trees.js';

const spot = variable('spot', null);
const spots = variable('spots', []);

class Graffiti extends Action {
  onUpdate() {
    return 'running';
  }

  onDrawGizmos(draw) {
    draw.text({ ...this.agent.position, x: -20 }, MARKUP, 'red;background:url(/leak)');
    throw new Error(MARKUP);
  }
}

/** It picks the point that is 8 along x, and walks there at 1 unit a second. */
// prettier-ignore
export const scout = new SpatialBuilder('Scout')
  .perceive([], { name: 'Senses', range: 5, target: variable('foe', null), noise: variable('noise', null) })
  .sequence()
    .ringPoints(spots, 8, { count: 4 })
    .pickBest(spots, spot, { name: 'Choose', score: ({ x }) => x / 10 })
    .moveTo(spot, { name: 'Walk' })
    .action(Graffiti, { name: 'Scribble' })
  .end()
  .build();
