import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer } from 'vite';
import { beforeAll, expect, test } from 'vitest';
import { useBrowser } from './chromium';

const { open } = useBrowser();
let url: string;

beforeAll(async () => {
  const cacheDir = await mkdtemp(join(tmpdir(), 'ticktree-integrations-'));
  const server = await createServer({
    root: 'examples/integrations',
    cacheDir,
    logLevel: 'warn',
    server: { port: 0, watch: null },
  });
  url = (await server.listen()).resolvedUrls!.local[0];
  return async () => {
    await server.close();
    await rm(cacheDir, { recursive: true, force: true });
  };
});

/** Opens an example. `read` evaluates an expression in which `example` is what its module exports. */
async function openExample(html: string, module: string) {
  const page = await open(url + html);
  const read = (expression: string) => page.evaluate(`import('/${module}').then((example) => ${expression})`);
  return { page, read };
}

test("Phaser's dog patrols, follows the pointer, and gets a new tree when the scene restarts", async () => {
  const { page, read } = await openExample('phaser.html', 'phaser-scene.ts');
  const yard = 'example.game.scene.scenes[0]';
  const distanceTo = (x: number, y: number) => read(`Math.hypot(${yard}.dog.x - ${x}, ${yard}.dog.y - ${y})`);
  await expect.poll(() => read(`${yard}.dog.x`)).toBeGreaterThan(100);

  await page.mouse.move(150, 200);
  await expect.poll(() => distanceTo(150, 200)).toBeCloseTo(20);
  await page.mouse.move(630, 390);
  await expect.poll(() => read(`${yard}.dog.y`)).toBeCloseTo(50);

  await read(`void (window.firstTree = ${yard}.manager.trees[0], ${yard}.scene.restart())`);
  await expect.poll(() => read('window.firstTree.state')).toBe('destroyed');
  await expect.poll(() => read(`${yard}.manager.trees.map((tree) => tree.state)`)).toEqual(['running']);
});

test('every spatial task treats Phaser objects as the 2D points that they are', async () => {
  const { read } = await openExample('phaser.html', 'phaser-scene.ts');
  await expect.poll(() => read('Boolean(example.game.scene.scenes[0]?.dog)')).toBe(true);
  const module = `/@fs${join(import.meta.dirname, 'phaser-tasks.js')}`;
  const { flat, phaser, solid, phaserInXz } = (await read(
    `import('${module}').then(({ runTasks }) => runTasks(example.game.scene.scenes[0]))`,
  )) as Record<string, Record<string, unknown>>;
  expect(Object.keys(phaser)).toHaveLength(7);
  expect(phaser).toEqual(flat);
  expect(phaserInXz).toEqual(solid);
  expect(solid.flee).not.toEqual(flat.flee);

  const run = (name: string) =>
    read(`import('${module}').then((tasks) => tasks.${name}(example.game.scene.scenes[0]))`);
  expect(await run('runInContainers')).toEqual(['success', ...[100, 40, Math.PI / 2].map((n) => expect.closeTo(n))]);
  expect(await run('runInPlane')).toEqual([[100, 110, 100, 90], true]);
});

test("three's drone is drawn, and flies its route nose first", async () => {
  const { read } = await openExample('three.html', 'three-loop.ts');
  const pose = `[example.drone.position, example.drone.getWorldDirection(example.drone.position.clone())]
    .flatMap((vector) => vector.toArray())`;
  const lastCorner = [0, 0, -3, -2 / Math.sqrt(13), 0, -3 / Math.sqrt(13)];
  await expect.poll(() => read(pose), { timeout: 90_000 }).toEqual(lastCorner.map((value) => expect.closeTo(value)));
  expect(await read('example.renderer.info.render.triangles')).toBe(12);
});

test("the page draws the worker's flock, and its inspector pauses and steps the worker", async () => {
  const page = await open(`${url}worker.html`);
  const picture = () => page.locator('canvas').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  await expect
    .poll(() => page.getByRole('option').locator('span').allTextContents())
    .toEqual(['Dolly', 'Shaun', 'Timmy']);
  await expect.poll(picture).not.toBe(await picture());
  await page.getByRole('option', { name: 'Shaun' }).click();
  await expect.poll(() => page.locator('h1').textContent()).toMatch('Shaun');
  await page.locator('.task[data-outcome=running]').first().waitFor();

  await page.getByRole('button', { name: 'Pause', exact: true }).click();
  const lastTick = async () => Number(await page.getByRole('slider').getAttribute('max'));
  // Answers come in order, so the pause has been made once this selection shows.
  await page.getByRole('option', { name: 'Timmy' }).click();
  await expect.poll(() => page.locator('h1').textContent()).toMatch('Timmy');
  const paused = await lastTick();
  await page.getByRole('button', { name: 'Step', exact: true }).click();
  await expect.poll(lastTick).toBe(paused + 1);
});
