// What the catalogue's params mean, for an editor's forms. It is here, and not on the classes, so that games do not ship it.
import type { ParamEntry } from './registry-entries';

type Descriptions = Readonly<Record<string, string>>;

const TEST = { run: 'The test: a function of the agent.' };
const SERVICE = {
  interval: 'The seconds between calls. With 0, every tick has one.',
  deviation: 'Each interval is longer or shorter by a random time up to this.',
};
const LAPS = { continueOnFailure: 'Goes on after a lap that failed.' };
const ADDRESS = {
  target: 'An agent, or one tree.',
  ownAgent: "Addresses the trees of this tree's agent.",
  group: 'Addresses the trees in this group.',
};

const DESCRIPTIONS = new Map<string, Descriptions>(
  Object.entries<Descriptions>({
    weightedSelector: { weights: 'How likely each child is. One with 0 is never drawn.' },
    utilitySelector: { margin: 'How much more a rival must score to take over.' },
    parallel: { succeed: 'How many children must succeed.', fail: 'How many children must fail.' },
    simpleParallel: { finish: 'When the main child ends, "delayed" lets the second finish its run.' },
    guard: TEST,
    blackboardGuard: {
      variable: 'The variable to test.',
      test: 'What must hold for the child to run.',
      value: 'What an operator compares the variable with.',
      restartOnChange: 'A new value that passes too starts the branch again. It needs an abort type.',
    },
    limit: { count: 'How often the child may start in the life of the tree.' },
    cooldown: { seconds: 'How long it fails after each run.', tag: 'Cooldowns with one tag close together.' },
    timeLimit: { seconds: 'How long the child may run.' },
    delay: { seconds: 'The wait before the child starts.' },
    ensure: { run: 'Called however the child ends.' },
    semaphore: {
      holders: 'Counts the places that are taken. If it is global, all agents compete.',
      max: 'How many places there are.',
      whenFull: 'What to do while every place is taken.',
    },
    utility: { run: 'Gives the score of this branch.' },
    service: { ...SERVICE, run: 'Called at the start, and then at each interval.' },
    sync: {
      ...SERVICE,
      ...ADDRESS,
      variable: 'The variable to keep in step.',
      property: 'A property of the agent. Give this or "other".',
      other: 'A global, or a variable of the tree that is addressed.',
      direction: '"in" writes to the variable, and "out" reads from it.',
    },
    repeat: { count: 'How many laps. Infinity is for ever.', endOnFailure: 'A lap that fails ends it early.' },
    retry: { attempts: 'How many tries in all.' },
    repeatWhile: { ...TEST, ...LAPS },
    forEach: {
      ...LAPS,
      array: 'The elements to visit.',
      item: "Gets each lap's element.",
      index: "Gets the element's index.",
    },
    action: { run: 'Called in every tick. It gives the status.' },
    do: { run: 'Called once.' },
    async: { run: 'Gives the promise to wait for.' },
    coroutine: { run: 'A generator function.' },
    wait: { seconds: 'How long to wait.', upTo: 'Makes the time a random one between the two.' },
    waitUntil: TEST,
    log: { message: 'The line to print.' },
    triggerInterrupt: { target: 'The interrupt decorator to end.', result: 'What it ends with.' },
    condition: TEST,
    compare: {
      left: 'The value before the operator.',
      operator: '== and != are strict. The others fail if a side is unset.',
      right: 'The value after the operator.',
    },
    chance: { probability: 'From 0 to 1.' },
    setVariable: { variable: 'The variable to write.', value: 'Its new value. Without one, it is unset.' },
    addToVariable: { variable: 'An unset one counts as 0.', amount: 'A negative amount subtracts.' },
    toggleVariable: { variable: 'The boolean to turn over.' },
    sendEvent: { ...ADDRESS, event: 'Without an address, it goes to this tree.', args: "The event's arguments." },
    hasReceivedEvent: {
      event: 'The event to listen for.',
      store: 'A variable for each argument. None skips one.',
      maxAge: 'The seconds after which an event is forgotten.',
    },
    subtree: { definition: 'The tree to run.', bind: 'What stands in for its variables.' },
    dynamicSubtree: {
      definition: 'The tree to run. It is read at the start.',
      bind: 'What stands in for its variables.',
    },
    startTree: ADDRESS,
    stopTree: ADDRESS,
    restartTree: ADDRESS,
  }),
);

export function describedParams(type: string, params: readonly ParamEntry[]): ParamEntry[] {
  return params.map((param) => ({ ...param, description: DESCRIPTIONS.get(type)?.[param.name] }));
}
