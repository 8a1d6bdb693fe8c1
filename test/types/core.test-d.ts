import { Blackboard, CoreBuilder, CoreManager, Idle } from 'ticktree/core';
import { record, toStatusText } from 'ticktree/debug';

const definition = new CoreBuilder('Idler').action(Idle).build();
const manager = new CoreManager();
const tree = manager.spawn(definition);

record(manager, { trees: [tree] });
toStatusText(tree);
tree.manager.spawn(tree.definition);

// A core tree does not offer what only a BehaviorManager can do.
// @ts-expect-error No saving.
tree.snapshot();
// @ts-expect-error No hot reload.
tree.swap(definition);
// @ts-expect-error No change of squad.
tree.join(new Blackboard());
// @ts-expect-error No change of squad.
tree.leave(new Blackboard());
// @ts-expect-error No change of group.
tree.group = 'north';
// @ts-expect-error No searching.
tree.manager.find();
// @ts-expect-error The same for the trees that the manager lists.
manager.trees[0].snapshot();
