import library from 'behaviortree';
import { countDown } from './count-down.js';

const { BehaviorTree, Selector, Sequence, Task, SUCCESS, FAILURE, RUNNING } = library;

const frame = { seconds: 0 };

function translate(node) {
  const { test, run, seconds } = node;
  switch (node.type) {
    case 'selector':
      return new Selector({ nodes: node.children.map(translate) });
    case 'sequence':
      return new Sequence({ nodes: node.children.map(translate) });
    case 'condition':
      return new Task({ run: (agent) => (test(agent) ? SUCCESS : FAILURE) });
    case 'instant':
    case 'endless':
      return new Task({
        run(agent) {
          run(agent);
          return SUCCESS;
        },
      });
    case 'timed':
      return new Task({ run: (agent) => (run(agent) === 'running' ? RUNNING : SUCCESS) });
    case 'wait':
      return new Task({ run: (agent) => (countDown(agent, seconds, frame.seconds) ? SUCCESS : RUNNING) });
    default:
      throw new Error(`The behaviortree adapter has no translation for a "${node.type}" node.`);
  }
}

/** Shared nodes, given directly and not through the registry. Each agent is its tree's blackboard. */
export function setUp(tree, agents) {
  const root = translate(tree);
  const trees = agents.map((agent) => new BehaviorTree({ tree: root, blackboard: agent }));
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
