import blueshell from 'blueshell';
import { resumes } from '../workloads/nodes.js';
import { countDown } from './count-down.js';

const { Action, LatchedSelector, LatchedSequence, Predicate, Selector, Sequence, rc } = blueshell;
const { SUCCESS, RUNNING } = rc;

class Leaf extends Action {
  constructor(name, node) {
    super(name);
    this.node = node;
  }
}

class Instant extends Leaf {
  onEvent(agent) {
    this.node.run(agent);
    return SUCCESS;
  }
}

class Timed extends Leaf {
  onEvent(agent) {
    return this.node.run(agent) === 'running' ? RUNNING : SUCCESS;
  }
}

class Wait extends Leaf {
  onEvent(agent, seconds) {
    return countDown(agent, this.node.seconds, seconds) ? SUCCESS : RUNNING;
  }
}

function translate(node, index) {
  // The library joins and hashes a node's path at every look at its storage, so one-letter names are the fastest.
  const name = (index + 10).toString(36);
  switch (node.type) {
    case 'selector':
      return new (resumes(node) ? LatchedSelector : Selector)(name, node.children.map(translate));
    case 'sequence':
      return new (resumes(node) ? LatchedSequence : Sequence)(name, node.children.map(translate));
    case 'condition':
      return new Predicate(name, node.test);
    case 'instant':
    case 'endless':
      return new Instant(name, node);
    case 'timed':
      return new Timed(name, node);
    case 'wait':
      return new Wait(name, node);
    default:
      throw new Error(`The blueshell adapter has no translation for a "${node.type}" node.`);
  }
}

/** One shared tree. The agent is the state, where the library keeps its storage, and the frame's time is the event. */
export function setUp(tree, agents) {
  const root = translate(tree, 0);
  return {
    tickAll(seconds) {
      for (let i = 0; i < agents.length; i++) root.handleEvent(agents[i], seconds);
    },
    tickOne: (index, seconds) => root.handleEvent(agents[index], seconds),
  };
}
