import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadTree } from 'ticktree/data';
import { useBrowser } from './chromium';
import { startDemo } from './demo-server';
import { startEditor } from './editor-server';

const { open, problems } = useBrowser();

const named = (name) => ({ format: 'ticktree', version: 1, name: 'Guard', root: { type: 'idle', name } });
const task = (page, name) => page.getByRole('treeitem').filter({ has: page.getByText(name, { exact: true }) });
const button = (page, name) => page.getByRole('button', { name, exact: true });
const banner = (page, text) => page.locator('.file-banner').filter({ hasText: text });
const saved = (page) => page.getByText('Saved', { exact: true }).waitFor();

async function rename(page, from, to) {
  await task(page, from).click();
  await page.getByLabel('Name', { exact: true }).fill(to);
  await page.keyboard.press('Tab');
  await task(page, to).waitFor();
}

/** The editor on `guard.json`, whose only task was renamed from Old to Mine. */
async function edited(content: unknown = named('Old')) {
  const editor = await startEditor({ files: { 'guard.json': content } });
  const page = await open(editor.url);
  await rename(page, 'Old', 'Mine');
  return { editor, page, onDisk: (path = 'guard.json') => JSON.parse(editor.read(path)).root.name };
}

test('offers a choice when the file changes under unsaved work, and reloads quietly otherwise', async () => {
  const { editor, page, onDisk } = await edited();
  editor.write('guard.json', named('Theirs'));
  await button(page, 'Save').click();
  await banner(page, 'changed on disk, so it was not saved').waitFor();
  expect(onDisk()).toBe('Theirs');
  await button(page, 'Take theirs').click();
  await task(page, 'Theirs').waitFor();
  await page.keyboard.press('Control+z');
  await task(page, 'Mine').waitFor();

  editor.write('guard.json', named('Third'));
  await button(page, 'Keep mine').click();
  await button(page, 'Save').click();
  await saved(page);
  expect(onDisk()).toBe('Mine');

  editor.write('guard.json', named('Fourth'));
  await task(page, 'Fourth').waitFor();
  expect(await page.locator('.file-banner').count()).toBe(0);
});

test('keeps an unfinished tree through a reload, and finds that its file has changed', async () => {
  const { editor, page, onDisk } = await edited({ ...named(''), root: { type: 'sequence', name: 'Old' } });
  await page.reload();
  await task(page, 'Mine').waitFor();
  await banner(page, 'was restored').waitFor();

  await page.goto('about:blank');
  editor.write('guard.json', named('Theirs'));
  await page.goto(editor.url);
  await task(page, 'Mine').waitFor();
  await button(page, 'Save a copy').click();
  await task(page, 'Theirs').waitFor();
  expect([onDisk(), onDisk('guard-2.json')]).toEqual(['Theirs', 'Mine']);
});

test('saves an import as a new file', async () => {
  const mdsl = 'root { sequence { action [Walk] wait [500] } }';
  const editor = await startEditor({ files: { 'guard.mdsl': mdsl, 'guard.json': named('Other') } });
  const page = await open(editor.url);
  await banner(page, 'Saving makes the new file guard-2.json').waitFor();
  await button(page, 'Save').click();
  await saved(page);
  expect(loadTree(editor.read('guard-2.json')).tasks.map(({ name }) => name)).toContain('Walk');
  expect([editor.read('guard.mdsl'), JSON.parse(editor.read('guard.json'))]).toEqual([mdsl, named('Other')]);
  await page.reload();
  await saved(page);
  expect(readdirSync(editor.folder)).toHaveLength(3);
});

test('asks before a save drops comments', async () => {
  const text = `// Ours.\n${JSON.stringify(named('Old'))}`;
  const { editor, page, onDisk } = await edited(text);
  const dialog = page.getByRole('dialog', { name: 'Saving drops the comments' });
  await page.keyboard.press('Control+s');
  await dialog.waitFor();
  await page.keyboard.press('Escape');
  await dialog.waitFor({ state: 'detached' });
  expect(editor.read('guard.json')).toBe(text);
  await page.keyboard.press('Control+s');
  await button(page, 'Save without comments').click();
  await saved(page);
  expect(onDisk()).toBe('Mine');
});

test('says why a save failed, and has the work again in the next run of the command', async () => {
  const { editor, page, onDisk } = await edited();
  chmodSync(join(editor.folder, 'guard.json'), 0o444);
  await button(page, 'Save').click();
  await banner(page, 'it is read-only').waitFor();

  await editor.stop();
  await button(page, 'Try again').click();
  await banner(page, 'does not answer').waitFor();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  expect(JSON.parse(readFileSync(await download.path(), 'utf8'))).toEqual(named('Mine'));
  expect(onDisk()).toBe('Old');

  const tab = await page.context().newPage();
  await page.close();
  expect(problems.splice(0).filter((problem) => !problem.includes('net::ERR_'))).toEqual([]);
  chmodSync(join(editor.folder, 'guard.json'), 0o644);
  await tab.goto((await startEditor({ folder: editor.folder, file: 'guard.json' })).url);
  await task(tab, 'Mine').waitFor();
  await button(tab, 'Save').click();
  await saved(tab);
  expect(onDisk()).toBe('Mine');
});

test("chooses among a project's trees, offers work on another port, and downloads each unsaved file", async () => {
  const tree = (title) => ({
    id: title,
    title,
    root: 'n',
    nodes: { n: { id: 'n', name: 'Failer', title: `${title} task` } },
  });
  const editor = await startEditor({ files: { 'e.b3': { selectedTree: 'Box', trees: [tree('Box'), tree('Mover')] } } });
  const page = await open(editor.url);
  await rename(page, 'Box task', 'My box');
  await page.getByLabel('Tree of the project').selectOption('Mover');
  await rename(page, 'Mover task', 'My mover');

  const other = await open((await startEditor({ folder: editor.folder, file: 'new.json' })).url);
  await button(banner(other, 'Unsaved work on Box in e.b3'), 'Discard').waitFor();
  await editor.stop();
  for (const [path, name] of [
    ['e.json', 'My box'],
    ['e-mover.json', 'My mover'],
  ]) {
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, `Download ${path}`).click()]);
    expect(JSON.parse(readFileSync(await download.path(), 'utf8')).root.name).toBe(name);
  }
  await page.close();
  expect(problems.splice(0).filter((problem) => !problem.includes('net::ERR_'))).toEqual([]);

  await button(banner(other, 'Unsaved work on Box'), 'Discard').click();
  await button(other, 'Discard for good').click();
  await button(other, 'Restore').click();
  await task(other, 'My mover').waitFor();
  await button(other, 'Save').click();
  await saved(other);
  expect(readdirSync(editor.folder).sort()).toEqual(['e-mover.json', 'e.b3']);
  expect(await other.locator('.file-banner').count()).toBe(0);
});

test('shows what an offered draft changes, and asks before closing only with work that the command never got', async () => {
  const editor = await startEditor({ files: { 'guard.tree.json': named('Old') } });
  const first = await open(editor.url);
  const asked: string[] = [];
  first.on('dialog', (dialog) => asked.push(dialog.type()));
  const delivered = first.waitForResponse((response) => response.request().postData()?.includes('"keep"') ?? false);
  await rename(first, 'Old', 'Draft');
  await delivered;
  await first.waitForFunction('localStorage.length === 0');
  await Promise.all([first.waitForEvent('close'), first.close({ runBeforeUnload: true })]);
  expect(asked).toEqual([]);

  const page = await open(editor.url);
  await task(page, 'Draft').click();
  await page.keyboard.press('Control+z');
  await rename(page, 'Old', 'Mine');
  await button(page, 'Save').click();
  await saved(page);
  await page.reload();
  await task(page, 'Mine').waitFor();
  const offer = banner(page, 'The file has been saved since');
  expect(await offer.getByRole('listitem').textContent()).toBe('"Mine": changes name from "Mine" to "Draft"');
  expect(await button(page, 'Keep mine').count()).toBe(0);

  await editor.stop();
  await rename(page, 'Mine', 'Later');
  page.on('dialog', (dialog) => asked.push(dialog.type()));
  await Promise.all([page.waitForEvent('close'), page.close({ runBeforeUnload: true })]);
  expect(asked).toEqual(['beforeunload']);
  expect(problems.splice(0).filter((problem) => !problem.includes('net::ERR_'))).toEqual([]);
});

test('a save reaches the running demo, as a change of one line', async () => {
  const demo = await startDemo();
  onTestFinished(() => demo.close());
  const before = readFileSync(demo.guardFile, 'utf8');
  const game = await open('about:blank');
  const connected = game.waitForEvent('console', (message) => message.text() === '[vite] connected.');
  await Promise.all([connected, game.goto(demo.url)]);
  await game.waitForFunction('window.game?.guards[0].time > 0');
  await game.evaluate('window.first = game.guards[0]');

  const editor = await startEditor({
    folder: dirname(demo.guardFile),
    file: 'guard.tree.json',
    tasks: 'examples/demo/tasks.ts',
  });
  const page = await open(editor.url);
  await rename(page, 'Patrol', 'Stroll');
  await page.keyboard.press('Control+s');
  await expect.poll(() => task(game, 'Stroll').getAttribute('data-outcome')).toBe('running');
  expect(await game.evaluate('first === game.guards[0]')).toBe(true);
  expect(editor.read('guard.tree.json')).toBe(before.replace('"Patrol"', '"Stroll"'));
});
