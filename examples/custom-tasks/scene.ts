import { BehaviorManager } from 'ticktree';
import { Timeline } from '../timeline';
import type { PlayerState } from './player';
import { ferryTree, type Ferry } from './tree';

const FRAME = 0.5;
const DURATION = 15;

const playerScript = new Map<number, PlayerState>([
  [1, 'calling'],
  [6, 'ready'],
]);

/** A player calls the ferry, and then keeps it waiting. */
export function playScene(): Timeline {
  const timeline = new Timeline();
  const ferry: Ferry = {
    position: { x: 0, y: 0 },
    player: { state: 'away' },
    say(text) {
      timeline.add(`ferry at (${this.position.x}, ${this.position.y}): "${text}"`);
    },
  };
  const manager = new BehaviorManager();
  manager.spawn(ferryTree, ferry);

  for (let time = FRAME; time <= DURATION; time += FRAME) {
    timeline.now = time;
    const state = playerScript.get(time);
    if (state) {
      ferry.player.state = state;
      timeline.add(`player is ${state}`);
    }
    manager.update(FRAME);
  }
  return timeline;
}
