import b3 from 'behavior3js';

const { SUCCESS, FAILURE } = b3;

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

function translate(node) {
  switch (node.type) {
    // Priority and Sequence keep no running child, so they do less work than their Mem twins.
    case 'selector':
      return new b3.Priority({ children: node.children.map(translate) });
    case 'sequence':
      return new b3.Sequence({ children: node.children.map(translate) });
    case 'condition':
      return new Test(node.test);
    case 'instant':
      return new Instant(node.run);
    default:
      throw new Error(`The behavior3js adapter has no translation for a "${node.type}" node.`);
  }
}

/** One shared tree and a blackboard per agent, as the library intends. */
export function setUp(tree, agents) {
  const shared = new b3.BehaviorTree();
  shared.root = translate(tree);
  const blackboards = agents.map(() => new b3.Blackboard());
  return () => {
    for (let i = 0; i < agents.length; i++) shared.tick(agents[i], blackboards[i]);
  };
}
