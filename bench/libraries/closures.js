// The floor: the tree as bare closures, with no life cycle, aborts or error handling. It is not a peer.
// A node returns false for failure, 'running', or anything else for success, so leaves need no wrapper.
import { resumes } from '../workloads/nodes.js';
import { countDown } from './count-down.js';

const selector = (children) => (agent) => {
  for (let i = 0; i < children.length; i++) {
    const result = children[i](agent);
    if (result !== false) return result;
  }
  return false;
};

const sequence = (children) => (agent) => {
  for (let i = 0; i < children.length; i++) {
    const result = children[i](agent);
    if (result === false || result === 'running') return result;
  }
  return true;
};

/** `cursors` holds each agent's running child. `goesOnAfterFailure` makes it a selector, and not a sequence. */
const resuming = (children, cursors, goesOnAfterFailure) => (agent) => {
  const { id } = agent;
  for (let i = cursors[id]; i < children.length; i++) {
    const result = children[i](agent);
    if (result === 'running') {
      cursors[id] = i;
      return result;
    }
    if ((result === false) !== goesOnAfterFailure) {
      cursors[id] = 0;
      return result;
    }
  }
  cursors[id] = 0;
  return !goesOnAfterFailure;
};

function translate(node, agentCount, frame) {
  switch (node.type) {
    case 'selector':
    case 'sequence': {
      const children = node.children.map((child) => translate(child, agentCount, frame));
      if (resumes(node)) return resuming(children, new Uint8Array(agentCount), node.type === 'selector');
      return node.type === 'selector' ? selector(children) : sequence(children);
    }
    case 'condition':
      return node.test;
    case 'instant':
    case 'timed':
    case 'endless':
      return node.run;
    case 'wait': {
      const { seconds } = node;
      return (agent) => countDown(agent, seconds, frame.seconds) || 'running';
    }
    default:
      throw new Error(`The closures adapter has no translation for a "${node.type}" node.`);
  }
}

export function setUp(tree, agents) {
  const frame = { seconds: 0 };
  const root = translate(tree, agents.length, frame);
  return {
    tickAll(seconds) {
      frame.seconds = seconds;
      for (let i = 0; i < agents.length; i++) root(agents[i]);
    },
    tickOne(index, seconds) {
      frame.seconds = seconds;
      root(agents[index]);
    },
  };
}
