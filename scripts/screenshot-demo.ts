// Makes docs/images/demo.png: a guard in mid-chase, with the inspector saying why it does not strike yet.
import { fileURLToPath } from 'node:url';
import { launch } from '../test/browser/chromium';
import { startDemo } from '../test/browser/demo-server';

const path = fileURLToPath(new URL('../docs/images/demo.png', import.meta.url));
const demo = await startDemo();
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1560, height: 960 } });
  await page.goto(demo.url);
  await page.getByLabel('Find a task').fill('Strike');
  await page.getByLabel('Find a task').fill('');
  await page.locator('#game').focus();

  // Just after a blow, Ada's timeline and counts have something to show. Then the player runs for it.
  await page.waitForFunction('game.guards[0].time > 1.5');
  await page.evaluate('Object.assign(game.player.position, { x: 15.6, y: 7.6 })');
  await page.waitForFunction('game.player.health < 3');
  await page.evaluate('Object.assign(game.player.position, { x: 14, y: 2.8 })');
  await page.waitForFunction(`game.guards[0].statusOf('chase') === 'running'`);
  await page.locator('.explanation').getByText('In reach').first().waitFor();
  await page.screenshot({ path });
} finally {
  await browser.close();
  await demo.close();
}
