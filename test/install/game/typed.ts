import { BehaviorManager } from 'ticktree';
import miner, { variables } from './miner.tree.json';

const manager = new BehaviorManager();
export const strength: number = manager.spawn(miner, { report: '' }).blackboard.get(variables.strength);
// @ts-expect-error The file has no such variable.
manager.spawn(miner, { report: '' }, { variables: { strenght: 3 } });
