// Makes docs/images/editor.png: the demo's guard, with a task selected that aborts others.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { launch } from '../test/browser/chromium';

const repository = fileURLToPath(new URL('..', import.meta.url));
const command = [
  'dist/cli.js',
  'edit',
  'examples/demo/guard.tree.json',
  '--tasks',
  'examples/demo/tasks.ts',
  '--no-open',
];
// The user's own drafts would show in the picture.
const env = { ...process.env, TICKTREE_STATE_DIR: join(tmpdir(), `ticktree-state-${process.pid}`) };
const editor = spawn(process.execPath, ['--import', 'tsx', ...command], { cwd: repository, env });
const browser = await launch();
try {
  const [url] = await once(editor.stdout, 'data', { signal: AbortSignal.timeout(30_000) });
  const page = await browser.newPage({ viewport: { width: 1680, height: 1000 }, colorScheme: 'dark' });
  await page.goto(String(url).trim());
  await page.getByRole('treeitem', { name: 'Alarm raised' }).click();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: `${repository}docs/images/editor.png` });
} finally {
  await browser.close();
  editor.kill();
}
