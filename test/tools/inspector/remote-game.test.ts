import { once } from 'node:events';
import { BehaviorManager, TreeBuilder, variable } from 'ticktree';
import { explain, exposeManager, record, saveRecording } from 'ticktree/debug';
import { checkpoint, rewind } from 'ticktree/rollback';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { linkToChannel } from '../../../src/tools/inspector/live/link';
import { sentry } from '../../browser/inspector-fixture/trees.js';

const definition = sentry();
const walk = definition.task('Walk').id;
afterEach(() => void vi.useRealTimers());

function crowd(count = 3) {
  const manager = new BehaviorManager();
  for (let id = 0; id < count; id++) manager.spawn(definition, { id });
  return manager;
}

/** A page on a channel that delivers only in `flush`. */
function connect(manager, options = {}) {
  const queue: (() => void)[] = [];
  const wire = { isCut: false, toPage: [] as string[] };
  const end = (other: () => EventTarget, log: string[] = []) =>
    Object.assign(new EventTarget(), {
      postMessage(data: string) {
        log.push(data);
        if (!wire.isCut) queue.push(() => other().dispatchEvent(new MessageEvent('message', { data })));
      },
    });
  const near = end(() => far);
  const far = end(() => near, wire.toPage);
  const stop = exposeManager(manager, far, options);
  onTestFinished(stop);
  const { game, close } = linkToChannel(near, () => {});
  const flush = () => {
    while (queue.length > 0) queue.shift()!();
  };
  let now = 0;
  const poll = () => (flush(), game.connection.poll((now += 1000)), flush());
  poll();
  return { game, close, stop, poll, flush, wire, near };
}

test.each([
  [7, 300],
  [10_500, 21_000],
])('a page that asks every %i ticks has what the game recorded', (every, ticks) => {
  const manager = crowd();
  manager.globals.set('wind', { speed: 3 });
  const { game, poll } = connect(manager);
  const truth = record(manager, { trees: [] });
  truth.add(manager.trees[0]);
  for (let tick = 1; tick <= ticks; tick++) {
    if (tick % 20 === 0) manager.trees[0].blackboard.set('seen', tick % 40 === 0);
    if (tick % 90 === 0) manager.globals.set('hour', tick);
    manager.update(0.1);
    if (tick % every === 0) poll();
  }
  poll();
  expect(saveRecording(game.recording)).toBe(saveRecording(truth));
});

test('the page sees inside a dynamic subtree, and follows a change of tree', () => {
  const [mining, fishing] = ['Dig', 'Fish'].map((name) => new TreeBuilder(name).idle({ name }).build());
  const job = variable('job', () => mining);
  const manager = new BehaviorManager();
  const tree = manager.spawn(new TreeBuilder('Worker').subtree(job).build());
  const { game, poll } = connect(manager);
  manager.update(1);
  poll();
  expect(explain(game.recording, game.recorded!, 'Dig').reason).toBe('running');
  tree.blackboard.set(job, fishing);
  tree.restart();
  manager.update(1);
  poll();
  expect(explain(game.recording, game.recorded!, 'Fish').reason).toBe('running');
});

test('sends only changes, and nothing unasked', () => {
  const manager = crowd(2500);
  const { game, poll, wire } = connect(manager);
  expect(game.agents).toHaveLength(2500);
  manager.update(0.1);
  poll();
  wire.toPage.length = 0;
  manager.trees[9].blackboard.set('seen', true);
  manager.update(0.1);
  expect(wire.toPage).toEqual([]);
  poll();
  const { agents, status, recording } = JSON.parse(wire.toPage[0]);
  expect([agents.changed, status, recording.views, recording.trees.length]).toEqual([[], {}, [], 1]);
});

test('the list follows spawns, destroys, states, loads and rewinds', () => {
  const manager = crowd();
  const { game, poll } = connect(manager);
  const expectSame = () => {
    poll();
    expect(game.agents.map(({ label, state }) => [label, state])).toEqual(
      manager.trees.map(({ agent, state }) => [`Sentry ${(agent as { id: number }).id}`, state]),
    );
  };
  const saved = checkpoint(manager);
  manager.trees[1].destroy();
  manager.spawn(definition, { id: 7 });
  manager.trees[0].stop();
  expectSame();
  rewind(manager, saved);
  expectSame();
  expect(game.agents).toHaveLength(3);
});

test('edits reach the agent that the page showed, and a failure is told', () => {
  const manager = crowd();
  const { game, flush } = connect(manager);
  game.select(game.agents[1]);
  game.tree!.set!('far', Infinity);
  flush();
  expect(manager.trees.map(({ blackboard }) => blackboard.get('far'))).toEqual([Infinity, undefined, undefined]);
  manager.trees[1].destroy();
  game.tree!.send!('noise', []);
  flush();
  expect(game.notice).toBe('This tree was destroyed.');
  expect(() => game.ask('set', { agent: 0, name: 'x', typed: '1'.repeat(1e6) })).toThrow('too long');
});

test('readOnly is enforced by the game', () => {
  const manager = crowd();
  const { game, flush } = connect(manager, { readOnly: true });
  expect([game.transport, game.tree!.set, game.mode]).toEqual([undefined, undefined, 'Live, read-only']);
  game.tell('pause', {});
  game.tell('set', { agent: 0, name: 'seen', typed: 'true' });
  game.tell('toggleBreakpoint', { tree: 'Sentry', task: walk, trigger: 'start' });
  flush();
  manager.update(0.1);
  expect([manager.paused, manager.trees[0].blackboard.get('seen')]).toEqual([false, false]);
  expect(game.notice).toBe('This game is read-only.');
});

test('a pause ends with the page that made it, though another stepped through it', () => {
  const manager = crowd();
  const [first, second] = [connect(manager), connect(manager)];
  first.game.transport!.pause();
  first.flush();
  second.game.transport!.step();
  second.flush();
  manager.update(0.1);
  manager.update(0.1);
  first.poll();
  expect([first.game.recording.lastTick, manager.paused]).toEqual([1, true]);
  first.close();
  first.flush();
  second.poll();
  expect([manager.paused, second.game.transport!.isPaused]).toEqual([false, false]);
});

test('a hidden page keeps its pause, a vanished one loses it, and one that returns has its agent', () => {
  vi.useFakeTimers();
  const manager = crowd();
  const { game, flush, poll, wire } = connect(manager);
  game.select(game.agents[2]);
  game.transport!.toggleBreakpoint('Sentry', walk, 'start');
  flush();
  manager.update(0.1);
  for (let second = 0; second < 60; second++) {
    vi.advanceTimersByTime(1000);
    flush();
  }
  expect(manager.paused).toBe(true);
  wire.isCut = true;
  vi.advanceTimersByTime(12_000);
  expect([manager.paused, vi.getTimerCount()]).toEqual([false, 0]);
  for (let count = 0; count < 4; count++) poll();
  expect(game.notice).toMatch('not answering');
  wire.isCut = false;
  poll();
  poll();
  expect([game.notice, game.selected!.label, game.status.breakpoints]).toEqual([undefined, 'Sentry 2', []]);
});

test("leaves the game's own messages alone, and tells a page of another version", () => {
  const { game, near, flush } = connect(crowd());
  near.postMessage('{"move":1}');
  flush();
  expect(game.notice).toBeUndefined();
  near.postMessage('{"ticktree":3,"type":"hello"}');
  flush();
  expect(game.notice).toMatch('different versions');
});

test('works over a MessageChannel', async () => {
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  const manager = new BehaviorManager();
  manager.spawn(new TreeBuilder('Lone').idle().build());
  onTestFinished(exposeManager(manager, port1));
  const { game } = linkToChannel(port2, () => {});
  game.connection.poll(0);
  await expect.poll(() => game.view?.name).toBe('Lone');
});

test("works over a game's own WebSocket, beside the game's messages", async () => {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  onTestFinished(() => (client.terminate(), server.close()));
  const [[socket]] = await Promise.all([once(server, 'connection'), once(client, 'open')]);
  onTestFinished(exposeManager(crowd(), socket));
  client.send('{"move":"north"}');
  client.send(new Uint8Array([1, 2, 3]));
  const { game } = linkToChannel(client, () => {});
  game.connection.poll(0);
  await expect.poll(() => game.view?.name).toBe(definition.name);
});

test("works over an emitter, as Node's Worker is", async () => {
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  const emitterOf = (port) => ({ postMessage: (text) => port.postMessage(text), on: (...args) => port.on(...args) });
  onTestFinished(exposeManager(crowd(), emitterOf(port1)));
  const { game } = linkToChannel(emitterOf(port2), () => {});
  game.connection.poll(0);
  await expect.poll(() => game.view?.name).toBe(definition.name);
});

test('refuses bad arguments', () => {
  expect(() => exposeManager({} as never, {} as never)).toThrow('takes a BehaviorManager first');
  expect(() => exposeManager(crowd(), {} as never)).toThrow('a MessagePort, a worker or a WebSocket second');
  expect(() => exposeManager(crowd(), {} as never, { readOnly: 1 as never })).toThrow('"readOnly" must be a boolean');
});

test.each(['pause', 'step'] as const)("a pause that the game makes during a page's %s outlasts the page", (what) => {
  const manager = crowd();
  const { game, flush, close } = connect(manager);
  game.transport![what]();
  flush();
  manager.paused = true;
  close();
  flush();
  expect(Object.getOwnPropertyDescriptor(manager, 'paused')).toEqual({
    value: true,
    writable: true,
    enumerable: true,
    configurable: true,
  });
});

test('a game that ends the pause of a page, and pauses again before any tick, stays paused', () => {
  const manager = crowd();
  const { game, flush, close } = connect(manager);
  game.transport!.pause();
  flush();
  manager.paused = false;
  manager.paused = true;
  close();
  flush();
  expect(manager.paused).toBe(true);
});

test.each([true, false])("choosing a dead agent leaves the living one's page alone (known: %s)", (isKnown) => {
  const manager = crowd();
  const { game, poll } = connect(manager);
  const row = game.agents[1];
  manager.trees[1].destroy();
  if (isKnown) poll();
  game.select(row);
  poll();
  expect([game.selected!.label, game.notice, row.state]).toEqual(['Sentry 0', undefined, 'destroyed']);
});

test('a failure is not shown over the next agent that the game selects', () => {
  const manager = crowd();
  const { game, poll } = connect(manager);
  const [{ agent }] = manager.trees;
  manager.trees[0].destroy();
  game.tree!.send!('noise', []);
  poll();
  expect(game.notice).toBe('This tree was destroyed.');
  manager.spawn(definition, agent);
  poll();
  expect([game.selected!.state, game.notice]).toEqual(['running', undefined]);
});
