import { BehaviorManager, TreeBuilder } from 'ticktree';

function add(builder, node) {
  switch (node.type) {
    case 'selector':
    case 'sequence':
      builder[node.type]({ abort: node.abort ?? 'none' });
      for (const child of node.children) add(builder, child);
      return builder.end();
    case 'condition':
      return builder.condition(node.name, node.test);
    case 'instant':
      return builder.do(node.name, node.run);
    case 'timed':
    case 'endless':
      return builder.action(node.name, node.run);
    case 'wait':
      return builder.wait(node.seconds);
    default:
      throw new Error(`The ticktree adapter has no translation for a "${node.type}" node.`);
  }
}

export function define(tree) {
  return add(new TreeBuilder('Benchmark', { restartWhenComplete: true }), tree).build();
}

export function setUp(tree, agents) {
  const definition = define(tree);
  const manager = new BehaviorManager({ seed: 1 });
  const trees = agents.map((agent) => manager.spawn(definition, agent));
  return {
    manager,
    tickAll: (seconds) => manager.update(seconds),
    tickOne: (index, seconds) => manager.tick(trees[index], { seconds }),
  };
}
