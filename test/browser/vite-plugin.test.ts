import type { ViteDevServer } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { encode } from '../../src/debug/remote/protocol';
import { grunt, MAJORS, say, sayClass, step, treeFile, useProjects, useVite } from '../support/vite-project';
import { connect } from '../support/web-socket';
import '../tools/cli/support';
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

function editorOf(server: ViteDevServer): string {
  const info = vi.spyOn(server.config.logger, 'info');
  server.printUrls();
  return /Trees: +(\S+)/.exec(info.mock.calls.join('\n'))![1];
}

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
  const editor = await connect(`${editorOf(server).replace('http', 'ws')}game`);
  editor.socket.send(encode({ type: 'hello', page: 'editor', id: 0 }));
  await expect.poll(() => editor.heard[0]).toContain('"tree":"Grunt"');
  expect(loads).toBe(0);
});

test('the editor that the plugin serves shows the game, saves into it, and follows the tasks', async () => {
  const vite = await useVite(8);
  const { write, config } = await makeProject({
    'index.html': '<link rel="icon" href="data:,"><p></p><script type="module" src="/main.ts"></script>',
    'main.ts': play("document.querySelector('p').textContent = agent.said").replace('./trees/grunt', './main'),
    'main.tree.json': treeFile('Main', {
      variables: { speed: { initial: 1 } },
      root: {
        type: 'sequence',
        name: 'Talk',
        children: [
          { ...say('hi'), name: 'Greet' },
          { ...say('bye'), id: 'part' },
        ],
      },
    }),
  });
  const server = await vite.createServer(config());
  onTestFinished(() => server.close());
  await server.listen();
  const game = await open(server.resolvedUrls!.local[0]);
  const said = () => game.locator('p').textContent();
  await expect.poll(said).toBe('hi 1 1.');

  const editor = await open(editorOf(server));
  const running = () => editor.locator('.canvas [data-outcome=running] .name').allTextContents();
  await expect.poll(running).toEqual(['Talk', 'Greet']);
  await editor.getByRole('treeitem', { name: /^Greet,/ }).click();
  await editor.keyboard.press('Delete');
  await editor.keyboard.press('Control+s');
  await expect.poll(said).toBe('bye 1 1.');
  const panel = () => editor.getByRole('region', { name: 'Game' }).textContent();
  await expect.poll(panel).toContain('The game took the save.');

  await write('tasks.ts', "export { Say } from '@/say';\nexport const isWeary = () => true;");
  await editor.locator('.palette input').fill('weary');
  await expect.poll(() => editor.locator('.palette').textContent()).toContain('isWeary');

  await game.close();
  await expect.poll(() => editor.locator('.game-button').textContent()).toBe('No game');
});
