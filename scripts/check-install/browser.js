import assert from 'node:assert/strict';
import { dirname } from 'node:path';
import { build, preview } from 'vite';
import { launch } from '../../test/browser/chromium.ts';

/** Opens a page, and fails if `check` does, or as soon as the page throws or logs an error. */
export async function inChromium(url, check) {
  const browser = await launch();
  try {
    const page = await browser.newPage();
    const problem = new Promise((_, reject) => {
      const fail = (message) => reject(new Error(`${url}: ${message}`));
      page.on('pageerror', fail);
      page.on('console', (message) => message.type() === 'error' && fail(message.text()));
    });
    await Promise.race([problem, page.goto(url).then(() => check(page))]);
  } finally {
    await browser.close();
  }
}

async function expectSuccess(page) {
  assert.equal(await page.locator('output:not(:empty)').first().textContent(), 'success');
}

async function expectInspector(page) {
  await page.getByRole('treeitem').filter({ hasText: 'Deliver' }).waitFor();
  await expectSuccess(page);
}

export async function checkBrowser(project) {
  const config = { root: project.folder, configFile: false, logLevel: 'warn', base: './' };
  await build({ ...config, build: { outDir: 'built' } });
  // The preview server sends files as they are, and here serves the whole project.
  const server = await preview({
    ...config,
    root: dirname(project.folder),
    appType: 'mpa',
    build: { outDir: project.folder },
    preview: { host: '127.0.0.1', port: 0 },
  });
  try {
    const [url] = server.resolvedUrls.local;
    await inChromium(`${url}built/index.html`, expectInspector);
    await inChromium(`${url}plain.html`, expectInspector);
    await inChromium(`${url}worker.html`, expectSuccess);
  } finally {
    await server.close();
  }
}
