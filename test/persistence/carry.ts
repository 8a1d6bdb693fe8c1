// The two ways in which an agent meets a new definition, behind one call, so that a test can ask the same of both.
import { Action, BehaviorManager, TreeBuilder } from 'ticktree';

export const stored = (snapshot) => JSON.parse(JSON.stringify(snapshot));
export const treeOf = (fragment, name = 'T') => new TreeBuilder(name).use(fragment).build();

export function play(manager, frames, seconds = 1) {
  for (let frame = 0; frame < frames; frame++) manager.update(seconds);
}

/** A tree in a manager of its own, after one frame. */
export function started(definition, agent = 1, options = {}) {
  const tree = new BehaviorManager({ logger() {} }).spawn(definition, agent, options);
  tree.manager.update(1);
  return tree;
}

/** Saves the manager of a tree, and gives the tree that takes its place in a new one. */
export function load(tree, definition = tree.definition, { encode, inFlight, definitions = [], ...options } = {}) {
  const snapshot = stored(tree.manager.snapshot({ encode, inFlight }));
  const trees = new BehaviorManager().restoreAll(snapshot, { definitions: [definition, ...definitions], ...options });
  return trees[tree.manager.trees.indexOf(tree)];
}

export function swap(tree, definition) {
  tree.manager.swap(tree.definition, definition);
  return tree;
}

export const WAYS = [
  ['swap', swap],
  ['load', load],
];

/** An action class of this type that runs for ever. `fields` gives those of each new instance. */
export function typed(type, fields = () => ({}), update = () => {}) {
  return class extends Action {
    static meta = { type };
    constructor() {
      super();
      Object.assign(this, fields());
    }
    onUpdate() {
      update(this);
      return 'running';
    }
  };
}
