import { BehaviorManager, TreeBuilder } from 'ticktree';

function add(builder, node) {
  switch (node.type) {
    case 'selector':
    case 'sequence':
      builder[node.type]();
      for (const child of node.children) add(builder, child);
      return builder.end();
    case 'condition':
      return builder.condition(node.name, node.test);
    case 'instant':
      return builder.do(node.name, node.run);
    default:
      throw new Error(`The ticktree adapter has no translation for a "${node.type}" node.`);
  }
}

export function setUp(tree, agents) {
  const definition = add(new TreeBuilder('Benchmark', { restartWhenComplete: true }), tree).build();
  const manager = new BehaviorManager({ seed: 1 });
  for (const agent of agents) manager.spawn(definition, agent);
  return (seconds) => manager.update(seconds);
}
