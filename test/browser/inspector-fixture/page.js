// Gives the tests and the benchmark a game to drive, as `game`.
import * as debug from 'ticktree/debug';
import { BehaviorManager } from 'ticktree';
import { mountInspector } from 'ticktree/inspector';
import { viewOf } from '../../../src/debug/view/tree-view';
import { mountViewer } from '../../../src/tools/inspector/mount-viewer';
import { scout } from './scout.js';
import * as trees from './trees.js';

const { document } = globalThis;
const element = document.querySelector('main');
const manager = new BehaviorManager();
const game = {
  ...trees,
  ...debug,
  scout,
  manager,
  element,
  viewOf,
  mountInspector,
  definition: trees.sentry(),
  selections: [],
  keys: [],
  spawn(count, definition = game.definition) {
    const first = manager.trees.length + 1;
    for (let index = 0; index < count; index++) manager.spawn(definition, { name: `Guard ${first + index}`, phase: 0 });
  },
  mount(options) {
    game.inspector = mountInspector(element, manager, { onSelect: (tree) => game.selections.push(tree), ...options });
  },
  view: (subject, options) => void mountViewer(element, subject, options),
  run(ticks = 1) {
    for (let tick = 0; tick < ticks; tick++) manager.update(0.1);
  },
};
globalThis.game = game;
for (const type of ['keydown', 'keyup']) document.addEventListener(type, ({ key }) => game.keys.push(`${type} ${key}`));
