import { addEntity, createEntityIndex, createWorld, entityExists, getId, removeEntity, withVersioning } from 'bitecs';
import { arrayAccessors } from 'ticktree/spatial';

const entities = createEntityIndex(withVersioning());
const ecs = createWorld(entities);
export const Position = { x: new Float64Array(1000), y: new Float64Array(1000) };
export const index = (id: number): number => getId(entities, id);

export const spatial = arrayAccessors({ position: Position, index, exists: (id) => entityExists(ecs, id) });

// bitecs 0.4.0 files a versioned entity under its whole id, but looks it up by its index. Unless the entry is
// mended after each change, `entityExists` is false for some living entities, and `removeEntity` ignores them.
function mend(at: number): void {
  entities.sparse[index(entities.dense[at])] = at;
}

export function add(): number {
  const id = addEntity(ecs);
  mend(entities.sparse[id]);
  return id;
}

export function remove(id: number): void {
  const at = entities.sparse[id];
  removeEntity(ecs, id);
  mend(at);
}
