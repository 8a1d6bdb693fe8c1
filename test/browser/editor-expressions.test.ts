import { expect, test } from 'vitest';
import { $, file, sequence } from '../tools/editor/panels/support';
import { useBrowser } from './chromium';
import { startEditor } from './editor-server';

const browser = useBrowser();

test('a designer types a variable, binds a subtree, writes an expression and simulates it', async () => {
  const swing = file(
    { damage: { initial: 8, min: 1, max: 20, description: 'Per hit.' } },
    { type: 'wait', params: { seconds: $('damage') } },
  );
  const root = sequence({ type: 'waitUntil', name: 'Is hurt' }, { type: 'subtree', name: 'Swing', ref: 'swing.json' });
  const server = await startEditor({
    files: { 'tree.json': file({ health: { initial: 80 } }, root), 'swing.json': swing },
  });
  const page = await browser.open(server.url);
  const form = page.locator('.form:visible');
  const field = (label) => form.getByLabel(label, { exact: true });
  const select = (name) => page.locator(`[role=treeitem]:visible .name:text-is("${name}")`).click();

  await select('Swing');
  await form.getByText('Per hit. (from 1 to 20)').waitFor();
  await field('damage').fill('21');
  await form.getByText('must be from 1 to 20').waitFor();
  await field('Slider of damage').fill('16');

  await select('Is hurt');
  await field('Give run as').selectOption('Expression');
  await field('run').pressSequentially('hea');
  await page.keyboard.press('Enter');
  await page.keyboard.type(' < agent.limit and tim');
  expect(await form.locator('mark').innerText()).toBe('tim');
  await form.getByRole('option', { name: /^time/ }).click();
  await page.keyboard.type(' >= 0');
  expect(await form.locator('mark').count()).toBe(0);

  await page.getByRole('tab', { name: 'Variables' }).click();
  await form.getByRole('button', { name: 'health' }).click();
  await field('Variable name').fill('hit points');
  await field('Type').selectOption('Number');
  await field('Min').fill('0');
  await field('Max').fill('100');
  const saved = async () => {
    await page.keyboard.press('Control+s');
    return JSON.parse(server.read('tree.json'));
  };
  await expect.poll(saved).toMatchObject({
    variables: { 'hit points': { initial: 80, type: 'number', min: 0, max: 100 } },
    root: {
      children: [{ params: { run: { $expr: '`hit points` < agent.limit and time >= 0' } } }, { bind: { damage: 16 } }],
    },
  });

  await page.getByRole('button', { name: 'Simulate' }).click();
  const value = () => page.getByRole('region', { name: 'Expressions' }).locator('b').innerText();
  await page.getByLabel('agent.limit', { exact: true }).fill('30');
  await expect.poll(value).toBe('false');
  await page.getByRole('tab', { name: 'Blackboard' }).click();
  await page.getByLabel('Slider of hit points').fill('20');
  await expect.poll(value).toBe('true');
});
