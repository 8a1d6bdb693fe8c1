import { BehaviourTree, State } from 'mistreevous';
import { BehaviorManager, TreeBuilder } from 'ticktree';
import { importMdsl, LoadError } from 'ticktree/data';

export function seeded(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  const next = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  const below = (limit: number) => Math.floor(next() * limit);
  return { next, below, pick: <T>(items: readonly T[]) => items[below(items.length)] };
}

/** A random tree that uses the whole language. Methods that start with "Is" are tests. */
export function randomMdsl(seed: number) {
  const { next, below, pick } = seeded(seed);
  const attributeChance = pick([0, 0.05, 0.15, 0.3]);
  let count = 0;
  const list = (items: unknown[]) =>
    pick([`[${items.join(', ')}]`, `( ${items.join(',')} )`, `[${items.join(' , ')},]`]);
  const values = [
    '1',
    '-2.5',
    '1e3',
    '"a, [b] {c}"',
    '"say \\"hi\\""',
    '""',
    'true',
    'false',
    'null',
    '$calls',
    '$none',
  ];
  const call = (prefix: string) => list([prefix + count++, ...Array.from({ length: below(3) }, () => pick(values))]);
  const range = (unit: number) => pick(['', list([below(4) * unit]), list([below(2) * unit, (1 + below(3)) * unit])]);
  const attributes = () =>
    [
      `while${call('IsFine')} ${pick(['', 'then succeed', 'THEN fail'])}`,
      `UNTIL${call('IsOver')} ${pick(['', 'then succeed'])}`,
      `exit${call('OnExit')}`,
      `entry${call('OnEntry')}`,
      `step${call('OnStep')}`,
    ]
      .filter((text) => next() < attributeChance * (text.startsWith('exit') ? 3 : 1))
      .join(' ');
  const node = (depth: number, branches: string[]): string => {
    const children = (length: number) => `{ ${Array.from({ length }, () => node(depth - 1, branches)).join('\n')} }`;
    const length = 1 + below(3);
    switch (depth === 0 ? below(5) : below(16)) {
      case 0:
        return `condition ${call('Is')} ${attributes()}`;
      case 1:
        return `Wait ${range(100)} ${attributes()}`;
      case 2:
        if (branches.length > 0) return `branch [${pick(branches)}]`;
        return `action ${call('Act')} /* a comment */`;
      case 3:
      case 4:
        return `action ${call('Act')} ${attributes()}`;
      case 5:
        return `lotto ${pick(['', list(Array.from({ length }, () => below(4)))])} ${attributes()} ${children(length)}`;
      case 6:
      case 7:
        return `${pick(['repeat', 'retry'])} ${range(1)} ${attributes()} ${children(1)}`;
      case 8:
        return `${pick(['flip', 'succeed', 'fail'])} ${attributes()} ${children(1)}`;
      default:
        return `${pick(['sequence', 'SEQUENCE', 'selector', 'parallel', 'race', 'all'])} ${attributes()} ${children(length)}`;
    }
  };
  return `root [A] ${attributes()} { ${node(2, ['B'])} }
    root ${attributes()} { ${node(4, ['A', 'B'])} }
    root [B] { ${node(1, [])} }`;
}

/**
 * An agent with every method, which logs each call. All answers come from one stream, so that a call too many or too few,
 * even of a guard, changes all that follows.
 */
export function scriptedAgent(
  seed: number,
  { promises = true, isTest = (name: string) => name.startsWith('Is') } = {},
) {
  const { next, below, pick } = seeded(seed);
  const log: string[] = [];
  const pending = new Map<string, { ticks: number; settle: () => void }>();
  const answer = (name: string) => {
    if (isTest(name)) return next() < (name.startsWith('IsFine') ? 0.95 : name.startsWith('IsOver') ? 0.05 : 0.6);
    const result = pick([State.SUCCEEDED, State.SUCCEEDED, State.FAILED]);
    const roll = next();
    if (roll < 0.5) return result;
    if (roll < 0.8 || !promises) return pick([State.RUNNING, undefined]);
    // This drops the method's earlier promise, whose result mistreevous would take for the new one's.
    return new Promise((resolve) => pending.set(name, { ticks: below(4), settle: () => resolve(result) }));
  };
  const method =
    (name: string) =>
    (...args: unknown[]) => {
      log.push(`${name} ${JSON.stringify(args)}`);
      return answer(name);
    };
  const agent = new Proxy(
    {},
    {
      get: (_, name) =>
        name === 'calls' ? log.length : typeof name === 'string' && name !== 'none' ? method(name) : undefined,
    },
  );
  const endTick = async (status: string) => {
    log.push(`tick: ${status}`);
    for (const [name, promise] of pending) {
      if (promise.ticks-- > 0) continue;
      promise.settle();
      pending.delete(name);
    }
    await Promise.resolve();
  };
  return { agent, log, endTick };
}

export const TICKS = 40;
export const secondsOf = (seed: number, tick: number) => [0.1, 1 / 60, 0.25, 0.05 * (tick % 4)][seed % 4];

export async function playOurs(definition, seed: number, agentOptions?) {
  const { agent, log, endTick } = scriptedAgent(seed, agentOptions);
  const manager = new BehaviorManager();
  const tree = manager.spawn(definition, agent, { seed });
  for (let tick = 0; tick < TICKS; tick++) {
    manager.update(secondsOf(seed, tick));
    await endTick(tree.status);
  }
  return log;
}

export async function playTheirs(definition, seed: number, agentOptions?) {
  const { agent, log, endTick } = scriptedAgent(seed, agentOptions);
  const statuses = {
    [State.SUCCEEDED]: 'success',
    [State.FAILED]: 'failure',
    [State.RUNNING]: 'running',
    [State.READY]: '',
  };
  let tick = 0;
  const tree = new BehaviourTree(definition, agent, {
    random: streamOf(seed),
    getDeltaTime: () => secondsOf(seed, tick),
  });
  for (; tick < TICKS; tick++) {
    tree.step();
    await endTick(statuses[tree.getState()]);
  }
  return log;
}

/** The numbers that a tree spawned with this seed draws. */
function streamOf(seed: number) {
  let random;
  const manager = new BehaviorManager();
  manager.spawn(
    new TreeBuilder('Dice').do('Lend', (_, context) => void (random = context.random)).build(),
    {},
    { seed },
  );
  manager.update(0);
  return random as unknown as () => number;
}

export function problemsOf(input, options?) {
  try {
    importMdsl(input, options);
  } catch (error) {
    if (error instanceof LoadError) return error.problems;
    throw error;
  }
  return [];
}

export function run(definition, agent, ticks = 1) {
  const manager = new BehaviorManager();
  const tree = manager.spawn(definition, agent);
  for (let tick = 0; tick < ticks; tick++) manager.update(0.1);
  return { manager, tree };
}
