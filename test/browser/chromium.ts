import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { findBrowser } from './find-browser';

// The headless shell opens a page in a third of the time, since it makes no window.
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

export function launch(): Promise<Browser> {
  return chromium.launch({ executablePath: findBrowser('CHROMIUM', NAMES), args: ['--disable-gpu', '--disable-quic'] });
}

/**
 * Gives a test file its browser. A test fails if one of its pages logs an error, throws or opens an alert,
 * unless the test takes that out of `problems`.
 */
export function useBrowser() {
  let browser: Browser;
  const problems: string[] = [];
  beforeAll(async () => void (browser = await launch()));
  afterAll(() => browser?.close());
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(problems.splice(0)).toEqual([]);
  });

  async function open(url: string, options: BrowserContextOptions = {}): Promise<Page> {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
    const page = await context.newPage();
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    page.on('pageerror', (error) => problems.push(String(error)));
    page.on('dialog', (dialog) => {
      if (dialog.type() !== 'beforeunload') problems.push(`${dialog.type()}: ${dialog.message()}`);
      return dialog.accept();
    });
    await page.goto(url);
    return page;
  }
  return { open, problems };
}
