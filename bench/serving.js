// What `serveInspector` costs the guard workload: `node --expose-gc bench/serving.js`.
import { once } from 'node:events';
import { serveInspector } from 'ticktree/serve';
import { WebSocket } from 'ws';
import { median } from './median.js';
import { formatTable } from './report.js';
import { Simulation } from './simulation.js';

const ROUNDS = 15;
const POLLS = 25;
/** A page asks about 15 times a second. */
const TICKS_PER_POLL = 4;

/** Asks as a page does, over a real socket. It is in this process, so its end of the socket is in the figures too. */
async function openPage(url) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}socket`);
  await once(socket, 'open');
  const ask = async (message) => {
    socket.send(JSON.stringify({ ticktree: 2, page: 'bench', id: 0, ...message }));
    for (;;) {
      const text = String((await once(socket, 'message'))[0]);
      if (text.includes('"type":"update"')) return text;
      if (!text.includes('"type":"ping"')) throw new Error(text);
    }
  };
  const poll = () => ask({ type: 'command', name: 'poll', args: {} });
  for (let text = await ask({ type: 'hello' }); JSON.parse(text).agents.hasMore;) text = await poll();
  return poll;
}

const CASES = {
  'not served': async () => {},
  'no page open': async (manager) => {
    const { close } = await serveInspector(manager);
    return { close };
  },
  'one agent watched': async (manager) => {
    const { url, close } = await serveInspector(manager);
    return { poll: await openPage(url), close };
  },
};

// One crowd serves all cases in turns, since two crowds differ by more than the inspector costs.
const simulation = await Simulation.load('guard', 'ticktree');
simulation.advance(simulation.workload.checkedTicks);

/** The process's processor time per tick, in milliseconds: in all, and for answering the page. */
async function measure(begin) {
  const { poll, close } = (await begin(simulation.crowd.manager)) ?? {};
  globalThis.gc();
  const used = () => Object.values(process.cpuUsage()).reduce((sum, part) => sum + part) / 1000;
  const start = used();
  let answering = 0;
  for (let count = 0; count < POLLS; count++) {
    simulation.advance(TICKS_PER_POLL);
    if (!poll) continue;
    const asked = used();
    await poll();
    answering += used() - asked;
  }
  const times = [used() - start, answering].map((ms) => ms / (POLLS * TICKS_PER_POLL));
  await close?.();
  return times;
}

const results = Object.keys(CASES).map(() => []);
for (let round = 0; round < ROUNDS; round++) {
  for (const [index, begin] of Object.values(CASES).entries()) results[index].push(await measure(begin));
}
const row = (name, column) => [name, ...results.map((rounds) => median(rounds.map((one) => one[column])).toFixed(2))];
console.log('Milliseconds of processor time per tick of 10,000 guards.\n');
console.log(formatTable([['', ...Object.keys(CASES)], row('in all', 0), row('answering', 1)]));
