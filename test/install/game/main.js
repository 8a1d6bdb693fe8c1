/* global document */
import { BehaviorManager } from 'ticktree';
import { hotReload } from 'ticktree/hot';
import miner from './miner.tree.json';

const manager = new BehaviorManager();
hotReload(manager);
const { agent } = manager.spawn(miner, { report: '' });
setInterval(() => {
  manager.update(0.05);
  document.querySelector('output').textContent = agent.report;
}, 50);
