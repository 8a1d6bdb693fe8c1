import { BehaviorManager, Blackboard, type BehaviorTree, type ManagerOptions, type TreeDefinition } from 'ticktree';
import type { Point } from 'ticktree/spatial';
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
    public definition: TreeDefinition<Guard>,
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
    return this.manager.spawn(this.definition, guard, { variables: { route }, share: [squad], group });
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

  /** Moves every guard to another tree, in the middle of whatever it is doing. */
  swap(next: TreeDefinition<Guard>): void {
    const swapped = this.manager.swap(this.definition, next);
    this.definition = next;
    // A swap starts a tree that an error halted, but not one that ran to its end.
    for (const tree of swapped) if (tree.state === 'finished') tree.start();
  }
}
