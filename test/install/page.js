/* global document */
import * as entries from './entries.js';
import { runScenario } from './scenario.js';

const tree = runScenario(entries);
entries.inspector.mountInspector(document.querySelector('aside'), tree.manager).select(tree);
document.querySelector('output').textContent = tree.status;
