import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { BehaviorManager, variable, type BehaviorTree } from 'ticktree';
import { loadTree } from 'ticktree/data';
import { Timeline } from '../timeline';
import registry, { type Arena, type Enemy } from './tasks';

export type Kind = 'grunt' | 'elite' | 'archer' | 'boss';

const FRAME = 0.25;
// The two variables that the game knows of. The files give their values and limits.
const health = variable('health', 0);
const maxHealth = variable('maxHealth', 0);

/** A hero at the origin, and the enemies that come for them. */
export class Fight implements Arena {
  readonly hero = { name: 'hero', position: { x: 0, y: 0 }, health: 400 };
  readonly timeline = new Timeline();
  readonly #manager = new BehaviorManager({ world: this });

  spawn(kind: Kind, distance: number, armor = 0): BehaviorTree<Enemy> {
    const file = fileURLToPath(new URL(`trees/${kind}.json`, import.meta.url));
    const definition = loadTree<Enemy>(readFileSync(file), {
      file,
      registry,
      resolve: (_ref, _fromFile, path) => readFileSync(path),
    });
    const tree = this.#manager.spawn(definition, { name: kind, position: { x: distance, y: 0 }, armor });
    tree.blackboard.set(health, tree.blackboard.get(maxHealth));
    return tree;
  }

  /** The hero strikes an enemy. */
  hit(tree: BehaviorTree<Enemy>, damage: number): void {
    const { agent, blackboard } = tree;
    const absorbed = Math.min(agent.armor, damage);
    const left = Math.max(0, blackboard.get(health) - damage + absorbed);
    agent.armor -= absorbed;
    blackboard.set(health, left);
    this.timeline.add(left > 0 ? `hero hits the ${agent.name}: ${left} health left` : `hero kills the ${agent.name}`);
    if (left === 0) tree.destroy();
  }

  play(seconds: number): void {
    for (let frame = 0; frame < seconds / FRAME; frame++) {
      this.timeline.now += FRAME;
      this.#manager.update(FRAME);
    }
  }
}
