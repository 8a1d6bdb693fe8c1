import { BehaviourTree, State } from 'mistreevous';

const { SUCCEEDED } = State;

function translate(node) {
  switch (node.type) {
    case 'selector':
    case 'sequence':
      return { type: node.type, children: node.children.map(translate) };
    case 'condition':
      BehaviourTree.register(node.name, node.test);
      return { type: 'condition', call: node.name };
    case 'instant': {
      const { run } = node;
      BehaviourTree.register(node.name, (agent) => {
        run(agent);
        return SUCCEEDED;
      });
      return { type: 'action', call: node.name };
    }
    default:
      throw new Error(`The mistreevous adapter has no translation for a "${node.type}" node.`);
  }
}

/** A tree per agent, since the library keeps state in its nodes. `step` restarts a finished tree by itself. */
export function setUp(tree, agents) {
  const definition = { type: 'root', child: translate(tree) };
  const trees = agents.map((agent) => new BehaviourTree(definition, agent));
  return () => {
    for (let i = 0; i < trees.length; i++) trees[i].step();
  };
}
