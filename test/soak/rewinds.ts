import { checkpoint, checksum, rewind } from 'ticktree/rollback';

const WRONG_INPUTS = ['send', 'send', 'set', 'replan', 'swap', 'restart', 'reset', 'pause', 'destroy'];
const NO_LEDGER = new Proxy({}, { get: () => () => {} });

/** Plays some wrong frames in an agent's manager, and takes them back. The agent is the game's, so the game rewinds that. */
export function mispredict(soak, agent) {
  const { dice } = soak;
  const { manager } = agent.tree;
  const [mark, sum, before] = [checkpoint(manager), checksum(manager), { ...agent }];
  const body = { position: { ...agent.position }, forward: { ...agent.forward } };
  Object.assign(agent, body, { script: dice, whims: dice, ledger: NO_LEDGER, isCalm: true });
  for (let frames = dice.between(1, 4); frames > 0; frames--) {
    if (dice.chance(0.5) && agent.tree.state !== 'destroyed') agent.obey(dice.pick(WRONG_INPUTS));
    manager.update(0.25);
  }
  rewind(manager, mark);
  Object.assign(agent, before);
  if (checksum(manager) !== sum) agent.report('of rewinding', 'has another checksum after a rewind');
  soak.counts.rewinds++;
}
