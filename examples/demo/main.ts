import type { BehaviorTree } from 'ticktree';
import { hotReload } from 'ticktree/hot';
import { mountInspector } from 'ticktree/inspector';
import { Game } from './game/game';
import type { Guard } from './game/guard';
import { POSTS } from './game/level';
import guardTree from './guard.tree.json';
import { connectControls } from './page/controls';
import { element, showNotice, updateHud } from './page/hud';
import { watchKeys } from './page/keys';
import { Scene } from './page/scene';

/** After a stall, the game slows down rather than jumps. */
const LONGEST_FRAME = 0.05;

const game = new Game(guardTree, (error) =>
  showNotice(`A guard has stopped until its tree or a task is saved again. ${error.message}`),
);
hotReload(game.manager);

const canvas = element<HTMLCanvasElement>('game');
const scene = new Scene(canvas, game);
const inspector = mountInspector(element('inspector'), game.manager, {
  theme: 'dark',
  onSelect: (tree) => (scene.selected = tree as BehaviorTree<Guard>),
});

function select(tree: BehaviorTree<Guard> | undefined): void {
  if (!tree) return;
  scene.selected = tree;
  inspector.select(tree);
}

const recorded = new WeakSet<BehaviorTree>();

/** The inspector records the last four agents to be selected, so this gives each guard a history from its start. */
function recordGuards(): void {
  for (const tree of game.guards.slice(0, POSTS.length)) {
    if (!recorded.has(tree)) inspector.select(tree);
    recorded.add(tree);
  }
}

recordGuards();
select(game.guards[0]);
canvas.addEventListener('click', (event) => select(scene.guardAt(event)));
connectControls(game, () => {
  // A restart or a load makes new trees for the same people.
  const name = scene.selected?.agent.name;
  recordGuards();
  select(game.guards.find((tree) => tree.agent.name === name) ?? game.guards[0]);
});

const readKeys = watchKeys();
let lastTime: number | undefined;
requestAnimationFrame(function frame(time) {
  requestAnimationFrame(frame);
  const seconds = Math.min((time - (lastTime ?? time)) / 1000, LONGEST_FRAME);
  lastTime = time;
  game.update(seconds, readKeys());
  scene.draw(seconds, element<HTMLInputElement>('gizmos').checked);
  updateHud(game);
});

// For the browser's console: try `game.manager.trees[0].blackboard.set('lead', { x: 12, y: 7 })`.
Object.assign(window, { game });
