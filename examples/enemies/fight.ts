import { BehaviorManager, type BehaviorTree, type ManagerSnapshot } from 'ticktree';
import { checkpoint, rewind } from 'ticktree/rollback';
import { Timeline } from '../timeline';
import { advance } from './animation';
import type { Arena, Enemy } from './tasks';
import archer from './trees/archer.tree.json';
import boss from './trees/boss.tree.json';
import elite from './trees/elite.tree.json';
import grunt, { events, variables } from './trees/grunt.tree.json';

const kinds = { grunt, elite, archer, boss };
export type Kind = keyof typeof kinds;

/** All of the fight that is not in its trees. */
interface Scene {
  readonly now: number;
  readonly hero: Arena['hero'];
  readonly enemies: Enemy[];
}

const FRAME = 0.25;
// Keys with one name are one variable or event, so the grunt's serve for every kind.
const { health, maxHealth } = variables;
const { hit, marker } = events;

/** A hero at the origin, and the enemies that come for them. */
export class Fight implements Arena {
  readonly hero = { name: 'hero', position: { x: 0, y: 0 }, health: 400 };
  readonly timeline = new Timeline();
  readonly #enemies: Enemy[] = [];
  readonly #manager = new BehaviorManager({ world: this });

  get trees(): BehaviorTree<Enemy>[] {
    return this.#manager.find<Enemy>();
  }

  spawn(kind: Kind, distance: number, armor = 0): BehaviorTree<Enemy> {
    const enemy: Enemy = { name: kind, position: { x: distance, y: 0 }, armor, animation: null };
    this.#enemies.push(enemy);
    const tree = this.#manager.spawn(kinds[kind], enemy);
    tree.blackboard.set(health, tree.blackboard.get(maxHealth));
    return tree;
  }

  /** The hero strikes an enemy. Its tree decides whether that interrupts it. */
  hit(tree: BehaviorTree<Enemy>, damage: number): void {
    const { agent, blackboard } = tree;
    const absorbed = Math.min(agent.armor, damage);
    const left = Math.max(0, blackboard.get(health) - damage + absorbed);
    agent.armor -= absorbed;
    blackboard.set(health, left);
    this.timeline.add(left > 0 ? `hero hits the ${agent.name}: ${left} health left` : `hero kills the ${agent.name}`);
    if (left > 0) tree.send(hit, damage);
    else tree.destroy();
  }

  play(seconds: number): void {
    for (let frame = 0; frame < seconds / FRAME; frame++) {
      this.timeline.now += FRAME;
      for (const tree of this.trees) {
        const { animation } = tree.agent;
        if (animation) for (const passed of advance(animation, FRAME)) tree.send(marker, passed);
      }
      this.#manager.update(FRAME);
    }
  }

  save(): string {
    return JSON.stringify({ scene: this.#scene(), trees: this.#manager.snapshot({ encode: this.#encode }) });
  }

  load(text: string): void {
    const { scene, trees } = JSON.parse(text) as { scene: Scene; trees: ManagerSnapshot };
    // The old trees stop their animations as they end, so they go before the scene is loaded.
    this.#manager.destroyAll();
    this.#showScene(scene);
    const decode = (id: unknown): unknown => (id === 'hero' ? this.hero : this.#enemies[id as number]);
    this.#manager.restoreAll(trees, { definitions: Object.values(kinds), decode });
  }

  /** Returns a function that rewinds the fight to this frame. */
  checkpoint(): () => void {
    const scene = this.#scene();
    const trees = checkpoint(this.#manager, { encode: this.#encode });
    return () => {
      this.#showScene(scene);
      rewind(this.#manager, trees);
    };
  }

  readonly #encode = (value: unknown): string | number | undefined => {
    const index = this.#enemies.indexOf(value as Enemy);
    return value === this.hero ? 'hero' : index < 0 ? undefined : index;
  };

  #scene(): Scene {
    return structuredClone({ now: this.timeline.now, hero: this.hero, enemies: this.#enemies });
  }

  /** It writes into the objects that are there, since a rewind leaves each tree with its agent. */
  #showScene(scene: Scene): void {
    const { now, hero, enemies } = structuredClone(scene);
    this.timeline.now = now;
    Object.assign(this.hero, hero);
    this.#enemies.splice(0, Infinity, ...enemies.map((enemy, id) => Object.assign(this.#enemies[id] ?? enemy, enemy)));
  }
}
