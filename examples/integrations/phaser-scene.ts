import Phaser from 'phaser';
import { BehaviorManager, variable } from 'ticktree';
import { SpatialBuilder, type Mover, type Point } from 'ticktree/spatial';

const owner = variable<Point | null>('owner', null);

// prettier-ignore
const dogTree = new SpatialBuilder<Mover>('Dog', { restartWhenComplete: true })
  .selector()
    .sequence('Follow', { abort: 'both' })
      .isWithinDistance(owner, 200)
      .moveTo(owner, { speed: 300, acceptanceRadius: 20 })
    .end()
    .patrol([{ x: 50, y: 50 }, { x: 250, y: 50 }], { speed: 100 })
  .end()
  .build();

/** A dog that runs up and down, and follows the pointer when that comes near. */
export class Yard extends Phaser.Scene {
  manager!: BehaviorManager;
  dog!: Phaser.GameObjects.Arc;

  // Phaser reuses the scene's object when it restarts, so each run gets its manager here.
  create(): void {
    this.manager = new BehaviorManager();
    this.dog = this.add.circle(50, 50, 12, 0xffaa33);

    // A game object has x and y, so it serves as its own position.
    const tree = this.manager.spawn(dogTree, { position: this.dog });
    this.dog.once(Phaser.GameObjects.Events.DESTROY, () => tree.destroy());
    this.input.on(Phaser.Input.Events.POINTER_MOVE, (pointer: Phaser.Input.Pointer) =>
      tree.blackboard.set(owner, { x: pointer.worldX, y: pointer.worldY }),
    );
  }

  override update(_time: number, milliseconds: number): void {
    this.manager.update(milliseconds / 1000);
  }
}

export const game = new Phaser.Game({ type: Phaser.CANVAS, width: 640, height: 400, scene: Yard });
