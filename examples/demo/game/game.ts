import { BehaviorManager, Blackboard, type BehaviorTree, type ManagerOptions, type TreeDefinition } from 'ticktree';
import type { Point } from 'ticktree/spatial';
import type { variables } from '../guard.tree.json';
import { Guard } from './guard';
import { POSTS } from './level';
import { Player, type Input } from './player';
import { alarm, intruder } from './variables';

export type Outcome = 'playing' | 'won' | 'caught';

/** The rules. It knows no canvas and no keyboard, so it runs in Node too. */
export class Game {
  readonly manager: BehaviorManager;
  player = new Player();
  /** How long the last `manager.update` took. */
  aiMilliseconds = 0;

  constructor(
    readonly definition: TreeDefinition<Guard, unknown, typeof variables>,
    onError?: ManagerOptions['onError'],
  ) {
    this.manager = new BehaviorManager({ seed: 1, stagger: true, onError });
    this.restart();
  }

  get guards(): readonly BehaviorTree<Guard>[] {
    return this.manager.trees as readonly BehaviorTree<Guard>[];
  }

  get hasCrowd(): boolean {
    return this.guards.length > POSTS.length;
  }

  get outcome(): Outcome {
    if (this.player.health <= 0) return 'caught';
    return this.player.theft >= 1 ? 'won' : 'playing';
  }

  restart(): void {
    for (const tree of this.guards) tree.destroy();
    this.player = new Player();
    this.manager.globals.set(intruder, this.player);
    const squads: Record<string, Blackboard> = {};
    for (const { name, squad, route } of POSTS) this.spawn(name, route, (squads[squad] ??= new Blackboard([alarm])));
  }

  spawn(name: string, route: readonly Point[], squad: Blackboard, group = 'posts'): BehaviorTree<Guard> {
    const guard = new Guard(name, route[0]);
    return this.manager.spawn(this.definition, guard, { variables: { route: [...route] }, share: [squad], group });
  }

  update(seconds: number, input: Input): void {
    // The inspector's pause and breakpoints set this.
    if (this.manager.paused) return;
    if (this.outcome === 'playing') this.player.update(seconds, input);
    else this.manager.globals.clear(intruder);

    const { health } = this.player;
    const started = performance.now();
    this.manager.update(seconds);
    this.aiMilliseconds = performance.now() - started;
    // Nobody would last long enough to watch the crowd.
    if (this.hasCrowd) this.player.health = health;
  }
}
