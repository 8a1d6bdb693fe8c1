import { Queue } from '../queue';
import type { Drawing } from './drawing';

const FORGOTTEN: Drawing = {
  shapes: [],
  problem: 'Its shapes of this tick were dropped, to make room for later ones.',
};

/**
 * Bounds the shapes of the drawings that have been replaced, by emptying the oldest. Their entries stay, so a task that
 * draws a lot shortens the history of the map, and not that of the tasks.
 */
export class PastDrawings {
  private readonly kept = new Queue<Drawing>();
  private readonly added = new WeakSet<Drawing>();
  private total = 0;

  constructor(private readonly mostShapes: number) {}

  /** Whether a drawing may be emptied. A tree that is recorded again has to store such a drawing anew. */
  has(drawing: Drawing): boolean {
    return this.added.has(drawing);
  }

  add(drawing: Drawing | undefined): void {
    // With no limit, the queue would only keep alive what the recording has forgotten.
    if (!drawing?.shapes.length || this.mostShapes === Infinity || this.has(drawing)) return;
    this.added.add(drawing);
    this.kept.push(drawing);
    this.total += drawing.shapes.length;
    while (this.total > this.mostShapes) {
      const oldest = this.kept.shift();
      this.total -= oldest.shapes.length;
      Object.assign(oldest, FORGOTTEN);
    }
  }
}
