import { BehaviorManager, Blackboard, type ManagerSnapshot, type TreeDefinition } from 'ticktree';
import { checkpoint, rewind } from 'ticktree/rollback';
import { boss, raider } from './enemies';
import { soldier } from './soldier';
import { worker } from './worker';
import { createColony, passTime, readComponents, writeComponents, type Colony } from './world';

export const STEP = 1 / 20;

interface Save {
  components: number[][];
  trees: ManagerSnapshot;
}

/** The world and the trees that decide for it, moved through time together. */
export class Game {
  readonly world: Colony;
  readonly manager: BehaviorManager;
  private readonly squads: Blackboard[];

  constructor(workers: number) {
    const world = (this.world = createColony(workers));
    const manager = (this.manager = new BehaviorManager({ world, seed: 1 }));
    this.squads = world.villages.flatMap(({ squads }) => squads);
    for (const { workers, soldiers, enemies, squads } of world.villages) {
      for (const id of workers) manager.spawn(worker, id);
      for (const id of soldiers) manager.spawn(soldier, id, { share: [squads[id % squads.length]] });
      for (const id of enemies) manager.spawn(id === world.boss ? boss : raider, id);
    }
  }

  step(): void {
    // The inspector pauses the manager, and the world has to stand still with it.
    if (!this.manager.paused) passTime(this.world, STEP);
    this.manager.update(STEP);
  }

  save(): string {
    // A squad is saved as its place in the list, so that the loaded trees share this world's own blackboards.
    const encode = (value: unknown): unknown => (value instanceof Blackboard ? this.squads.indexOf(value) : undefined);
    return JSON.stringify({ components: readComponents(this.world), trees: this.manager.snapshot({ encode }) });
  }

  /** The workers' tree may have been patched since the save. */
  load(text: string, workerTree: TreeDefinition<number> = worker): void {
    const { components, trees } = JSON.parse(text) as Save;
    this.manager.destroyAll();
    writeComponents(this.world, components);
    this.manager.restoreAll(trees, {
      definitions: [workerTree, soldier, raider, boss],
      decode: (index) => this.squads[index as number],
      ifChanged: 'adapt',
    });
  }

  /** Returns the function that takes the game back to this moment. */
  mark(): () => void {
    const components = readComponents(this.world);
    const trees = checkpoint(this.manager);
    return () => {
      writeComponents(this.world, components);
      rewind(this.manager, trees);
    };
  }
}
