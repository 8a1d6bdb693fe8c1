import type { Page } from 'playwright-core';
import { afterAll, beforeAll } from 'vitest';
import { useBrowser } from '../chromium';
import { serveFixture } from './serve.js';

declare const game;

/** Gives a test file the fixture's page, whose game ticks only when a test calls `run`. */
export function useInspector() {
  const browser = useBrowser();
  let server;
  beforeAll(async () => void (server = await serveFixture()));
  afterAll(() => server?.close());

  const blank = async (options = {}) => drive(await browser.open(server.url, options));
  /** Three sentries that have ticked five times, with the inspector on the first. */
  async function start(options = {}, browserOptions = {}) {
    const driver = await blank(browserOptions);
    await driver.page.evaluate((options) => (game.spawn(3), game.mount(options), game.run(5)), options);
    return driver;
  }
  return { blank, start, problems: browser.problems };
}

function drive(page: Page) {
  const task = (name: string) => page.getByRole('treeitem', { name: new RegExp(`^${name},`) });
  const names = (selector: string) => () => page.locator(`.task${selector} > .name`).allTextContents();
  return {
    page,
    task,
    names,
    running: names('[data-outcome=running]'),
    selected: names('[aria-selected=true]'),
    text: (selector: string) => () => page.locator(selector).first().textContent(),
    button: (name: string | RegExp) => page.getByRole('button', { name, exact: true }),
    run: (ticks = 1) => page.evaluate((ticks) => game.run(ticks), ticks),
    set: (name: string, value: unknown) =>
      page.evaluate(([name, value]) => game.manager.trees[0].blackboard.set(name, value), [name, value]),
    get: (name: string) => page.evaluate((name) => game.manager.trees[0].blackboard.get(name), name),
    isPaused: () => page.evaluate(() => game.manager.paused),
  };
}
