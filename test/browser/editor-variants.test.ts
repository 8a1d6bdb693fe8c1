import { expect, test } from 'vitest';
import { useBrowser } from './chromium';
import { startEditor } from './editor-server';

const { open } = useBrowser();

const gruntOf = (rest) => ({
  format: 'ticktree',
  version: 1,
  name: 'Grunt',
  root: {
    type: 'sequence',
    children: [
      { type: 'wait', name: 'Swing', id: 'swing', params: { seconds: 5 } },
      { type: 'wait', name: rest, params: { seconds: 1 } },
    ],
  },
});

test('makes a variant, overrides and reverts a value, and follows the base', async () => {
  const editor = await startEditor({ files: { 'grunt.json': gruntOf('Rest') } });
  const page = await open(editor.url);
  const task = (name) => page.getByRole('treeitem').filter({ has: page.getByText(name, { exact: true }) });
  const button = (name) => page.getByRole('button', { name, exact: true });
  const seconds = page.getByLabel('seconds', { exact: true });
  await button('Open another file').click();
  await page.getByRole('menuitem', { name: 'New variant of this file…' }).click();
  await page.getByLabel('File name').fill('elite');
  await button('Create').click();
  await page.getByText('A variant of grunt.json.').waitFor();

  await task('Swing').click();
  await page.keyboard.press('Delete');
  await page.getByText('A variant cannot add, delete or move').waitFor();
  await seconds.fill('');
  await seconds.pressSequentially('0.25');
  await page.locator('.form-row[data-overridden]').waitFor();
  expect(await task('Swing').getAttribute('data-descent')).toBe('overridden');
  expect(await task('Rest').getAttribute('data-descent')).toBe('inherited');
  await button('Save').click();
  await page.getByText('Saved', { exact: true }).waitFor();
  expect(JSON.parse(editor.read('elite.json'))).toEqual({
    ...{ format: 'ticktree', version: 1, name: 'Elite', extends: 'grunt.json' },
    override: { swing: { params: { seconds: 0.25 } } },
  });

  await button('Revert seconds').click();
  await expect.poll(() => seconds.inputValue()).toBe('5');
  await button('Simulate').click();
  editor.write('grunt.json', gruntOf('Nap'));
  await page.locator('.simulation').getByRole('treeitem', { name: /^Nap/ }).waitFor();
});
