import * as entries from './entries.js';
import { runScenario } from './scenario.js';

console.log(runScenario(entries).status, typeof entries.inspector.mountInspector);
