import b3 from 'behavior3js';
import { resumes } from '../workloads/nodes.js';
import { countDown } from './count-down.js';

const { SUCCESS, FAILURE, RUNNING } = b3;

const frame = { seconds: 0 };

const Test = b3.Class(b3.Condition, {
  initialize(test) {
    b3.Condition.prototype.initialize.call(this);
    this.test = test;
  },
  tick(tick) {
    return this.test(tick.target) ? SUCCESS : FAILURE;
  },
});

const Instant = b3.Class(b3.Action, {
  initialize(run) {
    b3.Action.prototype.initialize.call(this);
    this.run = run;
  },
  tick(tick) {
    this.run(tick.target);
    return SUCCESS;
  },
});

const Timed = b3.Class(b3.Action, {
  initialize(run) {
    b3.Action.prototype.initialize.call(this);
    this.run = run;
  },
  tick(tick) {
    return this.run(tick.target) === 'running' ? RUNNING : SUCCESS;
  },
});

// The library's own Wait reads the wall clock.
const Wait = b3.Class(b3.Action, {
  initialize(seconds) {
    b3.Action.prototype.initialize.call(this);
    this.seconds = seconds;
  },
  tick(tick) {
    return countDown(tick.target, this.seconds, frame.seconds) ? SUCCESS : RUNNING;
  },
});

function translate(node) {
  switch (node.type) {
    // Priority and Sequence keep no running child, so they do less work than their Mem twins.
    case 'selector':
      return new (resumes(node) ? b3.MemPriority : b3.Priority)({ children: node.children.map(translate) });
    case 'sequence':
      return new (resumes(node) ? b3.MemSequence : b3.Sequence)({ children: node.children.map(translate) });
    case 'condition':
      return new Test(node.test);
    case 'instant':
    case 'endless':
      return new Instant(node.run);
    case 'timed':
      return new Timed(node.run);
    case 'wait':
      return new Wait(node.seconds);
    default:
      throw new Error(`The behavior3js adapter has no translation for a "${node.type}" node.`);
  }
}

/** One shared tree and a blackboard per agent, as the library intends. */
export function setUp(tree, agents) {
  const shared = new b3.BehaviorTree();
  shared.root = translate(tree);
  const blackboards = agents.map(() => new b3.Blackboard());
  return {
    tickAll(seconds) {
      frame.seconds = seconds;
      for (let i = 0; i < agents.length; i++) shared.tick(agents[i], blackboards[i]);
    },
    tickOne(index, seconds) {
      frame.seconds = seconds;
      shared.tick(agents[index], blackboards[index]);
    },
  };
}
