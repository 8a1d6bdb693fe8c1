import { BehaviorManager } from 'ticktree';
import { Timeline } from '../timeline';
import { bossTree, health, taunted } from './tree';

const FRAME = 0.5;
const DURATION = 20;

export interface Script {
  readonly tauntAt?: number;
  readonly killAt?: number;
}

export function playScene({ tauntAt, killAt }: Script): Timeline {
  const timeline = new Timeline();
  const manager = new BehaviorManager();
  const tree = manager.spawn(bossTree, { report: (text) => timeline.add(`boss: ${text}`) });

  manager.tick();
  for (let time = FRAME; time < DURATION; time += FRAME) {
    timeline.now = time;
    if (time === tauntAt) {
      timeline.add('player taunts the boss');
      tree.send(taunted);
    }
    if (time === killAt) {
      timeline.add('player lands the last blow');
      tree.blackboard.set(health, 0);
    }
    manager.update(FRAME);
  }
  return timeline;
}
