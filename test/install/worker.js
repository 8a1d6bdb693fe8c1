/* global postMessage */
// A worker has no import map.
import * as data from './node_modules/ticktree/dist/data.js';
import * as debug from './node_modules/ticktree/dist/debug.js';
import * as core from './node_modules/ticktree/dist/index.js';
import * as spatial from './node_modules/ticktree/dist/spatial.js';
import * as testing from './node_modules/ticktree/dist/testing.js';
import { runScenario } from './scenario.js';

postMessage(runScenario({ core, data, debug, spatial, testing }).status);
