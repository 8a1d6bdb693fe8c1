import { EventEmitter } from 'node:events';
import { expect, test } from 'vitest';
import { BehaviorManager, TreeBuilder } from 'ticktree';
import { encode } from '../../../src/debug/remote/protocol';
import { EditorLink } from '../../../src/tools/hot/editor-link';

function viteSocket() {
  const sent: { event: string; line?: number; text?: string }[] = [];
  const send = (event: string, data?: object) => void sent.push({ event, ...data });
  return Object.assign(new EventEmitter(), { sent, send });
}

function managerOf(name?: string) {
  const manager = new BehaviorManager();
  if (name) manager.spawn(new TreeBuilder('Guard').idle().build(), { name });
  return manager;
}

test.each([
  ['the editor', 'ticktree:line'],
  ['Vite', 'vite:ws:disconnect'],
])('shows the newest manager that has trees, and ends its pause when %s goes', async (_, event) => {
  const managers = [managerOf('Ann'), managerOf('Bob'), managerOf()];
  const link = new EditorLink(() => managers);
  const [stale, socket] = [viteSocket(), viteSocket()];
  link.connect(stale);
  link.connect(socket);
  expect([stale.sent, socket.sent, stale.eventNames()]).toEqual([[{ event: 'ticktree:offer' }], [], []]);

  socket.emit('ticktree:line', { line: 4, text: encode({ type: 'hello', page: 'p', id: 0 }) });
  socket.emit('ticktree:line', {
    line: 4,
    text: encode({ type: 'command', page: 'p', id: 1, name: 'pause', args: {} }),
  });
  await expect.poll(() => managers.map(({ paused }) => paused), { timeout: 20_000 }).toEqual([false, true, false]);
  expect(socket.sent[0]).toMatchObject({ line: 4, text: expect.stringContaining('"label":"Bob"') });
  socket.emit(event, { line: 4 });
  await expect.poll(() => managers[1].paused).toBe(false);
});

test('offers nothing without a manager, and hangs up on an editor', async () => {
  const socket = viteSocket();
  new EditorLink(() => []).connect(socket);
  socket.emit('ticktree:line', { line: 1, text: 'hello' });
  await expect.poll(() => socket.sent).toEqual([{ event: 'ticktree:line', line: 1, text: undefined }]);
});
