import { BehaviourTree, State } from 'mistreevous';

const { SUCCEEDED, RUNNING } = State;

function translate(node) {
  switch (node.type) {
    case 'selector':
    case 'sequence':
      return { type: node.type, children: node.children.map(translate) };
    case 'condition':
      BehaviourTree.register(node.name, node.test);
      return { type: 'condition', call: node.name };
    case 'instant':
    case 'endless': {
      const { run } = node;
      BehaviourTree.register(node.name, (agent) => {
        run(agent);
        return SUCCEEDED;
      });
      return { type: 'action', call: node.name };
    }
    case 'timed': {
      const { run } = node;
      BehaviourTree.register(node.name, (agent) => (run(agent) === 'running' ? RUNNING : SUCCEEDED));
      return { type: 'action', call: node.name };
    }
    case 'wait':
      // The library counts the frame in which a wait starts. One more millisecond makes it last one more frame.
      return { type: 'wait', duration: node.seconds * 1000 + 1 };
    default:
      throw new Error(`The mistreevous adapter has no translation for a "${node.type}" node.`);
  }
}

/** A tree per agent, since the library keeps state in its nodes. `step` restarts a finished tree by itself. */
export function setUp(tree, agents) {
  const definition = { type: 'root', child: translate(tree) };
  const frame = { seconds: 0 };
  const options = { getDeltaTime: () => frame.seconds };
  const trees = agents.map((agent) => new BehaviourTree(definition, agent, options));
  return {
    tickAll(seconds) {
      frame.seconds = seconds;
      for (let i = 0; i < trees.length; i++) trees[i].step();
    },
    tickOne(index, seconds) {
      frame.seconds = seconds;
      trees[index].step();
    },
  };
}
