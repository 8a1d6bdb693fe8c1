// Saves through JSON, and puts an heir of each agent in its place.
import { Agent } from './agent';

function throughJson(soak, subject, agents) {
  const encode = (value) => {
    if (value instanceof Agent) return { agent: agents.push(value) - 1 };
    return soak.nested.has(value) ? { tree: soak.nested.get(value) } : undefined;
  };
  const decode = (saved) => ('agent' in saved ? agents[saved.agent].bequeath() : soak.nestedList[saved.tree]);
  return { snapshot: JSON.parse(JSON.stringify(subject.snapshot({ encode }))), decode };
}

function handOver(agent, tree) {
  agent.audit();
  agent.heir.moveIn(tree);
  agent.heir.ledger.audit(tree);
}

export function restoreTree(soak, agent) {
  const { tree } = agent;
  const { snapshot, decode } = throughJson(soak, tree, []);
  const { manager, definition, squads } = tree;
  const heir = agent.bequeath();
  soak.isRestoring = true;
  tree.destroy();
  handOver(agent, manager.restore(snapshot, definition, heir, { decode, share: squads }));
  soak.isRestoring = false;
  soak.counts.treesRestored++;
  return heir;
}

export function restoreManager(soak, manager) {
  const agents = [];
  const { snapshot, decode } = throughJson(soak, manager, agents);
  soak.isRestoring = true;
  const trees = manager.restoreAll(snapshot, { decode, definitions: soak.definitions });
  trees.forEach((tree, index) => handOver(agents[index], tree));
  soak.isRestoring = false;
}
