// `ticktree compile` writes miner.js.
import { CoreManager } from 'ticktree/core';
import miner, { variables } from './miner.js';

const manager = new CoreManager();
const tree = manager.spawn(miner, { report: '' });
tree.blackboard.set(variables.strength, 3);
manager.update(1);
console.log(tree.agent.report);
