// A tree's state may point at objects that the snapshot does not own: the constants of a definition and, for one tree's
// snapshot, the values of shared variables. They are saved as copies, each with a note of where the original is.
import { brandOf } from '../../runtime/common/brand';
import { isCollection, isContainer } from '../../runtime/common/same-data';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';

/** The name of a definition, or null for the shared variables, and then the keys that lead from there to an object. */
export type Origin = [root: string | null, ...keys: string[]];

/** A shared variable may hold the whole world, and saving one tree must not cost as much as saving that. */
const MAX_STEPS = 5000;
const MAX_DEPTH = 8;

/** Where the objects around a snapshot can be found. */
export class Origins {
  readonly byObject = new Map<unknown, Origin>();
  /** True if some objects were too many or too deep to look through. */
  isPartial = false;

  add(name: string | null, root: object): void {
    const queue: [object, Origin][] = [[root, [name]]];
    // A definition's root has an entry for each task, and each of those has a few options.
    let steps = MAX_STEPS + 8 * Object.keys(root).length;
    for (const [container, origin] of queue) {
      const size = (container as unknown[]).length ?? (container as Set<unknown>).size;
      if (origin.length > MAX_DEPTH || steps < 0 || (container !== root && size > MAX_STEPS)) {
        this.isPartial = true;
        continue;
      }
      for (const [key, value] of childrenOf(container)) {
        steps--;
        if (!isContainer(value) || this.byObject.has(value) || brandOf(value) === 'variable') continue;
        const path: Origin = [...origin, key];
        this.byObject.set(value, path);
        queue.push([value, path]);
      }
    }
  }
}

/** The root of a definition's origins. */
export function constantsOf({ tasks }: AnyDefinition): object {
  return tasks.map(({ spec }) => spec.options);
}

export function follow(root: unknown, keys: readonly string[]): unknown {
  return keys.reduce((at, key) => (isContainer(at) ? childOf(indexed(at), key) : undefined), root);
}

function childrenOf(container: object): [key: string, value: unknown][] {
  const fields = indexed(container);
  return Object.keys(fields).map((key) => [key, childOf(fields, key)]);
}

function indexed(container: object): object {
  return isCollection(container) ? Array.from(container.values()) : container;
}

/** It calls no getter, since these are the game's own objects. */
function childOf(fields: object, key: string): unknown {
  return Object.getOwnPropertyDescriptor(fields, key)?.value;
}
