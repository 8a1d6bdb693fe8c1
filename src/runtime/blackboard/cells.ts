import { cached } from '../common/cached';
import type { Cell } from './cell';

/** Where in an array each of a definition's variables lies. All its agents share one. */
export type Slots = ReadonlyMap<string, number>;

export const slotsOf: (declared: ReadonlyMap<string, unknown>) => Slots = /* @__PURE__ */ cached(
  (declared) => new Map(Array.from(declared.keys(), (name, slot) => [name, slot])),
);

/** A blackboard's cells by name. The declared ones are in an array, since a `Map` would cost an agent more than its variables do. */
export class Cells {
  readonly slotted: (Cell | undefined)[];
  others: Map<string, Cell> | null = null;

  constructor(readonly slots: Slots) {
    this.slotted = new Array(slots.size);
  }

  get(name: string): Cell | undefined {
    const slot = this.slots.get(name);
    return slot === undefined ? this.others?.get(name) : this.slotted[slot];
  }

  set(name: string, cell: Cell): void {
    const slot = this.slots.get(name);
    if (slot === undefined) (this.others ??= new Map()).set(name, cell);
    else this.slotted[slot] = cell;
  }

  /** A new list: the declared variables in their order, then the others in the order of their first use. */
  entries(): [name: string, cell: Cell][] {
    const entries: [string, Cell][] = [];
    this.slots.forEach((slot, name) => this.slotted[slot] && entries.push([name, this.slotted[slot]]));
    this.others?.forEach((cell, name) => entries.push([name, cell]));
    return entries;
  }
}
