// The snapshot was taken after a noise at (3, 4), and before the listener's next call.
import { expect, it } from 'vitest';
import { BehaviorManager, variable } from 'ticktree';
import { SpatialBuilder } from 'ticktree/spatial';
import { read } from './game';

it('hears a noise that was waiting in a snapshot of version 3', () => {
  const noise = variable('noise', null);
  const listener = new SpatialBuilder('Listener').perceive([], { noise, angle: 360, interval: 1 }).idle().build();
  const manager = new BehaviorManager();
  const decode = () => ({ position: { x: 0, y: 0 } });
  const [tree] = manager.restoreAll(JSON.parse(read('noise-snapshot.json', 'v3')), { definitions: [listener], decode });
  expect(tree.blackboard.get(noise)).toBeNull();
  manager.update(1);
  expect(tree.blackboard.get(noise)).toMatchObject({ x: 3, y: 4 });
});
