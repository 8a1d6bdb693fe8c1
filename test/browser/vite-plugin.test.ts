import { expect, onTestFinished, test, vi } from 'vitest';
import { encode } from '../../src/debug/remote/protocol';
import { grunt, MAJORS, sayClass, step, useProjects, useVite } from '../support/vite-project';
import { connect } from '../support/web-socket';
import { useBrowser } from './chromium';

const { open } = useBrowser();
const makeProject = useProjects();

const play = (show: string) => `import { CoreManager } from 'ticktree/core';
import { hotReload } from 'ticktree/hot';
import grunt from './trees/grunt.tree.json';
const manager = new CoreManager();
hotReload(manager);
const agent = { said: '' };
manager.spawn(grunt, agent);
setInterval(() => {
  manager.update(1);
  ${show};
}, 20);
`;

test.each(MAJORS)('with Vite %i, a page and its worker take saves and outlast a mistake', async (major) => {
  const vite = await useVite(major);
  const { write, config } = await makeProject({
    'index.html':
      '<link rel="icon" href="data:,"><p id="page"></p><p id="worker"></p><script type="module" src="/main.ts"></script>',
    'main.ts': `${play("document.getElementById('page').textContent = agent.said")}
      const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
      worker.onmessage = ({ data }) => (document.getElementById('worker').textContent = data);`,
    'worker.ts': play('postMessage(agent.said)'),
  });
  const server = await vite.createServer(config());
  onTestFinished(() => server.close());
  await server.listen();
  const page = await open(server.resolvedUrls!.local[0]);
  const expectBoth = (text: string) => expect.poll(() => page.locator('p').allTextContents()).toEqual([text, text]);
  await expectBoth('left 1 1.');
  let loads = 0;
  page.on('load', () => loads++);

  // The mistake comes first, since Vite reloads a page that has an overlay at its first update.
  const overlay = page.locator('vite-error-overlay');
  await write('trees/step.json', step('right').replace('"word"', '"wrod"'));
  await expect
    .poll(() => overlay.locator('.file').allTextContents())
    .toEqual([expect.stringMatching(/step\.json:9:7/)]);
  await expectBoth('left 1 1.');
  await write('trees/step.json', step('right'));
  await expectBoth('right 1 1.');
  await expect.poll(() => overlay.count()).toBe(0);

  await write('trees/grunt.tree.json', grunt(2));
  await expectBoth('right 2 1.');
  await write('say.ts', sayClass('!'));
  await expectBoth('right 2 2!');

  // The editor's relay reaches one of the two, and loading the inspector's code reloads neither.
  const info = vi.spyOn(server.config.logger, 'info');
  server.printUrls();
  const editor = await connect(`ws${/Trees: +http(\S+)/.exec(info.mock.calls.join('\n'))![1]}game`);
  editor.socket.send(encode({ type: 'hello', page: 'editor', id: 0 }));
  await expect.poll(() => editor.heard[0]).toContain('"tree":"Grunt"');
  expect(loads).toBe(0);
});
