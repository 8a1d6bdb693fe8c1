// Saves through JSON, and puts an heir of each agent in its place.
import { PLACES } from '../properties/choosing-makers';
import { Agent } from './agent';
import { mapEntity, seen } from './state-probes';

function throughJson(soak, subject, agents) {
  const encode = (value) => {
    if (value instanceof Agent) return { agent: agents.push(value) - 1 };
    if (PLACES.includes(value)) return { place: PLACES.indexOf(value) };
    return soak.nested.has(value) ? { tree: soak.nested.get(value) } : undefined;
  };
  const decode = (saved) => {
    if ('agent' in saved) return agents[saved.agent].bequeath();
    return 'place' in saved ? PLACES[saved.place] : soak.nestedList[saved.tree];
  };
  return { snapshot: JSON.parse(JSON.stringify(subject.snapshot({ encode, inFlight: 'restart' }))), decode };
}

function handOver(agent, tree) {
  const expected = Array.from(agent.tree.blackboard.get(seen), mapEntity);
  if (String([...tree.blackboard.get(seen)]) !== String(expected))
    agent.report('of saving', 'its entities were not mapped');
  agent.soak.counts.entitiesMapped += expected.length;
  agent.audit();
  agent.heir.moveIn(tree);
  agent.heir.ledger.audit(tree);
}

export function restoreTree(soak, agent) {
  const { tree } = agent;
  const { snapshot, decode } = throughJson(soak, tree, []);
  const { manager, squads } = tree;
  // A twin has to keep the definition that the other has.
  const patch = agent.isTwin ? undefined : agent.family.patches.get(tree.definition);
  if (patch) soak.counts.patchedRestores++;
  const heir = agent.bequeath();
  soak.isRestoring = true;
  tree.destroy();
  handOver(
    agent,
    manager.restore(snapshot, patch ?? tree.definition, heir, {
      decode,
      mapEntity,
      share: squads,
      ifChanged: patch && 'adapt',
    }),
  );
  soak.isRestoring = false;
  soak.counts.treesRestored++;
  return heir;
}

export function restoreManager(soak, manager) {
  const agents = [];
  const { snapshot, decode } = throughJson(soak, manager, agents);
  soak.isRestoring = true;
  const trees = manager.restoreAll(snapshot, { decode, mapEntity, definitions: soak.definitions });
  trees.forEach((tree, index) => handOver(agents[index], tree));
  soak.isRestoring = false;
}
