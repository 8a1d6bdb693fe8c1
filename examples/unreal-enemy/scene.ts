import { BehaviorManager } from 'ticktree';
import { Timeline } from '../timeline';
import { Enemy, type Level, type Player } from './enemy';
import { enemyTree } from './tree';

const FRAME = 0.125;
const DURATION = 14;

export interface Scene {
  readonly timeline: Timeline;
  /** Where the enemy was after each frame. */
  readonly track: { time: number; x: number; z: number }[];
}

/** Ada arrives while the enemy looks around, Bo steps in closer during the fight, and both leave. */
export function playScene(level: Level = {}, seed = 1): Scene {
  const timeline = new Timeline();
  const track: Scene['track'] = [];
  const players: Player[] = [];
  const enemy = new Enemy(level, players, (text) => timeline.add(`enemy ${text}`));
  const manager = new BehaviorManager({ seed });
  manager.spawn(enemyTree, enemy);

  manager.tick();
  for (let time = FRAME; time < DURATION; time += FRAME) {
    timeline.now = time;
    if (time === 3) {
      timeline.add('Ada arrives');
      players.push({ name: 'Ada', position: { x: 14, y: 0, z: 0 } });
    } else if (time === 9) {
      timeline.add('Bo drops in beside the enemy');
      players.push({ name: 'Bo', position: { ...enemy.position, x: enemy.position.x + 1.5 } });
    } else if (time === 11) {
      timeline.add('Ada and Bo leave');
      players.length = 0;
    }
    enemy.animator.update(FRAME);
    manager.update(FRAME);
    track.push({ time, x: enemy.position.x, z: enemy.position.z });
  }
  return { timeline, track };
}
